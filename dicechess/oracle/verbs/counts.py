"""`odds` and `perft`: the verbs that give a number."""

import re
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Self

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.oracle.situations import Reach
from dicechess.oracle.verbs.dice_and_turns import (
    before_its_roll,
    fewer_dice,
    useful_roll,
    with_fewer_dice_for,
)
from dicechess.oracle.verbs.moves import FirstMoves, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Difference, Request, garbage
from dicechess.rules.effects import end_turn
from dicechess.rules.victory import is_over
from dicechess.search.choice import lines_below
from dicechess.support.values import within_limit

MOST_FIRST_TURNS = 30  # in a perft, since each of them costs a search
FEW_PIECES = 7  # all 56 rolls are affordable with so few


def _can_afford_all_rolls(board: dc.Board, rng: Random, thorough: bool, share: float) -> bool:
    is_small = len(dc.pieces(board)) <= FEW_PIECES and len(dc.all_moves(board)) <= 20
    return is_small and rng.random() < (3 * share if thorough else share)


class Count(Request):
    is_costly = True

    def compare(self, expected: str, actual: str, ignore: frozenset[str]) -> Difference | None:
        if not re.fullmatch("-?[0-9]{1,100}(/[1-9][0-9]{0,99})?", actual):
            raise garbage(actual, "a whole number or a fraction")
        is_right = Fraction(actual) == Fraction(expected)
        return None if is_right else Difference(self, expected, actual)


class Odds(Count):
    verb = "odds"

    def answer(self) -> str:
        return str(216 * dc.king_capture_odds(self.board))

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        if not is_over(board) and _can_afford_all_rolls(board, rng, thorough, 0.15):
            yield cls(rng.choice([before_its_roll(board)] * 3 + [board]))

    @property
    def reach(self) -> Reach:
        return Reach(self.board, (tuple(dc.rolls(self.board.rules)),))

    def parts(self, found: Difference) -> Iterator[Request]:
        return (WholeTurns(with_dice(self.board, roll)) for roll in dc.chances(self.board))


@dataclass(frozen=True)
class Perft(Count):
    verb = "perft"
    takes = "a depth or rolls"

    depth: int
    rolls: tuple[dc.Roll, ...] | None = None

    @classmethod
    def along(cls, board: dc.Board, *rolls: dc.Roll) -> Self:
        return cls(board, len(rolls), rolls if board.rules.dice else None)

    @classmethod
    def read(cls, board: dc.Board, argument: str) -> Self:
        """Read the argument: a number is a depth, and anything else is rolls."""
        is_depth = re.fullmatch(r"-?[0-9]+", argument)
        depth, rolls = (int(argument), None) if is_depth else (None, argument)
        root = dc.unfold(board, depth=depth, rolls=rolls)
        return cls(board, within_limit(root.depth), root.rolls)

    @property
    def argument(self) -> str:
        return ",".join(map(str, self.rolls or [self.depth]))

    @property
    def form(self) -> Hashable:
        return super().form, bool(self.rolls)

    def _root(self) -> dc.GameTree:
        return dc.unfold(self.board, depth=None if self.rolls else self.depth, rolls=self.rolls)

    def answer(self) -> str:
        return str(lines_below(self._root()))

    def answer_within(self, seconds: float) -> str:
        deadline = time.monotonic() + seconds

        def tick() -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        return str(lines_below(self._root(), tick))

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        if is_over(board):
            return
        if board.rules.dice:
            yield from cls._with_dice(board, rng, thorough)
            if thorough and board.rules.self_check:  # the reply may be mated
                yield cls(board, 2)
            return
        yield cls(board, 2)
        if len(dc.all_moves(board)) <= 25 and len(dc.pieces(board)) <= FEW_PIECES + 2:
            yield cls(board, 3)  # the mover's own rights show only at its next move

    @classmethod
    def _with_dice(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        if not ((thorough or board.rights or rng.random() < 0.4) and dc.legal_turns(board)):
            return
        bare = before_its_roll(board)
        first = with_fewer_dice_for(MOST_FIRST_TURNS, board, rng)
        second = useful_roll(board, board.side.other, rng.choice((1, 1, 2, 3)), rng)
        turns = len(dc.legal_turns(first))
        second = with_fewer_dice_for(3000 // turns, with_dice(end_turn(board), second), rng).dice
        yield cls.along(bare, first.dice, second)
        if len(dc.all_moves(board)) <= 20 and rng.random() < 0.2:
            # The mover's own rights and targets show only at its next turn.
            short = [dc.Roll([rng.choice(dice)]) for dice in (first.dice, second)]
            yield cls.along(bare, *short, useful_roll(board, board.side, 1, rng))
        if _can_afford_all_rolls(board, rng, thorough, 0.1):
            yield cls(bare, 1)
        if rng.random() < 0.1:
            yield cls(rng.choice([bare, board]), 0)
        replies = len(dc.all_moves(end_turn(board)))
        if turns * replies**2 <= 60 and rng.random() < 0.3:
            yield cls(first, 2)

    def parts(self, found: Difference) -> Iterator[Request]:
        root = self._root()
        if not self.depth or is_over(self.board):
            return
        if root.kind == "chance" and not self.rolls:
            yield from (self.on(child.board) for child in root.children.values())
            return
        rolled = root[self.rolls[0]].board if self.rolls and root.kind == "chance" else self.board
        yield from (WholeTurns(rolled), FirstMoves(rolled))
        rest = replace(self, depth=self.depth - 1, rolls=self.rolls and self.rolls[1:])
        for turn in dc.legal_turns(rolled) if rest.depth else ():
            yield Play(rolled, turn)
            if not is_over(reached := dc.play(rolled, turn)):
                yield rest.on(reached)

    @property
    def reach(self) -> Reach:
        every = tuple(dc.rolls(self.board.rules))
        first = [(self.board.dice,)] if self.board.dice else []
        plies = [(roll,) for roll in self.rolls] if self.rolls else [*first, *[every] * self.depth]
        return Reach(self.board, tuple(plies[: self.depth]))

    def smaller(self) -> Iterator[Request]:
        if not (rolls := self.rolls):
            yield from (Perft(self.board, depth) for depth in range(1, self.depth))
            return
        yield from (Perft.along(self.board, *rolls[:end]) for end in range(1, len(rolls)))
        for index, roll in enumerate(rolls):
            for dice in fewer_dice(roll):
                yield Perft.along(self.board, *rolls[:index], dice, *rolls[index + 1 :])
