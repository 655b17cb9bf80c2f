"""What a search needs to know at the leaves of a tree, and of the way down to them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Protocol

from dicechess.evaluation.worth import standing
from dicechess.house.answers import marked
from dicechess.laws.ending import DRAWING_CLOCK, is_out_of_time, outcome
from dicechess.laws.victory import is_won_by
from dicechess.state.board import Board
from dicechess.support.values import changed
from dicechess.terms.dice import Roll
from dicechess.terms.piece import BLACK, WHITE, Color
from dicechess.terms.rules import Rules, moves_a_turn

Evaluate = Callable[[Board], Fraction] | None
SIGNS = {WHITE: 1, None: 0, BLACK: -1}


class Tree(Protocol):
    """What a search reads of a `GameTree`."""

    @property
    def board(self) -> Board: ...
    @property
    def kind(self) -> str: ...
    @property
    def depth(self) -> int | None: ...
    @property
    def ply(self) -> int: ...
    @property
    def rolls(self) -> tuple[Roll, ...] | None: ...


def rolls_left(node: Tree) -> tuple[Roll | None, ...]:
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


def is_settled(node: Tree) -> bool:
    """The tree goes on past a draw by the clock, but the game does not."""
    return node.kind == "leaf" or is_out_of_time(node.board)


def merit_of(end: Board, mover: Color) -> tuple[bool, float]:
    """Of turns of equal value, a win now is the best, and then the one that stands best."""
    return is_won_by(end, mover), 0 if is_drawn(end) else standing(end, mover)
