"""One run of `diff`: its tally, and what is done about each wrong answer."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace

import dicechess as dc
from dicechess.oracle.accepting import still_there
from dicechess.oracle.cases import Case
from dicechess.oracle.causes import Causes, Witness
from dicechess.oracle.examiner import Examiner, Unanswered
from dicechess.oracle.ignoring import may_ask
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.report import Finding
from dicechess.oracle.shrinking import shrinks
from dicechess.oracle.symptoms import Symptom
from dicechess.oracle.verbs import Request

SHRINK_SECONDS = 8.0
REVIEW_EVERY = 20  # cases
PATIENCE = 25  # wrong counts in a row with nothing new in them, before most are passed over
MOST_FAILURES, MOST_HANGS = 300, 8
MOST_NOTES = 20


class Inquiry:
    def __init__(self, examiner: Examiner, keep_going: bool, seconds: float | None) -> None:
        self.examiner, self.keep_going = examiner, keep_going
        self.causes = Causes(examiner.evidence, self._shrink)
        self.cases = self.asked_cases = self.unexamined = 0
        self.verbs, self.rules, self.counts = Counter[str](), Counter[str](), Counter[str]()
        self.mended: list[Finding] = []
        self.unchecked: list[Finding] = []  # accepted, but a single request cannot show them
        self._deadline = time.monotonic() + (seconds or math.inf)
        self._notes: list[str] = []
        self._strays: list[Symptom] = []  # failures that were met while shrinking
        self._stale, self._failures = Counter[str](), Counter[str]()
        self._answered: set[str] = set()
        self._dropped: dict[str, tuple[int, Request]] = {}
        self.has_news = False

    @property
    def is_settled(self) -> bool:
        is_late = bool(self.verbs) and time.monotonic() > self._deadline
        return is_late or self._is_too_broken or (self.has_news and not self.keep_going)

    @property
    def _is_too_broken(self) -> bool:
        return self._failures["all"] >= MOST_FAILURES or self._failures["hang"] >= MOST_HANGS

    @property
    def notes(self) -> tuple[str, ...]:
        dropped = (
            f"the engine answered some requests of the form '{form}', but said unsupported to "
            f"{count} later ones, such as: {first}"
            for form, (count, first) in self._dropped.items()
        )
        more = [f"and {len(self._notes) - MOST_NOTES} more"] * (len(self._notes) > MOST_NOTES)
        broken = ["the search stopped, since the engine broke so often"] * self._is_too_broken
        return (
            *dict.fromkeys(self.examiner.notes),
            *self._notes[:MOST_NOTES],
            *more,
            *dropped,
            *broken,
        )

    def accept(self, findings: Iterable[Finding], rules: dc.Rules) -> None:
        for finding in findings:
            try:
                symptoms = still_there(self.examiner, finding, rules)
            except Unanswered:
                self._notes.append(f"an accepted finding could not be asked: {finding.request}")
                continue
            except EngineFailed as error:
                self.take([self.examiner.failure(error)])
                continue
            if not symptoms:
                (self.mended if finding.reproducible else self.unchecked).append(finding)
            for symptom in symptoms:
                self.causes.add(Witness(symptom, 0, finding, is_shrunk=True))

    def examine(self, case: Case) -> None:
        self._notes += [each for each in case.notes if each not in self._notes][
            : 1000 - len(self._notes)
        ]
        self.asked_cases += 1
        self.counts.update(case.counts)
        answered: set[str] = set()
        for request, expected in case.answers:
            if self.is_settled:
                break
            with suppress(Unanswered):
                symptoms = self._symptoms(request, expected)
                if not answered:
                    self.cases += 1
                    self.rules.update(case.rules)
                self.verbs.update({request.verb} - answered)
                answered.add(request.verb)
                self.counts.update(["asked"] * (request in case.stated))
                self.take(symptoms)
        if self.asked_cases % REVIEW_EVERY == 0:
            self.review()

    def _symptoms(self, request: Request, expected: str) -> list[Symptom]:
        examiner, form = self.examiner, request.form
        try:
            found = examiner.difference(request, expected)
            self._answered.add(form)
            if found and request.is_costly:
                self._stale[form] += 1
                if self._stale[form] > PATIENCE and self._stale[form] % 4:
                    self.unexamined += 1
                    return []
            return examiner.taken_apart(found) if found else []
        except EngineFailed as error:
            return [examiner.failure(error)]
        except Unanswered:
            if form in self._answered and may_ask(examiner.ignore, request):
                count, first = self._dropped.get(form, (0, request))
                self._dropped[form] = count + 1, first
            raise

    def take(self, symptoms: list[Symptom]) -> None:
        while symptoms and not (self.has_news and not self.keep_going and not self._strays):
            symptom = symptoms.pop(0)
            if symptom.kind[0] == "failure":
                self._failures.update(["all", *["hang"] * _is_hang(symptom)])
            self.unexamined += not self.causes.add(Witness(symptom, 1 << self.cases))
            self._look_for_news()
            if self._strays:
                symptoms = [self._strays.pop(), *symptoms[: None if self.keep_going else 0]]
                self._strays.clear()
                self.has_news = False

    def review(self, *, afresh: bool = False) -> None:
        self.causes.review(afresh=afresh)
        self._look_for_news()

    def _look_for_news(self) -> None:
        """What is like an accepted finding is left open until all the evidence is in."""
        causes = self.causes.distinct()
        tolerated = {cause.symptom.kind for cause in causes if cause.accepted}
        self.has_news = any(cause.symptom.kind not in tolerated for cause in causes)

    def _shrink(self, witness: Witness, is_new: Callable[[Symptom], bool]) -> None:
        examiner, is_failure = self.examiner, witness.symptom.kind[0] == "failure"

        def ask(request: Request) -> list[Symptom]:
            try:
                symptoms = examiner.symptoms(request)
            except Unanswered:
                return []
            if not is_failure:
                self._strays += [each for each in symptoms if each.kind[0] == "failure"]
            return symptoms

        self._stale.clear()
        original, deadline = witness.symptom, time.monotonic() + SHRINK_SECONDS
        examiner.evidence.is_precious = True
        with examiner.engine.impatient() if _is_hang(original) else nullcontext():
            if is_failure and original.kind not in [each.kind for each in ask(original.request)]:
                # It takes earlier requests too, so this one says nothing about the cause.
                witness.symptom = replace(original, suspects=(frozenset(),))
                return
            for witness.symptom, witness.known in shrinks(ask, original, is_new, deadline):
                pass
        examiner.evidence.is_precious = False
        witness.is_minimal = time.monotonic() < deadline
        if _is_hang(original):  # say how long the full wait was
            told = replace(witness.symptom.difference, expected=original.difference.expected)
            witness.symptom = replace(witness.symptom, difference=told)


def _is_hang(symptom: Symptom) -> bool:
    return symptom.kind[0] == "failure" and "no reply within" in symptom.kind[1]
