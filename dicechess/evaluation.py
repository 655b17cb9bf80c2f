"""How good a position is: at the leaves of a tree, and by material. It decides no rule."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from dicechess.house.answers import marked
from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.layout import Layout, piece_at, pieces
from dicechess.model.piece import BLACK, KING, PAWN, WHITE, Color, Kind, Piece
from dicechess.model.rule_set import Rules, moves_a_turn
from dicechess.rules.attack import all_attackers
from dicechess.rules.ending import DRAWING_CLOCK, is_out_of_time, outcome
from dicechess.rules.victory import is_won_by
from dicechess.slide import rays
from dicechess.support.caches import cached_by_rules
from dicechess.support.values import changed
from dicechess.tree import GameTree
from dicechess.vectors import SQUARES, Position

Evaluate = Callable[[Board], Fraction] | None
SIGNS = {WHITE: 1, None: 0, BLACK: -1}


def rolls_left(node: GameTree) -> tuple[Roll | None, ...]:
    """For each ply down to the tree's end, its roll if that is fixed."""
    return (node.rolls or (None,) * (node.depth or 0))[node.ply : node.depth]


def without_clocks(board: Board) -> Board:
    """The clocks change no line of play, but for the move number where the dice depend on it."""
    if marked(board.rules, "throws"):
        return changed(board, clock=0)
    is_past_the_opening = board.rules.opening_pawn and board.move_number > 1
    return changed(board, clock=0, move_number=2 if is_past_the_opening else 1)


def clock_that_counts(clock: int, rules: Rules, plies: int) -> int | None:
    """The clock, or None if it cannot draw the game within so many plies."""
    return clock if clock + plies * moves_a_turn(rules) >= DRAWING_CLOCK else None


def is_drawn(board: Board) -> bool:
    ending = outcome(board)
    return ending is not None and ending.winner is None


def leaf_value(board: Board, evaluate: Evaluate) -> Fraction:
    """The result of a game that has ended; or else what `evaluate` thinks, or nothing."""
    if ending := outcome(board):
        return Fraction(SIGNS[ending.winner])
    return evaluate(without_clocks(board)) if evaluate else Fraction(0)


def is_settled(node: GameTree) -> bool:
    """The tree goes on past a draw by the clock, but the game does not."""
    return node.kind == "leaf" or is_out_of_time(node.board)


def merit_of(end: Board, mover: Color) -> tuple[bool, float]:
    """What ranks turns of equal value.

    Of turns of equal value, a win now is the best, and then the one that stands best.
    """
    return is_won_by(end, mover), 0 if is_drawn(end) else standing(end, mover)


OPEN = 0.75  # the chance that a square does not stop a slide


@cached_by_rules
def worth(rules: Rules, kind: Kind) -> int:
    """A piece's worth in pawns. It grows with the squares reached, as fits the usual pieces.

    >>> [worth(dc.DICE, kind) for kind in dc.Kind]
    [1, 3, 3, 5, 7, 0]
    """
    if kind in (PAWN, KING):
        return 1 if kind is PAWN else 0
    reached = {
        (origin, step.target): OPEN**crossed
        for origin in SQUARES
        for ray in rays(rules, Piece(WHITE, kind), origin)
        for crossed, step in enumerate(ray)
    }
    return max(1, round(0.645 * (sum(reached.values()) / len(SQUARES)) ** 0.9))


@cached_by_rules
def within(rules: Rules, piece: Piece, origin: Position, moves: int) -> set[Position]:
    """The squares that so many moves reach, on an empty board."""
    near = {step.target for ray in rays(rules, piece, origin) for step in ray}
    if moves == 1:
        return near
    return near.union(*(within(rules, piece, at, moves - 1) for at in near))


@cached_by_rules
def _worth_for(rules: Rules, side: Color) -> dict[Piece | None, int]:
    signs = {side: 1, side.other: -1}
    return {None: 0} | {
        Piece(color, kind): signs[color] * worth(rules, kind) for color in Color for kind in Kind
    }


def lead(layout: Layout, side: Color) -> int:
    """The worth of its pieces, less that of the others."""
    return sum(map(_worth_for(layout.rules, side).__getitem__, layout.cells))


def exposure(layout: Layout, side: Color, attackers_of: Any = all_attackers) -> int:
    """What hangs: each attacked piece's worth, less its cheapest attacker's if it is defended."""

    def worth_on(square: Position) -> int:
        piece = piece_at(layout, square)
        return worth(layout.rules, piece.kind) if piece else 0

    def loss(square: Position) -> int:
        attackers = list(attackers_of(layout, square, side.other))
        if attackers and any(attackers_of(layout, square, side)):
            return max([0, *(worth_on(square) - worth_on(at) for at in attackers if worth_on(at))])
        return worth_on(square) if attackers else 0

    return sum(loss(square) for square, piece in pieces(layout) if piece.color is side)


def standing(layout: Layout, side: Color) -> float:
    """The one measure of all advice. The dice may spare what hangs, so that counts half."""
    return lead(layout, side) - exposure(layout, side) / 2
