"""Expectimax as a fold of the game tree. A value is White's chance to win, less Black's."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest
from typing import Any

from toolz import unique

from dicechess.evaluation import (
    SIGNS,
    Evaluate,
    clock_that_counts,
    is_settled,
    leaf_value,
    merit_of,
    rolls_left,
    without_clocks,
)
from dicechess.model.board import Board
from dicechess.model.move import Turn
from dicechess.model.piece import WHITE
from dicechess.search import choice
from dicechess.support.values import OnProgress
from dicechess.tree import GameTree, fold


def expectimax(
    root: GameTree, evaluate: Evaluate = None, on_progress: OnProgress | None = None
) -> Fraction:
    """The mean over the rolls, and the best of the turns."""

    def of_a_node(node: GameTree, results: Mapping[Any, Fraction]) -> Fraction:
        if is_settled(node):
            return leaf_value(node.board, evaluate)
        if node.kind == "chance":
            return Fraction(sum(node.probability(roll) * each for roll, each in results.items()))
        return (max if node.board.side is WHITE else min)(results.values())

    return fold(of_a_node, root)


def ranked_by_expectimax(
    node: GameTree,
    count: int,
    evaluate: Evaluate = None,
    tied: bool = False,
    on_progress: OnProgress | None = None,
) -> list[tuple[Turn, Fraction]]:
    """The best few turns of a choice, one for each position reached; if `tied`, only equal ones."""
    side = node.board.side
    later = len(rolls_left(node)) - 1

    def position(child: GameTree) -> tuple[Board, int | None]:
        return without_clocks(child.board), clock_that_counts(
            child.board.clock, child.board.rules, later
        )

    turns = unique(node.children.items(), lambda item: position(item[1]))
    valued = ((turn, expectimax(child, evaluate), child.board) for turn, child in turns)
    best = nlargest(count, valued, lambda item: (SIGNS[side] * item[1], merit_of(item[2], side)))
    return [(turn, value) for turn, value, _ in best if not tied or value == best[0][1]]


value_of = choice.plain_or_fast(expectimax, choice.fast_expectimax)
best_turns = choice.plain_or_fast(ranked_by_expectimax, choice.fast_best_turns)
