"""Exact analysis: expectimax on the game tree."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from numbers import Rational
from typing import Any

from toolz import unique

from dicechess.board import Board
from dicechess.ending import outcome
from dicechess.errors import DiceChessError
from dicechess.exploring.editing import key
from dicechess.facade.arguments import RollsLike, within_limit
from dicechess.facade.nodes import unfold
from dicechess.facade.wins import winning_turns
from dicechess.move import Turn
from dicechess.piece import BLACK, WHITE
from dicechess.plumbing import shortcut
from dicechess.text.tidy import quoted
from dicechess.tree import GameTree

Evaluate = Callable[[Board], Any] | None
Progress = Callable[[float], object]
SIGNS = {WHITE: 1, None: 0, BLACK: -1}


def leaf_value(board: Board, evaluate: Evaluate) -> Fraction:
    """The result of a game that has ended; or else what `evaluate` thinks, or nothing."""
    if ending := outcome(board := key(board)):
        return Fraction(SIGNS[ending.winner])
    guess = evaluate(board) if evaluate else 0
    if not (hasattr(guess, "__float__") and -1 <= guess <= 1):
        raise DiceChessError(
            f"evaluate gave {quoted(guess)}, not a number from -1 to 1, for {board!r}"
        )
    return (
        Fraction(*map(int, (guess.numerator, guess.denominator)))
        if isinstance(guess, Rational)
        else Fraction(float(guess))
    )


@shortcut("cutoffs.value_of")
def value_of(node: GameTree, evaluate: Evaluate, on_progress: Progress | None = None) -> Fraction:
    """White's chance to win less Black's: the mean over rolls, and the best of the turns."""
    if node.kind == "leaf":
        return leaf_value(node.board, evaluate)
    values = {edge: value_of(child, evaluate) for edge, child in node.children.items()}
    if node.kind == "chance":
        return sum((node.probability(roll) * each for roll, each in values.items()), Fraction(0))
    return (max if node.board.side is WHITE else min)(values.values())


@shortcut("cutoffs.best_turns")
def best_turns(
    node: GameTree, count: int, evaluate: Evaluate, on_progress: Progress | None = None
) -> list[tuple[Turn, Fraction]]:
    """The best few turns of a choice, one for each position reached. Of equals, the earlier."""
    turns = unique(node.children.items(), lambda item: key(item[1].board))
    valued = ((turn, value_of(child, evaluate)) for turn, child in turns)
    return nlargest(count, valued, lambda item: SIGNS[node.board.side] * item[1])


@dataclass(frozen=True, repr=False)
class TurnValues(Mapping[Turn, Fraction]):
    """The value of each legal turn, computed when it is read."""

    node: GameTree
    evaluate: Evaluate

    def _children(self) -> Mapping[Turn, GameTree]:
        return self.node.children if self.node.kind == "choice" else {}

    def __getitem__(self, turn: Any) -> Fraction:
        return value_of(self._children()[turn], self.evaluate)

    def __iter__(self) -> Iterator[Turn]:
        return iter(self._children())

    def __len__(self) -> int:
        return len(self._children())

    def __contains__(self, turn: object) -> bool:
        return turn in self._children()

    def __repr__(self) -> str:
        return f"<values of {len(self)} turns>"


@dataclass(frozen=True, repr=False)
class Analysis:
    """`value` is White's chance to win within the plies, less Black's, with best play."""

    value: Fraction
    best: Turn | None
    turns: TurnValues

    def __repr__(self) -> str:
        best = "" if self.best is None else f"; best {self.best}"
        return f"<Analysis: {self.value} ({float(self.value):+.3f}){best}>"


def root_of(board: Board, depth: int | None, rolls: RollsLike | None) -> GameTree:
    """The tree to analyse, from its first choice if the roll is known."""
    node = unfold(
        board, depth=2 if depth is None and rolls is None else depth, rolls=rolls, by="turn"
    )
    within_limit(node.depth)
    return node[node.rolls[0]] if node.rolls and node.kind == "chance" else node


def analyse(
    board: Board,
    *,
    depth: int | None = None,
    rolls: RollsLike | None = None,
    evaluate: Evaluate = None,
) -> Analysis:
    """Expectimax for `depth` plies, two by default, or along fixed `rolls`. It ignores the clock.

    >>> analyse(dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K"))
    <Analysis: -2/27 (-0.074); best a1a2>
    """
    node = root_of(board, depth, rolls)
    turns = TurnValues(node, evaluate)
    if node.kind != "choice":
        return Analysis(value_of(node, evaluate), None, turns)
    if win := next(winning_turns(node.board), None):  # a win now, before one that is only certain
        return Analysis(turns[win], win, turns)
    ((best, value),) = best_turns(node, 1, evaluate)
    return Analysis(value, best, turns)
