"""What a Python user would write today: the same search over python-chess, with push and pop."""

import chess

NEAR_PROMOTION = {
    chess.WHITE: chess.BB_RANK_6 | chess.BB_RANK_7,
    chess.BLACK: chess.BB_RANK_3 | chess.BB_RANK_2,
}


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


def _make(board, move, price, dice):
    """Make a move and keep the turn. It gives the dice that are left."""
    board.push(move)
    board.turn, board.ep_square = not board.turn, None
    left = list(dice)
    for kind in price:
        left.remove(kind)
    return left


def _can_leave(board, dice, spare):
    for move, price, wins in list(_moves(board, dice)):
        if len(dice) - len(price) == spare:
            return True
        if len(dice) - len(price) > spare and not wins:
            found = _can_leave(board, _make(board, move, price, dice), spare)
            board.pop()
            if found:
                return True
    return False


def _random_line(board, dice, spare, chance):
    moves = list(_moves(board, dice))
    while moves:
        move, price, wins = moves.pop(chance.randrange(len(moves)))
        left = _make(board, move, price, dice)
        if wins or len(left) == spare or (left and _random_line(board, left, spare, chance)):
            return True
        board.pop()
    return False


def rollout(chance):
    """A random game that heeds the maximum, and keeps the board after each turn."""
    board, kept = chess.Board(), []
    while board.kings.bit_count() == 2 and len(kept) < 200:
        dice = [chance.choice(chess.PIECE_TYPES) for _ in range(3)]
        near = board.pawns & board.occupied_co[board.turn] & NEAR_PROMOTION[board.turn]
        lacking = sum(not board.pieces_mask(kind, board.turn) for kind in dice)
        idle = 0 if near and chess.PAWN in dice else lacking
        spare = next((n for n in range(idle, 3) if _can_leave(board, dice, n)), 3)
        _random_line(board, dice, spare, chance)
        board.turn = not board.turn
        kept.append(board.copy(stack=False))
    return len(kept)
