"""What is done about each wrong answer: it is shrunk, or a finding accounts for it already."""

import time
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from toolz import unique

from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.explaining import explaining_rule_set
from dicechess.oracle.diagnosis.findings import Replay, finding_of
from dicechess.oracle.diagnosis.history import needed_before, with_fewer_pieces
from dicechess.oracle.diagnosis.naming import group_of
from dicechess.oracle.diagnosis.shrinking import shrinks
from dicechess.oracle.diagnosis.symptoms import Breakdown, Symptom, Trouble, symptoms_of
from dicechess.oracle.report import Finding
from dicechess.oracle.verbs.request import Request
from dicechess.system.failures import FailureKind

LOOKED_INTO = (1, 2, 4, 16, 64)  # of the symptoms that look alike, those that are shrunk
MOST_MOVES = 32  # of one look, as many as there are captures en passant
MOST_BREAKDOWNS = 300
MOST_HANGS = 8


@dataclass
class Group:
    symptom: Symptom
    cases: set[int] = field(default_factory=set)
    before: tuple[Request, ...] | None = ()  # until it has been looked at afresh
    explained_by: str | None = None


class Inquiry:
    def __init__(self, examiner: Examiner, keep_going: bool, deadline: float) -> None:
        self._examiner = examiner
        self._keep_going = keep_going
        self._deadline = deadline
        self._groups: dict[Hashable, Group] = {}
        self._times_seen = Counter[Hashable]()
        self._shrank_to: dict[Hashable, Group] = {}
        self._moves_tried = defaultdict[Hashable, set[object]](set)
        self._mishaps = Counter[FailureKind]()

    @property
    def has_news(self) -> bool:
        return bool(self._mishaps or self._groups)

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    @property
    def is_settled(self) -> bool:
        if (
            self._mishaps.total() >= MOST_BREAKDOWNS
            or self._mishaps[FailureKind.HANG] >= MOST_HANGS
        ):
            self._examiner.note("the search stopped, since the engine broke so often")
            return True
        return self.has_news and not self._keep_going

    def take(self, troubles: Sequence[Trouble], case: int = 0) -> None:
        for trouble in unique(troubles, lambda each: (_look(each), getattr(each, "lone_move", 0))):
            if self.is_settled:
                return
            if isinstance(trouble, Breakdown):
                self._take_breakdown(trouble)
                continue
            self._times_seen[look := _look(trouble)] += 1
            is_due = self._times_seen[look] in LOOKED_INTO or self._is_unexplained(trouble)
            if is_due and not (self.has_news and self.is_late):
                self._moves_tried[look].add(trouble.lone_move)
                self._shrank_to[look] = self._looked_into(trouble)
            if look in self._shrank_to:
                self._shrank_to[look].cases.add(case)
            else:
                self._examiner.unexamined[str(trouble.request)] = None

    def _is_unexplained(self, symptom: Symptom) -> bool:
        """Whether no finding accounts for a symptom.

        Those that look like it shrank to less, and were about other moves.
        """
        group = self._shrank_to.get(look := _look(symptom))
        tried = self._moves_tried[look]
        is_new = symptom.lone_move and symptom.lone_move not in tried and len(tried) < MOST_MOVES
        return bool(is_new and group and symptom.rare - group.symptom.rare)

    def keep(self, symptom: Symptom) -> None:
        """Keep a symptom as it is, when the run is cut short."""
        self._groups.setdefault(group_of(symptom), Group(symptom))

    def _looked_into(self, original: Symptom) -> Group:
        smallest = original
        try:
            for smallest in shrinks(self._examiner, original):  # noqa: B007
                pass
        finally:  # what was found stands, even if the run is cut short now
            same = (
                key
                for key, each in self._groups.items()
                if each.symptom.request == smallest.request
            )
            group = self._groups.setdefault(next(same, group_of(smallest)), Group(smallest))
        return group

    def _take_breakdown(self, original: Breakdown) -> None:
        examiner = self._examiner
        mishap = original.error.mishap
        self._mishaps[mishap] += 1
        if examiner.breakdowns[original.manner] is not original:
            return
        examiner.engine.is_impatient = mishap is FailureKind.HANG
        if examiner.troubles(original.request):  # else it takes earlier requests too
            for smaller in shrinks(examiner, original):
                error = (
                    original.error if mishap is FailureKind.HANG else smaller.error
                )  # the full wait
                examiner.breakdowns[original.manner] = replace(smaller, error=error)
        examiner.engine.is_impatient = False

    def look_afresh(self) -> None:
        examiner = self._examiner
        for group in self._groups.values():
            group.before = needed_before(examiner, found := group.symptom.difference)
            examiner.start_from(found.request)
            if group.before:
                found = with_fewer_pieces(examiner, group.before, found)
                group.symptom = next(symptoms_of(found))
                group.before = found.earlier
            elif group.before is not None:
                group.explained_by = explaining_rule_set(examiner, found)

    def findings(self, replay: Replay) -> Iterator[Finding]:
        for group in unique(self._groups.values(), lambda each: each.symptom.request):
            more = {"explained_by": group.explained_by, "seen": max(1, len(group.cases))}
            yield finding_of(group.symptom, group.before, replay, **more)


def _look(trouble: Trouble) -> Hashable:
    """All that can be told without shrinking. A finding accounts for what looks like its origin."""
    if isinstance(trouble, Breakdown):
        return trouble.manner
    return trouble.manner, trouble.rare, trouble.mover
