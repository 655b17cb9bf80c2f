"""Perft and expectimax, read off a game tree. A value is White's chance to win, less Black's."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from heapq import nlargest
from typing import Any, Protocol

from toolz import unique

from dicechess.laws.ending import clock_that_counts, is_drawn, is_out_of_time, outcome
from dicechess.laws.worth import standing
from dicechess.state.board import Board, without_clocks
from dicechess.state.move import Turn
from dicechess.state.victory import is_won_by
from dicechess.terms.dice import Roll
from dicechess.terms.piece import BLACK, WHITE, Color

Evaluate = Callable[[Board], Fraction] | None
SIGNS = {WHITE: 1, None: 0, BLACK: -1}


class Tree(Protocol):
    """What a fold reads of a `GameTree`."""

    @property
    def board(self) -> Board: ...
    @property
    def kind(self) -> str: ...
    @property
    def rolls_left(self) -> tuple[Roll | None, ...]: ...
    @property
    def children(self) -> Mapping[Any, "Tree"]: ...
    def probability(self, edge: object) -> Fraction: ...


def count_lines(node: Tree) -> int:
    """The leaves at full depth below `node`. A game that ends sooner adds nothing."""
    return sum(map(count_lines, node.children.values())) if node.rolls_left else 1


def leaf_value(board: Board, evaluate: Evaluate) -> Fraction:
    """The result of a game that has ended; or else what `evaluate` thinks, or nothing."""
    if ending := outcome(board):
        return Fraction(SIGNS[ending.winner])
    return evaluate(without_clocks(board)) if evaluate else Fraction(0)


def is_settled(node: Tree) -> bool:
    """The tree goes on past a draw by the clock, but the game does not."""
    return node.kind == "leaf" or is_out_of_time(node.board)


def value_of(node: Tree, evaluate: Evaluate) -> Fraction:
    """The mean over the rolls, and the best of the turns."""
    if is_settled(node):
        return leaf_value(node.board, evaluate)
    values = {edge: value_of(child, evaluate) for edge, child in node.children.items()}
    if node.kind == "chance":
        return sum((node.probability(roll) * each for roll, each in values.items()), Fraction(0))
    return (max if node.board.side is WHITE else min)(values.values())


def merit_of(end: Board, mover: Color) -> tuple[bool, float]:
    """Of turns of equal value, a win now is the best, and then the one that stands best."""
    return is_won_by(end, mover), 0 if is_drawn(end) else standing(end, mover)


def best_turns(
    node: Tree, count: int, evaluate: Evaluate, tied: bool
) -> list[tuple[Turn, Fraction]]:
    """The best few turns of a choice, one for each position reached; if `tied`, only equal ones."""
    side, later = node.board.side, len(node.rolls_left) - 1

    def position(child: Tree) -> tuple[Board, int | None]:
        return without_clocks(child.board), clock_that_counts(child.board, later)

    turns = unique(node.children.items(), lambda item: position(item[1]))
    valued = ((turn, value_of(child, evaluate), child.board) for turn, child in turns)
    best = nlargest(count, valued, lambda item: (SIGNS[side] * item[1], merit_of(item[2], side)))
    return [(turn, value) for turn, value, _ in best if not tied or value == best[0][1]]
