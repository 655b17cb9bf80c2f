"""Put a request to an engine, and take its answer apart into symptoms."""

import math
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import islice

from toolz import concat, unique

import dicechess as dc
from dicechess.board import with_dice
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.diagnosis.naming import COUNTERS
from dicechess.oracle.diagnosis.symptoms import Symptom, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED, Engine
from dicechess.oracle.engines.uci import DividingEngine
from dicechess.oracle.verbs import (
    VERBS,
    FirstMoves,
    Lines,
    Perft,
    Play,
    Pseudo,
    Request,
    WholeTurns,
)
from dicechess.oracle.verbs.request import Difference, EngineFailed, garbage
from dicechess.payment import usual_cost

DESCENT_SECONDS = 8.0
MOST_TRACED = 4


class Unanswered(Exception):
    """The engine does not support the request, or it is not to be asked."""


class Examiner:
    def __init__(self, engine: Engine, scope: Scope) -> None:
        self.engine, self.scope, self.ignore = engine, scope, scope.ignore
        self.last: Request | None = None
        self.verbs = frozenset(VERBS)
        self._notes: dict[str, None] = {}
        self._answered: set[str] = set()
        self._dropped: dict[str, tuple[int, Request]] = {}

    def note(self, *notes: str) -> None:
        self._notes |= dict.fromkeys(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        dropped = (
            f"the engine answered some requests of the form '{form}', but said unsupported to "
            f"{count} later ones, such as: {first}"
            for form, (count, first) in self._dropped.items()
        )
        return (*self._notes, *dropped)

    def ask(self, request: Request) -> str:
        self.last = request
        return self.engine.reply(request)

    def reply(self, request: Request, *, is_planned: bool = False) -> str:
        """A request that `is_planned` is known to be in scope."""
        if request.verb not in self.verbs or not (is_planned or self.scope.allows(request)):
            raise Unanswered
        reply, form = self.ask(request), request.form
        if is_planned and not reply.startswith(UNSUPPORTED):
            self._answered.add(form)
        elif is_planned and form in self._answered:
            count, first = self._dropped.get(form, (0, request))
            self._dropped[form] = count + 1, first
        return reply

    def judged(self, request: Request, reply: str, expected: str) -> Difference | None:
        status, actual = [*reply.split(maxsplit=1), "", ""][:2]
        if status.startswith(UNSUPPORTED):
            raise Unanswered
        if status == "error":
            return Difference(request, expected, f"error {actual[:294]}".strip())
        if status != "ok":
            raise garbage(f"{status} {actual[:100]}", "a reply")
        return None if actual == expected else request.compare(expected, actual, self.ignore)

    def difference(self, request: Request) -> Difference | None:
        """Raises Unanswered or EngineFailed; or IllegalMove, if the request itself is not legal."""
        if request.verb not in self.verbs:
            raise Unanswered
        expected = request.answer()
        return self.judged(request, self.reply(request), expected)

    def symptoms(self, request: Request) -> list[Symptom]:
        try:
            found = self.difference(request)
            return self.taken_apart(found) if found else []
        except EngineFailed as error:
            return [self.failure(error)]
        except (Unanswered, dc.IllegalMove):
            return []

    def is_wrong_afresh(self, request: Request) -> bool:
        """Put it to a fresh engine, as its replay command will."""
        self.engine.close()
        with suppress(Unanswered, EngineFailed):
            return self.difference(request) is not None
        self.engine.close()
        return True

    def failure(self, error: EngineFailed) -> Symptom:
        """The engine is stopped, and starts again at the next request."""
        request, stderr = self.last, self.engine.close()
        assert request
        way = re.split(r"[:(]|\d+(?:\.\d+)? s", str(error))[0].strip()
        raised = re.findall(r"\w*(?:Error|Exception|panicked|Assertion)", stderr)[-1:]
        difference = Difference(request, str(error), stderr)
        return Symptom(difference, ("failure", way, *raised))

    def taken_apart(self, found: Difference, deadline: float = math.inf) -> list[Symptom]:
        """The symptoms of its first wrong part; or, if all parts are right, its own."""
        request, deadline = found.request, min(deadline, time.monotonic() + DESCENT_SECONDS)
        if (
            isinstance(request, Perft)
            and not found.is_refusal
            and (inner := self._followed(request, ()))
        ):
            return inner
        for part in request.parts(found):
            if time.monotonic() > deadline:
                break
            if (wrong := self._if_wrong(part)) and not _is_about_counters(wrong):
                return [*self.taken_apart(wrong, deadline), *_other_omissions(found, wrong)]
        has_pseudo = Pseudo.verb in self.verbs and type(request) in (WholeTurns, FirstMoves)
        own = [replace(each, is_pseudo_right=has_pseudo) for each in symptoms_of(found)]
        for making in islice(unique(concat(map(_makings_of, own))), MOST_TRACED):
            if (wrong := self._if_wrong(making)) and "placement" in wrong.fields:
                return self.taken_apart(wrong, deadline)
        return own

    def _if_wrong(self, request: Request) -> Difference | None:
        with suppress(Unanswered, dc.IllegalMove):
            return self.difference(request.on(self.scope.trimmed(request.board)))
        return None

    def _followed(self, count: Perft, line: Sequence[str]) -> list[Symptom]:
        """The engine makes the moves of `line` itself, so a fault in making them stays in sight."""
        if not (isinstance(engine := self.engine, DividingEngine) and engine.divides):
            return []
        board, depth = reduce(dc.step, line, count.board), count.depth - len(line)
        self.last, listing = count, FirstMoves(board)
        counts = engine.divide(count.board, line, depth).counts
        if wrong := listing.compare(listing.answer(), " ".join(m for m, _ in counts), self.ignore):
            direct = self._if_wrong(listing)
            return list(symptoms_of(direct or replace(wrong, request=count, line=tuple(line))))
        for move, lines in sorted(counts) if depth > 1 else ():
            if lines != dc.perft(dc.step(board, move), depth=depth - 1):
                return self._followed(count, (*line, move))
        return []

    def learn_verbs(self, rules: dc.Rules, insisted: str | None) -> list[Symptom]:
        """Find out once what the engine supports. Returns how it broke on any verb."""
        kinds = [dc.PAWN, dc.KNIGHT, dc.BISHOP][: rules.dice]
        board = with_dice(dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules), dc.Roll(kinds))
        verbs, failures = set[str](), []
        for name in sorted(VERBS, key=lambda name: name != FirstMoves.verb):
            is_doubtful = VERBS[name].is_recent and name != insisted and self.engine.may_guess
            try:
                if self._knows(name, board) if is_doubtful else self._answers(name, board):
                    verbs.add(name)
            except EngineFailed as error:
                if not verbs:
                    raise
                failures.append(self.failure(error))
        if not verbs:
            raise EngineFailed("supports none of the verbs, so nothing could be tested")
        self.verbs = frozenset(verbs)
        return failures

    def _probed(self, request: Request) -> Difference | None:
        """A probe meets nothing rare, so only ignoring its verb leaves it out."""
        if request.verb in self.ignore:
            raise Unanswered
        return self.judged(request, self.ask(request), request.answer())

    def _answers(self, verb: str, board: dc.Board) -> bool:
        for request in VERBS[verb].probes(board):
            with suppress(Unanswered):
                self._probed(request)
                return True
        return False

    def _knows(self, verb: str, board: dc.Board) -> bool:
        """An older adapter may crash, hang or say anything, so only a right answer counts."""
        twice = with_dice(board, dc.Roll([dc.PAWN, dc.KING][: board.rules.dice]))
        (request,) = VERBS[verb].probes(twice)
        try:
            with self.engine.impatient():
                if not (found := self._probed(request)):
                    return True
            if not found.is_refusal:
                self.note(f"'{verb}' is left out: '{request}' was answered wrongly")
        except Unanswered:
            return False
        except EngineFailed:
            pass
        self.engine.close()
        return False


def _makings_of(symptom: Symptom) -> Iterator[Play]:
    """A move may be wrong only because the engine made the ones before it wrongly."""
    for end in range(1, len(symptom.moves)) if isinstance(symptom.request, Lines) else ():
        moves = symptom.moves[:end]
        dice = dc.Roll(concat(map(usual_cost, symptom.boards, moves)))
        yield Play(with_dice(symptom.boards[0], dice), dc.Turn(moves))


def _other_omissions(whole: Difference, part: Difference) -> Iterator[Symptom]:
    """A first move that the engine lacks cannot be why it omits a turn that begins otherwise."""
    if isinstance(part.request, Pseudo) and part.missing and not part.extra:
        omissions = (each for each in symptoms_of(whole) if each.kind == ("missing",))
        yield from (each for each in omissions if str(each.moves[0]) not in part.missing)


def _is_about_counters(part: Difference) -> bool:
    """No count and no list depends on those."""
    return bool(part.fields) and {*part.fields} <= {*COUNTERS}
