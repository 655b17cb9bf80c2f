"""`pseudo`, `moves`, `next` and `turns`: the verbs that list moves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from random import Random
from typing import ClassVar, Self

import dicechess as dc
from dicechess.board import is_begun
from dicechess.layout import is_over
from dicechess.move import Moves
from dicechess.moves import pseudo_moves
from dicechess.oracle import parting, traits
from dicechess.oracle.rolling import afresh, fewer_moves, telling_turns, unrolled, with_at_most
from dicechess.oracle.symptoms import Difference, Symptom, Traits
from dicechess.oracle.verbs.request import AfterMoves, Chances, Listing, Request
from dicechess.turns import checked_move, is_done

MOVE = "[a-h][1-8][a-h][1-8][a-z]?"


@dataclass(frozen=True)
class Lines(Listing):
    """Each item is one or more moves."""

    item = re.compile(MOVE)
    has_whole_turns: ClassVar[bool] = False
    looks_ahead: ClassVar[bool] = True

    @property
    def begun(self) -> Moves:
        """The moves that come before each item."""
        return ()

    def spelled(self, expected: str, actual: str) -> str:
        return "" if actual.lower().strip() in ("pass", "0000") else actual.lower()

    def outlook(self, boards: list[dc.Board], line: Moves) -> Traits:
        """What the maximum has to do with a legal line, given the boards along it."""
        return frozenset()

    def symptoms(self, difference: Difference) -> Iterator[Symptom]:
        yield from self.repeats(difference)
        yield from parting.symptoms(self, difference)

    def chances(self, family: str) -> Chances:
        if family == "missing":
            return parting.chances_to_omit(self)
        return parting.chances_to_add(self) if family == "extra" else iter(())

    def smaller(self) -> Iterator[Request]:
        for move in dc.dice_moves(self.board) if len(self.board.dice) > 1 else ():
            if (reached := afresh(self.board, move)).dice and not is_over(reached):
                yield self.on(reached)


@dataclass(frozen=True)
class Pseudo(Lines):
    verb = "pseudo"
    looks_ahead = False

    def items(self) -> Iterable[object]:
        return pseudo_moves(self.board)

    @classmethod
    def about(cls, board: dc.Board, chance: Random, thorough: bool) -> Iterator[Self]:
        return iter(() if is_over(board) else (cls(board), cls(unrolled(board))))

    @property
    def form(self) -> str:
        return self.verb if self.board.dice else f"{self.verb} without dice"

    def smaller(self) -> Iterator[Request]:
        return iter(())


@dataclass(frozen=True)
class WholeTurns(Lines):
    verb = "turns"
    has_whole_turns = True
    item = re.compile(f"pass|{MOVE}(,{MOVE}){{0,9}}")

    def items(self) -> Iterable[object]:
        return dc.legal_turns(self.board)

    def check(self) -> None:
        self.items()

    def spelled(self, expected: str, actual: str) -> str:
        if super().spelled(expected, actual).strip():
            return actual.lower()
        return "pass" if actual.strip() or expected == "pass" else ""

    def outlook(self, boards: list[dc.Board], line: Moves) -> Traits:
        is_short = len(boards[-1].dice) > dc.maximum.spare_dice(self.board)
        found = traits.holding(short_win=is_short, wins=is_over(boards[-1]))
        return parting.of_all_turns(self.board).union(found, ["full=True"] * (not is_short))


@dataclass(frozen=True)
class FirstMoves(Lines):
    verb = "moves"

    def items(self) -> Iterable[object]:
        return dc.legal_moves(self.board)

    def parts(self) -> Iterator[Request]:
        yield WholeTurns(self.board)

    def apart_from(self, whole: Difference, part: Difference) -> Difference | None:
        """Only where the engine's moves disagree with its own turns too."""
        if whole.is_refusal:
            return (
                None
                if any(turn.startswith(self.argument) for turn in part.missing if self.begun)
                else whole
            )
        start = "".join(f"{move}," for move in self.begun)
        turns = (turn for turn in part.actual.split() if turn.startswith(start))
        own = {turn.removeprefix(start).partition(",")[0] for turn in turns}
        missing = tuple(move for move in whole.missing if move in own)
        extra = tuple(move for move in whole.extra if move not in own or move in whole.expected)
        return replace(whole, missing=missing, extra=extra) if missing or extra else None

    def outlook(self, boards: list[dc.Board], line: Moves) -> Traits:
        if not is_begun(begun := reduce(dc.step, line, self.board)):
            return WholeTurns(self.board).outlook(boards, line)
        ends = (reduce(checked_move, turn, begun) for turn in islice(dc.legal_turns(begun), 20))
        is_short = all(is_over(end) and len(end.dice) != end.spare for end in ends)
        return parting.of_all_turns(self.board).union(traits.holding(only_to_a_short_win=is_short))


@dataclass(frozen=True)
class Next(AfterMoves, FirstMoves):
    verb = "next"
    takes = "the first moves of a turn"
    is_recent = True

    @property
    def begun(self) -> Moves:
        return self.turn

    def items(self) -> Iterable[object]:
        if not self.turn or is_done(reduce(checked_move, self.turn, self.board)):
            dc.play(self.board, self.turn)
            return ()
        return dc.legal_moves(reduce(dc.step, self.turn, self.board))

    @classmethod
    def probes(cls, rolled: dc.Board) -> list[Self]:
        return [cls(rolled, dc.parse_turn("a2a3"))]

    @classmethod
    def about(cls, board: dc.Board, chance: Random, thorough: bool) -> Iterator[Self]:
        board = with_at_most(400, board, chance)
        turns = list(islice(telling_turns(board, chance, thorough), 6 if thorough else 3))
        for turn in filter(None, turns):
            ends = range(1, len(turn) + (turn is turns[0]))
            yield from (cls(board, dc.Turn(turn[:end])) for end in ends)

    def smaller(self) -> Iterator[Request]:
        if self.turn and not is_over(reached := afresh(self.board, self.turn[0])):
            rest = dc.Turn(self.turn[1:])
            yield from [Next(reached, rest) if rest else FirstMoves(reached)] * bool(reached.dice)
        for board, turn in fewer_moves(self.board, self.turn, keeps_unspent=True):
            yield Next(board, turn)
