"""Put a request to an engine, and take its answer apart into symptoms."""

import math
import time
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from toolz import unique

import dicechess as dc
from dicechess.notation.dfen import COUNTERS
from dicechess.notation.turns import parse_names
from dicechess.oracle.cases.arising import can_arise
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.cases.published import known_answer
from dicechess.oracle.diagnosis.symptoms import (
    Breakdown,
    Symptom,
    Trouble,
    symptoms_of,
)
from dicechess.oracle.engines.base import UNSUPPORTED, Engine, Unanswered
from dicechess.oracle.engines.uci import DividingEngine
from dicechess.oracle.report import COVERED
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.counts import Perft
from dicechess.oracle.verbs.moves import FirstMoves
from dicechess.oracle.verbs.request import Difference, ListRequest, Request, garbage
from dicechess.system.failures import EngineFailed

DESCENT_SECONDS = 8.0
COUNT_SECONDS = 3.0  # for the right answer to one request, while a fault is looked into


class Examiner:
    def __init__(self, engine: Engine, scope: Scope, required: Iterable[str]) -> None:
        self.engine = engine
        self.scope = scope
        self.ignore = scope.ignore
        self.required = parse_names(required, dict.fromkeys(VERBS, ()), "require")
        if scope.ignore >= VERBS.keys():
            raise dc.DiceChessError("nothing could be tested: every verb is left out")
        if both := self.required & scope.ignore:
            raise dc.DiceChessError(f"{min(both)} is both required and ignored")
        self.answered: set[Hashable] = set()  # the forms that the engine may not call unsupported
        self._asked: list[Request] = []  # since the engine started
        self.verbs = frozenset(VERBS)
        self.unexamined: dict[str, None] = {}  # the wrong answers for which time ran out
        self.breakdowns: dict[Hashable, Breakdown] = {}  # one of each manner
        self.own_scope = scope
        self.coverage = dict.fromkeys(COVERED, 0)
        self._right: dict[Request, str] = {}  # the answers that the engine got wrong
        self._notes: dict[str, None] = {}

    def note(self, *notes: str) -> None:
        self._notes |= dict.fromkeys(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(unique((*self.engine.notes, *self._notes)))

    def start_from(self, request: Request) -> None:
        """What is asked next to look into it keeps to positions that can arise, if its own can."""
        any_position = self.own_scope.any_position or not can_arise(request.board)
        self.scope = self.own_scope._replace(any_position=any_position)

    def ask(self, request: Request) -> str:
        self._asked.append(request)
        reply = self.engine.reply(request)
        if reply.startswith("ok"):
            self._cover(request, reply[2:].strip())
        return reply

    def _cover(self, request: Request, answer: str) -> None:
        is_count = isinstance(request, Perft) and answer.isdecimal() and len(answer) < 100
        sizes = (
            self.coverage["requests"] + 1,
            64 - request.board.cells.count(None),
            int(answer) if is_count else 0,
            answer.count(" ") + 1 if answer and isinstance(request, ListRequest) else 0,
        )
        self.coverage = dict(zip(COVERED, map(max, self.coverage.values(), sizes), strict=True))

    def expected(self, request: Request) -> str:
        """The right answer. Raises Unanswered where the rules would take too long."""
        try:
            known = self._right.get(request) or known_answer(request)
            return known or request.answer_within(COUNT_SECONDS)
        except TimeoutError:
            raise Unanswered from None

    def restart(self) -> str:
        """The engine starts again at the next request. Returns the tail of its stderr."""
        self._asked = []
        return self.engine.close()

    def judged(self, request: Request, reply: str, expected: str) -> Difference | None:
        status, actual = [*reply.split(maxsplit=1), "", ""][:2]
        if not status.startswith(UNSUPPORTED):
            self.answered.add(request.form)
        elif request.verb not in self.required and request.form not in self.answered:
            raise Unanswered
        if status in ("error", UNSUPPORTED):
            refusal = f"{status} {actual[:294]}".strip()
            found: Difference | None = Difference(request, expected, refusal, is_refusal=True)
        elif status == "ok":
            found = None if actual == expected else request.compare(expected, actual, self.ignore)
        else:
            raise garbage(f"{status} {actual[:100]}", "a reply")
        if found and request.is_costly:
            self._right[request] = expected
        return found and replace(found, earlier=tuple(self._asked[:-1]))

    def difference(self, request: Request) -> Difference | None:
        """Ask the engine, and give how its answer is wrong, if it is.

        Raises Unanswered or EngineFailed; or IllegalMove, if the request itself is not legal.
        """
        if request.verb not in self.verbs or not self.scope.allows(request):
            raise Unanswered
        expected = self.expected(request)
        return self.judged(request, self.ask(request), expected)

    def troubles(self, request: Request) -> Sequence[Trouble]:
        try:
            found = self.if_wrong(request)
            return self.taken_apart(found) if found else []
        except EngineFailed as error:
            return [self.breakdown(error)]

    def wrong_after(self, before: Sequence[Request], request: Request) -> Difference | None:
        """How a fresh engine is wrong on `request` after these others, if it is."""
        self.restart()
        with suppress(EngineFailed, Unanswered, dc.IllegalMove):
            for each in before:
                with suppress(Unanswered):
                    self.ask(each)
            return self.judged(request, self.ask(request), self.expected(request))
        return None

    def breakdown(self, error: EngineFailed) -> Breakdown:
        found = Breakdown(self._asked[-1], error, self.restart())
        self.breakdowns.setdefault(found.manner, found)
        return found

    def taken_apart(self, found: Difference, deadline: float = math.inf) -> list[Symptom]:
        """The symptoms of its first wrong part, or else its own."""
        request = found.request
        deadline = min(deadline, time.monotonic() + DESCENT_SECONDS)
        with suppress(Unanswered):
            if not found.is_refusal and (inner := self._followed(request, (), deadline)):
                return inner
        for part in request.parts(found):
            if time.monotonic() > deadline:
                self.unexamined[str(request)] = None
                break
            if (wrong := self.if_wrong(part)) and not _is_about_counters(wrong):
                return self.taken_apart(wrong, deadline)
        return list(symptoms_of(found))

    def if_wrong(self, request: Request) -> Difference | None:
        with suppress(Unanswered, dc.IllegalMove):
            return self.difference(request.on(self.scope.trimmed(request.board)))
        return None

    def _followed(self, count: Request, line: Sequence[str], deadline: float) -> list[Symptom]:
        """The engine makes the moves of `line` itself, so a fault in making them stays in sight."""
        engine = self.engine
        if not (isinstance(count, Perft) and isinstance(engine, DividingEngine) and engine.divides):
            return []
        board = reduce(dc.step, line, count.board)
        depth = count.depth - len(line)
        listing = FirstMoves(board)
        counts = engine.divide(count.board, line, depth).counts
        if wrong := listing.compare(listing.answer(), " ".join(m for m, _ in counts), self.ignore):
            direct = self.if_wrong(listing)
            return list(symptoms_of(direct or replace(wrong, request=count, line=tuple(line))))
        for move, lines in sorted(counts) if depth > 1 else ():
            if time.monotonic() > deadline:
                break
            if str(lines) != self.expected(Perft(dc.step(board, move), depth - 1)):
                return self._followed(count, (*line, move), deadline)
        return []


def _is_about_counters(part: Difference) -> bool:
    """Whether only the counters are wrong. No count and no list depends on those."""
    return bool(part.fields) and {*part.fields} <= {*COUNTERS}
