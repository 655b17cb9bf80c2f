"""What all requests have in common."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from random import Random
from typing import ClassVar, Self

import dicechess as dc
from dicechess.notation.turns import parse_turn_on
from dicechess.oracle.situations import Reach, met_in, moments_in
from dicechess.search.choice import cached_under
from dicechess.support.text import quoted
from dicechess.system.failures import EngineFailed, FailureKind

LONG_LIST = 20_000  # items
MOST_MOMENTS = 20_000
MOST_EXTRA = 10_000  # items kept of a reply that is far too long


@dataclass(frozen=True)
class Difference:
    """A wrong answer. `line` leads from the request's board to where a wrong count first shows."""

    request: "Request"
    expected: str
    actual: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    is_refusal: bool = False
    earlier: tuple["Request", ...] = ()  # all that the engine had been asked since it started

    @property
    def board(self) -> dc.Board:
        return reduce(dc.step, self.line, self.request.board)


@dataclass(frozen=True)
class Request:
    """A question about a board."""

    verb: ClassVar[str]
    takes: ClassVar[str] = ""  # what stands between the verb and the DFEN, in words
    is_extra: ClassVar[bool] = False  # it mostly repeats what `turns` shows
    is_costly: ClassVar[bool] = False  # to answer, and to take apart

    board: dc.Board

    @classmethod
    def read(cls, board: dc.Board, argument: str) -> Self:
        return cls(board)

    @property
    def argument(self) -> str:
        return ""

    def __str__(self) -> str:
        dfen = cached_under(self.board.rules, dc.dfen)  # a board is asked about many times
        return " ".join(filter(None, (self.verb, self.argument, dfen(self.board))))

    @property
    def form(self) -> Hashable:
        """Its verb and kind of argument.

        An engine that answers one request of a form must answer all.
        """
        return self.verb, bool(self.board.dice)

    def on(self, board: dc.Board) -> Self:
        return replace(self, board=board)

    def answer(self) -> str:
        """What follows `ok` in the right reply."""
        raise NotImplementedError

    def answer_within(self, seconds: float) -> str:
        """The right answer, in time.

        Raises TimeoutError if it takes longer. Only a count can take very long.
        """
        return self.answer()

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        """What is worth asking about a rolled board."""
        yield cls(board)

    def compare(self, expected: str, actual: str, ignore: frozenset[str]) -> Difference | None:
        """How `actual` differs from the right answer. One that cannot be read is a failure."""
        raise NotImplementedError

    def parts(self, found: Difference) -> Iterator["Request"]:
        """Simpler requests whose answers make up this wrong one."""
        return iter(())

    def gist(self, answer: str, ignore: frozenset[str]) -> str:
        """The same for all ways to write one answer."""
        return answer

    @property
    def reach(self) -> Reach:
        return Reach(self.board, ((self.board.dice,),))

    def is_long(self) -> bool:
        return False

    def tests(self, in_play: Iterable[str]) -> Iterable[str]:
        """Of the rules in play on its board, those that its answer rests on."""
        return in_play

    def situations(self) -> tuple[str, ...]:
        """The situations that it can meet; of a big count, early on."""
        return met_in(list(islice(moments_in(self.reach), MOST_MOMENTS)))

    def smaller(self) -> Iterator["Request"]:
        """Simpler requests, beside the same one on a simpler board."""
        return iter(())


@dataclass(frozen=True)
class AfterMoves(Request):
    """It gives a turn, or the first moves of one."""

    turn: dc.Turn

    @classmethod
    def read(cls, board: dc.Board, argument: str) -> Self:
        return cls(board, parse_turn_on(board, argument))

    @property
    def argument(self) -> str:
        return str(self.turn)


class ListRequest(Request):
    """Its answer is a list, in any order."""

    item: ClassVar[re.Pattern[str]]

    def items(self) -> Iterable[object]:
        raise NotImplementedError

    def answer(self) -> str:
        return " ".join(map(str, self.items()))

    def is_long(self) -> bool:
        return any(True for _ in islice(self.items(), LONG_LIST, None))

    def spelled(self, expected: str, actual: str) -> str:
        """A reply in our own spelling."""
        return actual.lower()

    def compare(self, expected: str, actual: str, ignore: frozenset[str]) -> Difference | None:
        right = Counter(expected.split())
        given = Counter[str]()
        for chunk in re.finditer(r"(?s).{1,1000000}\S*", actual):  # all at once may be gigabytes
            for item, times in Counter(self.spelled(expected, chunk[0]).split()).items():
                if item not in right and not self.item.fullmatch(item):
                    raise garbage(actual if len(actual) < 40 else item, f"an answer to {self.verb}")
                if item in right or item in given or len(given) < len(right) + MOST_EXTRA:
                    given[item] = min(given[item] + times, 9)
        given = given or Counter(self.spelled(expected, "").split())
        if right == given:
            return None
        missing, extra = (tuple(sorted(each)) for each in (right - given, given - right))
        return Difference(self, expected, " ".join(sorted(given.elements())), missing, extra)

    def gist(self, answer: str, ignore: frozenset[str]) -> str:
        return " ".join(sorted(self.spelled("", answer).split()))


def garbage(text: str, wanted: str) -> EngineFailed:
    told = f"answered with garbage: {quoted(text[:200], 100)} is not {wanted}"
    return EngineFailed(told, FailureKind.GARBAGE)
