"""What is done about each wrong answer: it is shrunk, or a finding accounts for it already."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from toolz import unique

import dicechess as dc
from dicechess.oracle.diagnosis.accepting import still_there
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.explaining import explaining_rule_set
from dicechess.oracle.diagnosis.findings import finding_of
from dicechess.oracle.diagnosis.naming import group_of, is_of_one_piece, rule_behind
from dicechess.oracle.diagnosis.shrinking import is_one_sided, shrinks
from dicechess.oracle.diagnosis.symptoms import Breakdown, Symptom, Trouble, Way
from dicechess.oracle.report import Failure, Finding, Report
from dicechess.oracle.verbs import Request
from dicechess.parallel.failures import EngineFailed, Mishap

Replay = Callable[[str | None], str]  # the command that asks a request, or else repeats the run
SHRINK_SECONDS = 8.0
LOOKED_INTO = (1, 2, 4, 16, 64)  # of the symptoms that look alike, those that are shrunk
MOST_BREAKDOWNS, MOST_HANGS = 300, 8


@dataclass
class Group:
    symptom: Symptom
    cases: set[int] = field(default_factory=set)
    accepted: list[Finding] = field(default_factory=list)


class Inquiry:
    def __init__(self, examiner: Examiner, keep_going: bool, deadline: float) -> None:
        self._examiner, self._keep_going, self._deadline = examiner, keep_going, deadline
        self.accepted: Sequence[Finding] = ()
        self._mended: list[Finding] = []
        self._groups: dict[Hashable, Group] = {}
        self._times_seen = Counter[Hashable]()
        self._shrank_to: dict[Hashable, Group] = {}
        self._breakdowns: dict[Hashable, Breakdown] = {}
        self._mishaps = Counter[Mishap]()

    @property
    def has_news(self) -> bool:
        return bool(self._breakdowns) or any(not group.accepted for group in self._groups.values())

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    @property
    def is_settled(self) -> bool:
        if self._mishaps.total() >= MOST_BREAKDOWNS or self._mishaps[Mishap.HANG] >= MOST_HANGS:
            self._examiner.note("the search stopped, since the engine broke so often")
            return True
        return self.has_news and not self._keep_going

    def check_the_accepted(self, rules: dc.Rules) -> None:
        for finding in self.accepted:
            try:
                symptoms = still_there(self._examiner, finding, rules)
            except Unanswered:
                self._examiner.note(f"an accepted finding could not be asked: {finding.request}")
            except EngineFailed as error:
                self.take([self._examiner.breakdown(error)])
            else:
                if finding.reproducible and not symptoms:
                    self._mended.append(finding)
                for symptom in symptoms:
                    self._group_for(symptom).accepted.append(finding)

    def take(self, troubles: Sequence[Trouble], case: int = 0) -> None:
        for trouble in unique(troubles, _look):
            if self.is_settled:
                return
            if isinstance(trouble, Breakdown):
                self._take_breakdown(trouble)
                continue
            self._times_seen[look := _look(trouble)] += 1
            if self._times_seen[look] in LOOKED_INTO and not (self.has_news and self.is_late):
                self._shrank_to[look] = self._looked_into(trouble)
            if look in self._shrank_to:
                self._shrank_to[look].cases.add(case)
            else:
                self._examiner.unexamined[str(trouble.request)] = None

    def _group_for(self, symptom: Symptom) -> Group:
        may_be_one_sided = is_of_one_piece(symptom) and symptom.direction
        has_a_side = may_be_one_sided and is_one_sided(self._examiner.troubles, symptom)
        key = group_of(symptom), symptom.direction if has_a_side else None
        return self._groups.setdefault(key, Group(symptom))

    def _looked_into(self, original: Symptom) -> Group:
        smallest, strays = original, list[Breakdown]()

        def ask(request: Request) -> Sequence[Trouble]:
            troubles = self._examiner.troubles(request)
            strays.extend(each for each in troubles if isinstance(each, Breakdown))
            return troubles

        try:
            deadline = time.monotonic() + SHRINK_SECONDS
            for smallest in shrinks(ask, self._examiner.scope, original, deadline):  # noqa: B007
                pass
        except KeyboardInterrupt:  # what was found stands, even if the run is cut short now
            self._groups.setdefault((group_of(smallest), None), Group(smallest))
            raise
        group = self._group_for(smallest)
        for stray in strays[:1]:
            self._take_breakdown(stray)
        return group

    def _take_breakdown(self, original: Breakdown) -> None:
        examiner, mishap = self._examiner, original.error.mishap
        self._mishaps[mishap] += 1
        if self._breakdowns.setdefault(original.manner, original) is not original:
            return
        with examiner.engine.impatient() if mishap is Mishap.HANG else nullcontext():
            if examiner.troubles(original.request):  # else it takes earlier requests too
                deadline = time.monotonic() + SHRINK_SECONDS
                for smaller in shrinks(examiner.troubles, examiner.scope, original, deadline):
                    # A hang is told with the full wait.
                    error = original.error if mishap is Mishap.HANG else smaller.error
                    self._breakdowns[original.manner] = replace(smaller, error=error)

    def concluded(self, report: Report, replay: Replay) -> Report:
        new = [group for group in self._groups.values() if not group.accepted]
        found = (self._finding(group, replay) for group in (new if self._keep_going else new[:1]))
        # All that a fresh engine gets right is one fault: state that is left behind.
        findings = unique(found, lambda each: each.reproducible and each)
        is_tolerated = not all(each.reproducible for each in self.accepted)
        return replace(
            report,
            findings=tuple(each for each in findings if each.reproducible or not is_tolerated),
            accepted=tuple(unique(self._still_accepted())),
            mended=tuple(self._mended),
            failures=tuple(map(failure_of, self._breakdowns.values())),
        )

    def _still_accepted(self) -> Iterator[Finding]:
        """Also those that were not asked about, so that a renewed file forgets none."""
        for finding in (each for each in self.accepted if each not in self._mended):
            groups = (group.cases for group in self._groups.values() if finding in group.accepted)
            yield replace(finding, seen=len(set[int]().union(*groups)))

    def _finding(self, group: Group, replay: Replay) -> Finding:
        symptom, reproducible = group.symptom, self._examiner.is_wrong_afresh(group.symptom.request)
        finding = finding_of(symptom, replay(str(symptom.request) if reproducible else None))
        is_whole = symptom.way is not Way.CUT_SHORT
        other_rules = explaining_rule_set(self._examiner, symptom.difference) if is_whole else None
        return replace(
            finding,
            explained_by=other_rules,
            reproducible=reproducible,
            certain=finding.certain and reproducible,
            seen=max(1, len(group.cases)),
        )


def failure_of(breakdown: Breakdown) -> Failure:
    return Failure(str(breakdown.error), str(breakdown.request), breakdown.stderr)


def _look(trouble: Trouble) -> Hashable:
    """All that can be told without shrinking. A finding accounts for what looks like its origin."""
    if isinstance(trouble, Breakdown):
        return trouble.manner
    name = rule_behind(trouble) if trouble.moves else None
    return trouble.manner, name, trouble.rare, trouble.mover, trouble.direction
