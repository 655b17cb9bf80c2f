"""The exact value of a node: White's chance to win within its plies, less Black's."""

from collections.abc import Callable
from fractions import Fraction
from heapq import nlargest

from toolz import unique

from dicechess.board import Board, without_clocks
from dicechess.ending import clock_that_counts, is_drawn, is_out_of_time, outcome
from dicechess.move import Turn
from dicechess.piece import BLACK, WHITE, Color
from dicechess.tree import GameTree
from dicechess.victory import is_won_by
from dicechess.worth import standing

Evaluate = Callable[[Board], Fraction] | None
Progress = Callable[[float], object] | None  # a search that knows how far it has come may say so
SIGNS = {WHITE: 1, None: 0, BLACK: -1}


def leaf_value(board: Board, evaluate: Evaluate) -> Fraction:
    """The result of a game that has ended; or else what `evaluate` thinks, or nothing."""
    if ending := outcome(board):
        return Fraction(SIGNS[ending.winner])
    return evaluate(without_clocks(board)) if evaluate else Fraction(0)


def is_settled(node: GameTree) -> bool:
    """The tree goes on past a draw by the clock, but the game does not."""
    return node.kind == "leaf" or is_out_of_time(node.board)


def value_of(node: GameTree, evaluate: Evaluate, on_progress: Progress = None) -> Fraction:
    """The mean over the rolls, and the best of the turns."""
    if is_settled(node):
        return leaf_value(node.board, evaluate)
    values = {edge: value_of(child, evaluate) for edge, child in node.children.items()}
    if node.kind == "chance":
        return sum((node.probability(roll) * each for roll, each in values.items()), Fraction(0))
    return (max if node.board.side is WHITE else min)(values.values())


def merit(end: Board, mover: Color) -> tuple[bool, float]:
    """Of turns of equal value, a win now is the best, and then the one that stands best."""
    return is_won_by(end, mover), 0 if is_drawn(end) else standing(end, mover)


def best_turns(
    node: GameTree, count: int, evaluate: Evaluate, on_progress: Progress = None, tied: bool = False
) -> list[tuple[Turn, Fraction]]:
    """The best few turns of a choice, one for each position reached; if `tied`, only equal ones."""
    side, later = node.board.side, (node.depth or 0) - node.ply - 1

    def position(child: GameTree) -> tuple[Board, int | None]:
        return without_clocks(child.board), clock_that_counts(child.board, later)

    turns = unique(node.children.items(), lambda item: position(item[1]))
    valued = ((turn, value_of(child, evaluate), child.board) for turn, child in turns)
    best = nlargest(count, valued, lambda item: (SIGNS[side] * item[1], merit(item[2], side)))
    return [(turn, value) for turn, value, _ in best if not tied or value == best[0][1]]
