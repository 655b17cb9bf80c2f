"""Put a request to an engine, and take its answer apart into symptoms."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from toolz import concat

import dicechess as dc
from dicechess.board import with_dice
from dicechess.oracle import traits
from dicechess.oracle.engines import UNSUPPORTED, Engine
from dicechess.oracle.evidence import Evidence
from dicechess.oracle.ignoring import may_ask, without
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.symptoms import Difference, Symptom
from dicechess.oracle.uci import DividingEngine
from dicechess.oracle.verbs import VERBS, FirstMoves, Perft, Play, Request
from dicechess.oracle.verbs.request import garbage
from dicechess.payment import usual_cost
from dicechess.rules import Rule

COUNTERS = ("clock", "move-number")  # no count depends on these
DESCENT_SECONDS = 8.0
MOST_TRACED = 12


class Unanswered(Exception):
    """The engine does not support the request, or it is not to be asked."""


class Examiner:
    def __init__(self, engine: Engine, ignore: frozenset[str]) -> None:
        self.engine, self.ignore, self.evidence = engine, ignore, Evidence()
        self.last: Request | None = None
        self.verbs = frozenset(VERBS)
        self.notes: list[str] = []

    def difference(self, request: Request, expected: str | None = None) -> Difference | None:
        """Raises Unanswered or EngineFailed; or IllegalMove, if the request itself is not legal."""
        if request.verb not in self.verbs or not may_ask(self.ignore, request):
            raise Unanswered
        expected = request.answer() if expected is None else expected
        self.last = request
        status, actual = [*self.engine.reply(request).split(maxsplit=1), "", ""][:2]
        if status.startswith(UNSUPPORTED):
            raise Unanswered
        if status == "error":
            return Difference(request, expected, f"error {actual[:294]}".strip())
        if status != "ok":
            raise garbage(f"{status} {actual[:100]}", "a reply")
        found = None if actual == expected else request.compare(expected, actual, self.ignore)
        if not found:
            self.evidence.add(request)
        return found

    def symptoms(self, request: Request, expected: str | None = None) -> list[Symptom]:
        try:
            found = self.difference(request, expected)
            return self.taken_apart(found) if found else []
        except EngineFailed as error:
            return [self.failure(error)]

    def failure(self, error: EngineFailed) -> Symptom:
        """The engine is stopped, and starts again at the next request."""
        request, stderr = self.last, self.engine.close()
        assert request
        way = re.split(r"[:(]|\d+(?:\.\d+)? s", str(error))[0].strip()
        raised = re.findall(r"\w*(?:Error|Exception|panicked|Assertion)", stderr)[-1:]
        difference = Difference(request, str(error), stderr)
        return Symptom(difference, ("failure", way, *raised), (request.as_a_whole(),))

    def taken_apart(self, found: Difference, deadline: float = math.inf) -> list[Symptom]:
        """The symptoms of its first wrong part, and any that this part does not account for."""
        request, deadline = found.request, min(deadline, time.monotonic() + DESCENT_SECONDS)
        if found.is_refusal and request.is_costly:
            return self._own(found)
        if isinstance(request, Perft) and (followed := self._followed(request, ())):
            return followed
        for part in request.parts():
            if time.monotonic() > deadline:
                break
            with suppress(Unanswered, dc.IllegalMove):
                wrong = self.difference(part.on(without(self.ignore, part.board)))
                if wrong and _accounts_for_more(wrong):
                    rest = request.apart_from(found, wrong)
                    if rest == found:
                        continue
                    return [*self.taken_apart(wrong, deadline), *(self._own(rest) if rest else ())]
        return self._own(found)

    def _own(self, found: Difference) -> list[Symptom]:
        request = found.request
        symptoms = [] if found.is_refusal else self._traced(request.symptoms(found))
        kind = ("refusal",) if found.is_refusal else ("count", request.verb)
        return symptoms or [Symptom(found, kind, (request.as_a_whole(),))]

    def _traced(self, symptoms: Iterable[Symptom]) -> list[Symptom]:
        """A move may be wrong only because the engine made the ones before it wrongly."""
        traced: list[Symptom] = []
        asked: dict[Request, list[Symptom]] = {}
        for symptom in symptoms:
            for earlier in _makings_of(symptom):
                if earlier not in asked and len(asked) < MOST_TRACED:
                    asked[earlier] = []
                    with suppress(Unanswered, dc.IllegalMove):
                        if (wrong := self.difference(earlier)) and "placement" in wrong.fields:
                            asked[earlier] = self.taken_apart(wrong)
                            traced += asked[earlier]
                # Past the limit, one wrong making is taken to stand for those not asked.
                if asked.get(earlier, any(asked.values())):
                    break
            else:
                traced.append(symptom)
        return traced

    def _followed(self, count: Perft, line: Sequence[str]) -> list[Symptom]:
        """The engine makes the moves of `line` itself, so a fault in making them stays in sight."""
        if not (isinstance(engine := self.engine, DividingEngine) and engine.divides):
            return []
        boards, depth = [count.board], count.depth - len(line)
        for move in line:
            boards.append(dc.step(boards[-1], move))
        self.last, listing = count, FirstMoves(boards[-1])
        counts = engine.divide(count.board, line, depth).counts
        if wrong := listing.compare(listing.answer(), " ".join(m for m, _ in counts), self.ignore):
            with suppress(Unanswered):
                if direct := self.difference(listing):
                    return self.taken_apart(direct)
            return list(_in_a_count(listing.symptoms(wrong), count, boards, line))
        for move, lines in sorted(counts) if depth > 1 else ():
            if lines != dc.perft(dc.step(boards[-1], move), depth=depth - 1):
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

    def _answers(self, verb: str, board: dc.Board) -> bool:
        for request in VERBS[verb].probes(board):
            with suppress(Unanswered):
                self.difference(request)
                return True
        return False

    def _knows(self, verb: str, board: dc.Board) -> bool:
        """An older adapter may crash, hang or say anything, so only a right answer counts."""
        twice = with_dice(board, dc.Roll([dc.PAWN, dc.KING][: board.rules.dice]))
        (request,) = VERBS[verb].probes(twice)
        try:
            with self.engine.impatient():
                if not (found := self.difference(request)):
                    return True
            if not found.is_refusal:
                self.notes.append(f"'{verb}' is left out: '{request}' was answered wrongly")
        except Unanswered:
            return False
        except EngineFailed:
            pass
        self.engine.close()
        return False


def _makings_of(symptom: Symptom) -> Iterator[Play]:
    """The requests to play the first moves of a wrong line."""
    is_whole = symptom.kind[:2] == ("extra", Rule.MAX_DICE)
    for end in range(1, len(symptom.moves) + is_whole):
        if symptom.board:
            moves = symptom.moves[:end]
            dice = dc.Roll(concat(map(usual_cost, traits.trail(symptom.board, moves), moves)))
            if (play := Play(with_dice(symptom.board, dice), dc.Turn(moves))) != symptom.request:
                yield play


def _accounts_for_more(part: Difference) -> bool:
    """Whether a wrong part could make the whole wrong."""
    return not part.is_refusal and not (part.fields and {*part.fields} <= {*COUNTERS})


def _in_a_count(
    symptoms: Iterator[Symptom], count: Perft, boards: list[dc.Board], line: Sequence[str]
) -> Iterator[Symptom]:
    """The symptoms of a list that is wrong only after the engine has made some moves itself."""
    last = traits.of_move([boards[-2]], dc.parse_turn(line[-1])) if line else frozenset()
    more = {"after-moves"} | {f"after-{event}" for event in last if "=" not in event}
    for each in symptoms:
        difference = replace(each.difference, request=count, line=tuple(line))
        suspects = tuple(suspect | more for suspect in each.suspects)
        yield replace(each, difference=difference, suspects=suspects)
