"""Three house rules. Try: dicechess play --house examples/house_rules.py --rules dice,house=hill"""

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
