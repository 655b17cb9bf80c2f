"""One run of `diff`: its tally, and what is done about each wrong answer."""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace

from toolz import unique

from dicechess.layout import piece_at
from dicechess.oracle.cases.plan import Case
from dicechess.oracle.diagnosis.accepting import still_there
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.explaining import explaining_rule_set
from dicechess.oracle.diagnosis.findings import failure_of, finding_of
from dicechess.oracle.diagnosis.naming import group_of, name_of
from dicechess.oracle.diagnosis.shrinking import shrinks
from dicechess.oracle.diagnosis.symptoms import Symptom
from dicechess.oracle.report import Finding, Report
from dicechess.oracle.verbs import VERBS, Request
from dicechess.oracle.verbs.request import Difference, EngineFailed
from dicechess.rules import Rule, Rules

Replay = Callable[[str | None], str]  # the command that asks a request, or else repeats the run
SHRINK_SECONDS = 8.0
LOOKED_INTO = (1, 2, 4, 16, 64)  # of the symptoms that look alike, those that are shrunk
MOST_SHRUNK = 300
MOST_SAMPLED = 60  # of the wrong items of one answer
PATIENCE = 25  # wrong counts in a row with nothing new in them, before most are passed over
MOST_FAILURES, MOST_HANGS = 300, 8


@dataclass
class Group:
    symptom: Symptom
    cases: set[int] = field(default_factory=set)
    accepted: list[Finding] = field(default_factory=list)


class Inquiry:
    def __init__(
        self,
        examiner: Examiner,
        accepted: tuple[Finding, ...],
        keep_going: bool,
        seconds: float | None,
    ) -> None:
        self.examiner, self.keep_going, self.asked_cases = examiner, keep_going, 0
        self.verbs, self._rules, self._counts = Counter[str](), Counter[str](), Counter[str]()
        self._accepted, self._mended = accepted, list[Finding]()
        self._deadline, self._cases = time.monotonic() + (seconds or math.inf), 0
        self._groups: dict[Hashable, Group] = {}
        self._looks, self._shrunk = Counter[Hashable](), 0
        self._shrank_to: dict[Hashable, Group] = {}
        self._unexamined: dict[str, None] = {}
        self._stale, self._failures = Counter[str](), Counter[str]()

    @property
    def has_news(self) -> bool:
        return any(not group.accepted for group in self._groups.values())

    @property
    def is_settled(self) -> bool:
        if self._failures["all"] >= MOST_FAILURES or self._failures["hang"] >= MOST_HANGS:
            self.examiner.note("the search stopped, since the engine broke so often")
            return True
        is_late = bool(self.verbs) and time.monotonic() > self._deadline
        return is_late or (self.has_news and not self.keep_going)

    def check_the_accepted(self, rules: Rules) -> None:
        for finding in self._accepted:
            try:
                symptoms = still_there(self.examiner, finding, rules)
            except Unanswered:
                self.examiner.note(f"an accepted finding could not be asked: {finding.request}")
            except EngineFailed as error:
                self.take([self.examiner.failure(error)])
            else:
                self._mended += [finding] * (not symptoms and finding.reproducible)
                for symptom in symptoms:
                    self._group_for(symptom).accepted.append(finding)

    def examine(self, case: Case) -> None:
        if case.error:
            raise case.error
        self.examiner.note(*case.notes)
        self.asked_cases += 1
        self._counts.update(case.counts)
        answered: set[str] = set()
        for request, expected in case.answers:
            if self.is_settled:
                break
            with suppress(Unanswered):
                symptoms = self._symptoms(request, expected)
                if not answered:
                    self._cases += 1
                    self._rules.update(case.rules)
                self.verbs.update({request.verb} - answered)
                answered.add(request.verb)
                self._counts.update(["asked"] * (request in case.stated))
                self.take(symptoms)

    def difference(self, request: Request, expected: str) -> Difference | None:
        return self.examiner.judged(
            request, self.examiner.reply(request, is_planned=True), expected
        )

    def _symptoms(self, request: Request, expected: str) -> list[Symptom]:
        try:
            if not (found := self.difference(request, expected)):
                return []
            self._stale[request.form] += request.is_costly
            if self._stale[request.form] > PATIENCE and self._stale[request.form] % 4:
                self._unexamined[str(request)] = None
                return []
            return self.examiner.taken_apart(found)
        except EngineFailed as error:
            return [self.examiner.failure(error)]

    def take(self, symptoms: list[Symptom]) -> None:
        for symptom in unique(symptoms[:: len(symptoms) // MOST_SAMPLED + 1], _look):
            if self.has_news and not self.keep_going:
                return
            if symptom.kind[0] == "failure":
                self._failures.update(["all", *["hang"] * _is_hang(symptom)])
            self._looks[look := _look(symptom)] += 1
            is_due = self._looks[look] in (LOOKED_INTO if self._shrunk < MOST_SHRUNK else [1])
            if is_due:
                self._shrank_to[look] = self._looked_into(symptom)
            elif look != _look(self._shrank_to[look].symptom):
                self._unexamined[str(symptom.request)] = None
            self._shrank_to[look].cases.add(self._cases)

    def _group_for(self, symptom: Symptom) -> Group:
        if (key := group_of(symptom)) not in self._groups:
            self._stale.clear()
        return self._groups.setdefault(key, Group(symptom))

    def _looked_into(self, original: Symptom) -> Group:
        examiner, is_failure = self.examiner, original.kind[0] == "failure"
        smallest, strays = original, list[Symptom]()  # strays are failures met on the way

        def ask(request: Request) -> list[Symptom]:
            symptoms = examiner.symptoms(request)
            strays.extend(each for each in symptoms if each.kind[0] == "failure" and not is_failure)
            return symptoms

        self._shrunk += 1
        try:
            with examiner.engine.impatient() if _is_hang(original) else nullcontext():
                is_known = is_failure and original.kind in self._groups
                needs_more = is_failure and not is_known and not ask(original.request)
                if not (is_known or needs_more):  # more than this one request, to break the engine
                    for smallest in shrinks(ask, original, time.monotonic() + SHRINK_SECONDS):  # noqa: B007
                        pass
        finally:  # what was found stands, even if the run is cut short now
            if _is_hang(original):  # say how long the full wait was
                told = replace(smallest.difference, expected=original.difference.expected)
                smallest = replace(smallest, difference=told)
            group = self._group_for(smallest)
        for stray in strays[:1]:
            self._looked_into(stray)
        return group

    def report(self, seed: int, replay: Replay) -> Report:
        new = [group for group in self._groups.values() if not group.accepted]
        broken = [group for group in new if group.symptom.kind[0] == "failure"]
        wrong = [group for group in new if group not in broken][: None if self.keep_going else 1]
        # All that a fresh engine gets right is one fault: state that is left behind.
        findings = unique((self._finding(g, replay) for g in wrong), lambda f: f.reproducible and f)
        is_tolerated = not all(each.reproducible for each in self._accepted)
        failures = tuple(failure_of(group.symptom) for group in broken)
        return Report(
            seed,
            self._cases,
            tuple((verb, self.verbs[verb]) for verb in VERBS),
            tuple((str(rule), self._rules[rule]) for rule in Rule if rule is not Rule.NO_SUCH_ROLL),
            tuple(each for each in findings if each.reproducible or not is_tolerated),
            failures[0] if failures else None,
            self.examiner.notes,
            accepted=tuple(unique(self._still_accepted())),
            mended=tuple(self._mended),
            failures=failures,
            unexamined=len(self._unexamined),
            counts=tuple(self._counts.items()),
            unexamined_requests=tuple(self._unexamined),
        )

    def _still_accepted(self) -> Iterator[Finding]:
        """Also those that were not asked about, so that a renewed file forgets none."""
        for finding in (each for each in self._accepted if each not in self._mended):
            groups = (group.cases for group in self._groups.values() if finding in group.accepted)
            yield replace(finding, seen=len(set[int]().union(*groups)))

    def _finding(self, group: Group, replay: Replay) -> Finding:
        symptom, reproducible = group.symptom, self.examiner.is_wrong_afresh(group.symptom.request)
        finding = finding_of(symptom, replay(str(symptom.request) if reproducible else None))
        return replace(
            finding,
            explained_by=explaining_rule_set(self.examiner, symptom.difference),
            reproducible=reproducible,
            certain=finding.certain and reproducible,
            seen=max(1, len(group.cases)),
        )


def _look(symptom: Symptom) -> Hashable:
    """All that can be told of a symptom without shrinking it."""
    if not symptom.moves:
        return symptom.kind, symptom.rare
    mover = piece_at(symptom.boards[len(symptom.moves) - 1], symptom.moves[-1].origin)
    return symptom.kind, name_of(symptom), symptom.rare, mover and mover.kind


def _is_hang(symptom: Symptom) -> bool:
    return symptom.kind[0] == "failure" and "no reply within" in symptom.kind[1]
