"""The tally of one run of `diff`, and what is done about each disagreement."""

import math
import time
from collections import Counter
from collections.abc import Callable

import dicechess as dc
from dicechess.oracle.comparing import Disagreement, Examiner, compare
from dicechess.oracle.descent import descend
from dicechess.oracle.diagnosis import diagnose, explaining_rule_set
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.protocol import VERBS
from dicechess.oracle.questions import Case
from dicechess.oracle.report import Failure, Finding, Report
from dicechess.oracle.shrinking import shrinks
from dicechess.rules import Rule

SHRINK_SECONDS = 8.0
MOST_TRIES = 3  # at disagreements that look alike, before the rest are taken for known
MOST_NOTES = 20


class Inquiry:
    def __init__(self, examiner: Examiner, keep_going: bool, seconds: float | None) -> None:
        self.examiner, self.keep_going, self.cases = examiner, keep_going, 0
        self._deadline = time.monotonic() + (seconds or math.inf)
        self._verbs: Counter[str] = Counter()
        self._rules: Counter[str] = Counter()
        self._tries: Counter[tuple[str, str]] = Counter()
        self._notes: list[str] = []
        self._found: dict[str, Disagreement] = {}  # by rule: each kind is reported once
        self._needs_history: set[str] = set()

    @property
    def is_settled(self) -> bool:
        is_late = bool(self._verbs) and time.monotonic() > self._deadline
        return is_late or (bool(self._found) and not self.keep_going)

    def examine(self, case: Case) -> None:
        self._notes = [*self._notes, *case.notes][:MOST_NOTES]
        self.cases += 0 if case.notes and not case.answers else 1
        answered: set[str] = set()
        for request, expected in case.answers:
            if self.is_settled or (reply := self.examiner.reply(request)) is None:
                continue
            found = compare(request, expected, reply, self.examiner.ignore)
            if not answered:
                self._rules.update(case.rules)
            self._verbs.update({request.verb} - answered)
            answered.add(request.verb)
            if found:
                self._look_into(found)

    def _look_into(self, found: Disagreement) -> None:
        is_count = found.request.verb in ("perft", "odds")
        likeness = (found.request.verb, "" if is_count else diagnose(found).rule)
        self._tries[likeness] += 1
        if likeness[1] in self._found or self._tries[likeness] > MOST_TRIES:
            return
        deadline = time.monotonic() + SHRINK_SECONDS
        try:
            # What is smaller may have a wrong part that the larger one hid, so go round again.
            seen = set()
            while found.request not in seen:
                seen.add(found.request)
                found = descend(self.examiner, found, deadline) if is_count else found
                for smaller in shrinks(self.examiner, found, deadline):
                    found = smaller
                found = descend(self.examiner, found, deadline)
        finally:  # what was found stands, even if the engine now fails
            self._found.setdefault(diagnose(found).rule, found)

    def conclude(self) -> None:
        """Put each finding to a fresh engine, as its replay command will."""
        if not self._verbs:
            if self._notes:
                raise dc.DiceChessError(f"nothing could be tested: {self._notes[0]}")
            raise EngineFailed("supports none of the requests, so nothing could be tested")
        for rule, found in self._found.items():
            self.examiner.engine.close()
            if not self.examiner.check(found.request):
                self._needs_history.add(rule)

    def report(
        self, seed: int, failure: Failure | None, replay: Callable[[str | None], str]
    ) -> Report:
        findings = (
            _finding(found, rule not in self._needs_history, replay)
            for rule, found in self._found.items()
        )
        verbs = tuple((verb, self._verbs[verb]) for verb in VERBS)
        rules = tuple((str(rule), self._rules[rule]) for rule in Rule)
        return Report(seed, self.cases, verbs, rules, tuple(findings), failure, tuple(self._notes))


def _finding(
    found: Disagreement, reproducible: bool, replay: Callable[[str | None], str]
) -> Finding:
    rule, sentence = diagnose(found)
    return Finding(
        dfen=dc.dfen(found.request.board),
        rule=rule,
        sentence=sentence,
        request=str(found.request),
        expected=found.expected,
        actual=found.actual,
        missing=found.missing,
        extra=found.extra,
        field=found.field,
        line=found.line,
        explained_by=explaining_rule_set(found),
        reproducible=reproducible,
        replay=replay(str(found.request) if reproducible else None),
        diagram=str(found.request.board),
    )
