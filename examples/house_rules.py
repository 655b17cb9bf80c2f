"""House rules. Try: dicechess play --house examples/house_rules.py --rules dice,house=atomic"""

import dicechess as dc
from dicechess import house


@house.keeps
def must_capture(board, moves):
    """A side that can capture must."""
    return [move for move in moves if house.taken(board, move)] or moves


@house.allows
def once_a_turn(board, move):
    """A piece moves at most once in a turn."""
    return move.origin not in house.moved(board)


@house.wins
def hill(board, color):
    """A king that reaches the centre wins."""
    centre = ("d4", "e4", "d5", "e5")
    return any(dc.piece_at(board, square) == (color, dc.KING) for square in centre)


@house.adds
def sideways(board, square):
    """A pawn may step sideways, to an empty square."""
    if dc.piece_at(board, square).kind is dc.PAWN:
        beside = (square + (1, 0), square + (-1, 0))
        return [each for each in beside if each and not dc.piece_at(board, each)]
    return []


@house.adds
def self_capture(board, square):
    """A piece may take any piece of its own side that it defends."""
    mover = dc.piece_at(board, square)
    for vector in dc.vectors.moving_vectors(mover, board.rules):
        for _, target in dc.slide.slide(vector, square):
            if piece := dc.piece_at(board, target):
                if piece.color is mover.color and dc.attacks.attacks(board, square, target):
                    yield target
                break


@house.changes
def atomic(board, move):
    """A capture removes the capturer, and all but pawns next to its target."""
    if not house.taken(board, move):
        return {}
    around = (move.target + (file, rank) for file in (-1, 0, 1) for rank in (-1, 0, 1))
    near = {square: dc.piece_at(board, square) for square in around if square}
    blown = [square for square, piece in near.items() if piece and piece.kind is not dc.PAWN]
    return dict.fromkeys([move.target, *blown])


@house.changes
def circe(board, move):
    """A piece that is taken goes home, if that square is empty."""
    taken = house.taken(board, move)
    if not taken or taken.kind is dc.KING:
        return {}
    homes = [square for square, piece in dc.pieces(dc.START).items() if piece == taken]
    if taken.kind is dc.PAWN:
        home = homes[move.target.file]
    else:  # of two homes, the one that has the colour of the square where it was taken
        home = min(homes, key=lambda square: (sum(square) + sum(move.target)) % 2)
    is_free = home == move.origin or not dc.piece_at(board, home)
    return {home: taken} if is_free and home != move.target else {}


@house.ends
def capture_ends(board, move):
    """A capture ends the turn."""
    return house.taken(board, move)


@house.draws
def bare_kings(board):
    """Bare kings draw."""
    return len(dc.pieces(board)) == 2


@house.throws
def handicap(board, dice):
    """White opens with one die."""
    return dice[:1] if board.side is dc.WHITE and board.move_number == 1 else dice


@house.pays
def wild_king(board, move, dice, usual):
    """A king die pays for a move that has no die of its own."""
    return usual or "K"
