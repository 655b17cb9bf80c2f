"""Put a request to an engine, and take its answer apart into symptoms."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import islice

from toolz import concat, unique

import dicechess as dc
from dicechess.board import with_dice
from dicechess.facade.editing import rearranged
from dicechess.oracle.cases.arising import can_arise
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.diagnosis.naming import COUNTERS
from dicechess.oracle.diagnosis.symptoms import (
    Breakdown,
    Manner,
    Symptom,
    Trouble,
    Way,
    not_following,
    symptoms_of,
)
from dicechess.oracle.engines.base import UNSUPPORTED, Engine
from dicechess.oracle.engines.uci import DividingEngine
from dicechess.oracle.verbs import (
    VERBS,
    FirstMoves,
    MoveLines,
    Perft,
    Play,
    Pseudo,
    Request,
    WholeTurns,
)
from dicechess.oracle.verbs.request import Difference, garbage
from dicechess.parallel.failures import EngineFailed
from dicechess.payment import usual_cost
from dicechess.piece import KINDS
from dicechess.text.dfen import supported

DESCENT_SECONDS = 8.0
MOST_TRACED = 4
SMALLEST_BUFFER = 32


class Unanswered(Exception):
    """The engine does not support the request, or it is not to be asked."""


class Examiner:
    def __init__(self, engine: Engine, scope: Scope, required: frozenset[str]) -> None:
        self.engine, self.scope, self.ignore, self.required = engine, scope, scope.ignore, required
        self.last: Request | None = None
        self.verbs = frozenset(VERBS)
        self.unexamined: dict[str, None] = {}  # the wrong answers for which time ran out
        self._own_scope = scope
        self._notes: dict[str, None] = {}
        self._longest = Counter[str]()  # the most items that the engine has given to each verb

    def note(self, *notes: str) -> None:
        self._notes |= dict.fromkeys(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(unique((*self.engine.notes, *self._notes)))

    def start_from(self, request: Request) -> None:
        """What is asked next to look into it keeps to positions that can arise, if its own can."""
        any_position = self._own_scope.any_position or not can_arise(request.board)
        self.scope = self._own_scope._replace(any_position=any_position)

    def ask(self, request: Request) -> str:
        self.last = request
        reply = self.engine.reply(request)
        self._longest[request.verb] = max(self._longest[request.verb], reply.count(" "))
        return reply

    def judged(self, request: Request, reply: str, expected: str) -> Difference | None:
        status, actual = [*reply.split(maxsplit=1), "", ""][:2]
        if status.startswith(UNSUPPORTED) and request.verb not in self.required:
            raise Unanswered
        if status in ("error", UNSUPPORTED):
            refusal = f"{status} {actual[:294]}".strip()
            return Difference(request, expected, refusal, is_refusal=True)
        if status != "ok":
            raise garbage(f"{status} {actual[:100]}", "a reply")
        return None if actual == expected else request.compare(expected, actual, self.ignore)

    def difference(self, request: Request) -> Difference | None:
        """Raises Unanswered or EngineFailed; or IllegalMove, if the request itself is not legal."""
        if request.verb not in self.verbs or not self.scope.allows(request):
            raise Unanswered
        expected = request.answer()
        return self.judged(request, self.ask(request), expected)

    def troubles(self, request: Request) -> Sequence[Trouble]:
        try:
            found = self.if_wrong(request)
            return self.taken_apart(found) if found else []
        except EngineFailed as error:
            return [self.breakdown(error)]

    def is_wrong_afresh(self, request: Request) -> bool:
        """Put it to a fresh engine, as its replay command will."""
        self.engine.close()
        self.start_from(request)
        with suppress(Unanswered, EngineFailed):
            return self.difference(request) is not None
        self.engine.close()
        return True

    def breakdown(self, error: EngineFailed) -> Breakdown:
        """The engine is stopped, and starts again at the next request."""
        assert self.last
        return Breakdown(self.last, error, self.engine.close())

    def taken_apart(self, found: Difference, deadline: float = math.inf) -> list[Symptom]:
        """The symptoms of its first wrong part, and any of its own that those do not explain."""
        request, deadline = found.request, min(deadline, time.monotonic() + DESCENT_SECONDS)
        if self._is_cut_short(found):
            return [Symptom(found, Manner(Way.CUT_SHORT))]
        if not found.is_refusal and (inner := self._followed(request, ())):
            return inner
        for part in request.parts(found):
            if time.monotonic() > deadline:
                self.unexamined[str(request)] = None
                break
            if (wrong := self.if_wrong(part)) and not _is_about_counters(wrong):
                return [*self.taken_apart(wrong, deadline), *_beyond(found, wrong)]
        has_pseudo = Pseudo.verb in self.verbs and type(request) in (WholeTurns, FirstMoves)
        own = [replace(each, is_pseudo_right=has_pseudo) for each in symptoms_of(found)]
        for making in islice(unique(concat(map(_makings_of, own))), MOST_TRACED):
            if (wrong := self.if_wrong(making)) and "placement" in wrong.fields:
                others = (each for each in own if each.moves[: len(making.turn)] != making.turn)
                return [*self.taken_apart(wrong, deadline), *others]
        return own

    def _is_cut_short(self, found: Difference) -> bool:
        """The engine has never given more items, and gives just as many where others are right."""
        request, given = found.request, len(found.actual.split())
        is_the_longest = given >= max(SMALLEST_BUFFER, self._longest[request.verb])
        if found.extra or not (found.missing and is_the_longest):
            return False
        boards = map(supported, _with_a_piece_less(request.board))
        nearby = (self.if_wrong(request.on(board)) for board in boards)
        others = (each for each in nearby if each and len(each.missing) != len(found.missing))
        sizes = [len(each.actual.split()) for each in islice(others, 2)]
        return bool(sizes) and set(sizes) == {given}

    def if_wrong(self, request: Request) -> Difference | None:
        with suppress(Unanswered, dc.IllegalMove):
            return self.difference(request.on(self.scope.trimmed(request.board)))
        return None

    def _followed(self, count: Request, line: Sequence[str]) -> list[Symptom]:
        """The engine makes the moves of `line` itself, so a fault in making them stays in sight."""
        engine = self.engine
        if not (isinstance(count, Perft) and isinstance(engine, DividingEngine) and engine.divides):
            return []
        board, depth = reduce(dc.step, line, count.board), count.depth - len(line)
        self.last, listing = count, FirstMoves(board)
        counts = engine.divide(count.board, line, depth).counts
        if wrong := listing.compare(listing.answer(), " ".join(m for m, _ in counts), self.ignore):
            direct = self.if_wrong(listing)
            return list(symptoms_of(direct or replace(wrong, request=count, line=tuple(line))))
        for move, lines in sorted(counts) if depth > 1 else ():
            if lines != dc.perft(dc.step(board, move), depth=depth - 1):
                return self._followed(count, (*line, move))
        return []


def _makings_of(symptom: Symptom) -> Iterator[Play]:
    """A move may be wrong only because the engine made the ones before it wrongly."""
    for end in range(1, len(symptom.moves)) if isinstance(symptom.request, MoveLines) else ():
        moves = symptom.moves[:end]
        dice = dc.Roll(concat(map(usual_cost, symptom.boards, moves)))
        yield Play(with_dice(symptom.boards[0], dice), dc.Turn(moves))


def _beyond(whole: Difference, part: Difference) -> list[Symptom]:
    """A wrong part cannot be why a line is wrong that begins with another move than its own do."""
    if not (isinstance(whole.request, MoveLines) and whole.board == part.board) or part.is_refusal:
        return []
    blamed = {item.partition(",")[0] for item in (*part.missing, *part.extra)}
    lines = (each for each in symptoms_of(whole) if each.way in (Way.MISSING, Way.INVALID))
    others = [each for each in lines if str(each.moves[0]) not in blamed]
    return not_following(others, has_invalid=bool(part.extra))


def _with_a_piece_less(board: dc.Board) -> Iterator[dc.Board]:
    """The small pieces first."""
    placement = sorted(dc.pieces(board).items(), key=lambda each: KINDS.index(each[1].kind))
    others = (each for each in placement if each[1].kind is not dc.KING)
    return (rearranged(board, {*placement} - {each}) for each in others)


def _is_about_counters(part: Difference) -> bool:
    """No count and no list depends on those."""
    return bool(part.fields) and {*part.fields} <= {*COUNTERS}
