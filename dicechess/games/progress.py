"""The computer's sense of progress: reach more than the other side, and close in on its king.

These are estimates from the rays on an empty board, in pawns. They decide no rule.
"""

from collections.abc import Callable
from functools import lru_cache
from math import dist, sqrt

import dicechess as dc
from dicechess.evaluation import lead, within, worth
from dicechess.model.dice import Die, chances_of
from dicechess.model.layout import king_square, pieces
from dicechess.model.rule_set import moves_a_turn
from dicechess.rules.attack import attacks
from dicechess.rules.effects import end_turn
from dicechess.rules.rolling import dice_to_throw

KING_VALUE = 25
THREAT = 0.25  # of what a side could take, the share that is still there after the reply
NEARNESS = 0.02
ROOM = 0.5
STEP = 0.3


def king_value(board: dc.Board, color: dc.Color) -> float:
    """The worth of a king, in pawns.

    A side that is far ahead has much to lose, and one that is far behind has little.
    """
    material = sum(worth(board.rules, piece.kind) for _, piece in pieces(board))
    return KING_VALUE * (1 + lead(board, color) / (material + 1))


def progress(after: dc.Board, side: dc.Color) -> float:
    """How far `side`, which has just moved, has got toward a win."""
    own = king_square(after, side)
    other = king_square(after, side.other)
    if not (own and other):
        return 0
    again = end_turn(after)
    length = moves_a_turn(after.rules)
    score = THREAT * _prey(again, 1) - _prey(after, 2)
    fence = ROOM / length**2  # a king that makes several steps in a turn can cross a ray
    if lead(after, side) <= 0:
        return score + fence * sqrt(_room(after, side)) - NEARNESS * dist(own, other)
    score -= NEARNESS * abs(dist(own, other) - 2 * length - 1)  # just too far to be surprised
    score -= fence * sqrt(_room(after, side.other))
    return score - STEP * _best_step(after, again, other, own)


def _best_step(after: dc.Board, again: dc.Board, king: dc.Position, prey: dc.Position) -> float:
    """What one step gains the king to move: it may be taken there, or else take the other king."""
    piece = dc.Piece(after.side, dc.KING)
    dice = dice_to_throw(after)
    reach = _reach(again)
    gains = []
    for square in within(after.rules, piece, king, 1) - {prey}:
        steps = max(abs(square.file - prey.file), abs(square.rank - prey.rank))
        taken = reach(square, 1)
        takes = _chance_of_any(dice, frozenset([(dc.KING, steps)]))
        gain = king_value(after, again.side)
        loss = king_value(after, after.side)
        gains.append((1 - taken) * takes * gain - taken * loss)
    return max(gains) * _chance_of_any(dice, frozenset([(dc.KING, 1)]))


def _prey(board: dc.Board, fewest: int) -> float:
    """What the side to move can expect to take in its turn, with at least so many moves."""
    reach = _reach(board)
    return sum(
        reach(square, fewest)
        * (king_value(board, color) if kind is dc.KING else worth(board.rules, kind))
        for square, (color, kind) in pieces(board)
        if color is not board.side
    )


def _reach(board: dc.Board) -> Callable[[dc.Position, int], float]:
    """The chance that the side to move gets to a square, by a way of at least so many moves."""
    hunters = [(at, piece) for at, piece in pieces(board) if piece.color is board.side]
    dice = dice_to_throw(board)
    most = moves_a_turn(board.rules)

    def probability(square: dc.Position, fewest: int) -> float:
        others = ((at, piece) for at, piece in hunters if at != square)
        ways = ((piece.kind, _moves_to(board, piece, at, square)) for at, piece in others)
        return _chance_of_any(dice, frozenset(way for way in ways if fewest <= way[1] <= most))

    return probability


def _moves_to(board: dc.Board, piece: dc.Piece, origin: dc.Position, target: dc.Position) -> int:
    found = (n for n in (1, 2, 3) if target in within(board.rules, piece, origin, n))
    moves = next(found, 4)
    return 2 if moves == 1 and not attacks(board, origin, target) else moves


@lru_cache(maxsize=1024)
def _chance_of_any(dice: tuple[Die, ...], needs: frozenset[tuple[dc.Kind, int]]) -> float:
    """The probability that a roll has so many dice of one of these kinds."""
    rolls = chances_of(dice).items()
    return float(sum(p for roll, p in rolls if any(roll.count(kind) >= n for kind, n in needs)))


def _room(board: dc.Board, color: dc.Color) -> int:
    """The squares that a king could walk to without crossing a ray of the other side."""
    king = dc.Piece(color, dc.KING)
    hunters = ((at, piece) for at, piece in pieces(board) if piece.color is not color)
    barred = set().union(*(within(board.rules, piece, at, 1) for at, piece in hunters))
    room = edge = {at for at, piece in pieces(board) if piece == king}
    while edge := set().union(*(within(board.rules, king, at, 1) for at in edge)) - barred - room:
        room = room | edge
    return len(room)
