"""Exact analysis: expectimax on the game tree."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from numbers import Rational
from typing import Any

from dicechess.analysis.expectimax import best_turns, value_of
from dicechess.errors import DiceChessError
from dicechess.evaluation import Evaluate, is_settled
from dicechess.model.board import Board
from dicechess.model.dice import RollsLike
from dicechess.model.move import Turn, TurnLike
from dicechess.pictures.drawing import draw
from dicechess.pictures.pages import image, text_block
from dicechess.support.collections import TakesText
from dicechess.support.text import quoted
from dicechess.support.values import within_limit
from dicechess.teaching.showing import san
from dicechess.tree import GameTree, unfold

Value = Fraction | float  # exact from `analyse`, and a float from `solve`
TIE = "There is a tie. Of equal turns, the best keeps the most material, less what hangs."
SOLVED_TIE = "There is a tie. Of equal turns, the best is the one that makes the most progress."


def is_a_choice(node: GameTree) -> bool:
    return node.kind == "choice" and not is_settled(node)


def in_words(value: Value) -> str:
    return f"{value:+.5f}" if isinstance(value, float) else f"{value} = {float(value):+.1%}"


def told(value: Value, within: str, turns: list[str], tied: bool) -> list[str]:
    how, tie = (" with no clock", SOLVED_TIE) if isinstance(value, float) else (within, TIE)
    return [f"White's chance to win{how}, less Black's: {in_words(value)}", *turns, *[tie] * tied]


def exact(evaluate: Callable[[Board], float | Fraction], board: Board) -> Fraction:
    """What a user's function thinks of `board`, checked."""
    guess = evaluate(board)
    if not (hasattr(guess, "__float__") and -1 <= guess <= 1):
        why = f"evaluate gave {quoted(guess)}, not a number from -1 to 1, for {board!r}"
        raise DiceChessError(why)
    if isinstance(guess, Rational):
        return Fraction(int(guess.numerator), int(guess.denominator))
    return Fraction(float(guess))


@dataclass(frozen=True, repr=False)
class TurnValues(TakesText, Mapping[Turn, Value]):
    """The value of each legal turn, computed when it is read."""

    node: GameTree
    evaluate: Evaluate

    def _children(self) -> Mapping[Any, GameTree]:
        return self.node.children if is_a_choice(self.node) else {}

    def __getitem__(self, turn: TurnLike) -> Value:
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

    value: Value
    best: Turn | None
    turns: TurnValues
    tied: bool = field(default=False, compare=False)  # a turn to another position is as good

    def __repr__(self) -> str:
        best = "" if self.best is None else f"; best {self.best}{', in a tie' if self.tied else ''}"
        if isinstance(self.value, float):
            return f"<Analysis: {in_words(self.value)} with no clock{best}>"
        return f"<Analysis: {self.value} ({float(self.value):+.3f}){best}>"

    def _repr_html_(self) -> str:
        board = self.turns.node.board
        best = [] if self.best is None else [f"Best: {san(board, self.best)}"]
        lines = told(self.value, "", best, self.tied)
        return f"<div>{image(draw(board, self.best or ()), lines[0])}{text_block(lines)}</div>"


def root_of(board: Board, depth: int | None, rolls: RollsLike | None) -> GameTree:
    """The tree to analyse, from its first choice if the roll is known."""
    plies = 2 if depth is None and rolls is None else depth
    node = unfold(board, depth=plies, rolls=rolls, by="turn")
    within_limit(node.depth)
    return node[node.rolls[0]] if node.rolls and node.kind == "chance" else node


def analyse(
    board: Board,
    *,
    depth: int | None = None,
    rolls: RollsLike | None = None,
    evaluate: Callable[[Board], float | Fraction] | None = None,
) -> Analysis:
    """Expectimax for `depth` plies, two by default, or along fixed `rolls`.

    >>> analyse(dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K"))
    <Analysis: -2/27 (-0.074); best a1a2>
    """
    node = root_of(board, depth, rolls)
    checked = partial(exact, evaluate) if evaluate else None
    turns = TurnValues(node, checked)
    if not is_a_choice(node):
        return Analysis(value_of(node, checked), None, turns)
    (best, value), *equals = best_turns(node, 2, checked, tied=True)
    return Analysis(value, best, turns, bool(equals))
