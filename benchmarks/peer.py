"""What a Python user would write today: the same search over python-chess, with push and pop."""

import chess


def _moves(board, dice):
    """Pseudo-legal moves that the dice pay for, each with its price."""
    king = board.king(not board.turn)
    for kind in set(dice):
        mask = board.pieces_mask(kind, board.turn)
        for move in board.generate_pseudo_legal_moves(mask):
            if kind == chess.KING and abs(move.to_square - move.from_square) == 2:
                if chess.ROOK in dice:
                    yield move, (chess.KING, chess.ROOK), False
            else:
                yield move, (kind,), move.to_square == king


def _search(board, dice, played, spent, found):
    for move, price, wins in list(_moves(board, dice)):
        line, total = (*played, move), spent + len(price)
        found.append((line, total, wins))
        if wins or len(price) == len(dice):
            continue
        left = list(dice)
        for kind in price:
            left.remove(kind)
        board.push(move)
        board.turn, board.ep_square = not board.turn, None
        _search(board, left, line, total, found)
        board.pop()


def turns(board, dice):
    """Every legal turn for `dice`, which are piece types. A pass is the empty turn."""
    found = []
    _search(board, dice, (), 0, found)
    most = max((spent for _, spent, _ in found), default=0)
    return [line for line, spent, wins in found if wins or spent == most] or [()]


def perft(board, depth):
    """Standard chess perft, with the last ply counted in bulk."""
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


def rollout(chance):
    """A simple random game: each die moves a piece if it can. It skips the maximum."""
    board, turns = chess.Board(), 0
    while board.kings.bit_count() == 2 and turns < 200:
        dice = [chance.choice(chess.PIECE_TYPES) for _ in range(3)]
        while board.kings.bit_count() == 2 and (moves := list(_moves(board, dice))):
            move, price, _ = chance.choice(moves)
            board.push(move)
            board.turn, board.ep_square = not board.turn, None
            for kind in price:
                dice.remove(kind)
        board.turn = not board.turn
        turns += 1
    return turns
