"""A run of `diff` that asks a baseline's requests again. Only a changed answer meets the rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from toolz import groupby

import dicechess as dc
from dicechess.oracle.baseline import Baseline, Entry, digest_of
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.findings import finding_of
from dicechess.oracle.diagnosis.inquiry import Replay
from dicechess.oracle.diagnosis.naming import group_of
from dicechess.oracle.diagnosis.symptoms import Symptom, Trouble, symptoms_of
from dicechess.oracle.report import Finding, Report
from dicechess.oracle.runs import OnProgress
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.request import Difference

MOST_TOLD_APART = 100  # of the changed answers, the smallest
Change = tuple[str | None, Difference]  # what the recorded answer was, and how today's is wrong


class Gate:
    def __init__(self, examiner: Examiner, baseline: Baseline, keep_going: bool) -> None:
        self._examiner, self._baseline, self._keep_going = examiner, baseline, keep_going
        self.entries: list[Entry] = []  # as they are today
        self._worse: list[Change] = []
        self._mended: list[Entry] = []

    def run(self, learn_verbs: Callable[[], Sequence[Trouble]], on_progress: OnProgress) -> None:
        examiner = self._examiner
        # The same first requests as when recording, since an engine may keep state.
        refusals = (each for each in learn_verbs() if isinstance(each, Symptom))
        self._worse += [(None, each.difference) for each in refusals]
        examiner.required = frozenset(VERBS)  # what it answered once, it must answer
        for done, entry in enumerate(self._baseline.entries):
            on_progress(done, len(self._baseline.entries))
            reply = examiner.ask(entry.request)
            digest = digest_of(entry.request, reply, examiner.ignore)
            if digest != entry.digest:
                if found := examiner.judged(entry.request, reply, entry.request.answer()):
                    self._worse.append(("wrong" if entry.wrong else "right", found))
                else:
                    self._mended += [entry] if entry.wrong else []
                    entry = entry._replace(digest=digest, wrong=None)
            self.entries.append(entry)

    def report(self, replay: Replay) -> Report:
        """Nothing is shrunk, since a smaller request may show an old fault in place of the new."""
        worse = sorted(self._worse, key=_urgency)
        symptoms = [(was, next(symptoms_of(each))) for was, each in worse[:MOST_TOLD_APART]]
        groups = groupby(lambda each: (each[0], group_of(each[1])), symptoms).values()
        findings = [
            replace(finding_of(symptom, replay(str(symptom.request))), seen=len(group), was=was)
            for group in islice(groups, None if self._keep_going else 1)
            for was, symptom in group[:1]
        ]
        told = {each.request for each in findings}
        others = sorted({str(each.request) for _, each in worse} - told)
        asked = {(entry.case, entry.request.verb) for entry in self.entries}
        return Report(
            self._baseline.seed,
            len({case for case, _ in asked}),
            tuple((verb, sum(verb == each for _, each in asked)) for verb in VERBS),
            (),
            tuple(findings),
            None,
            (),
            mended=tuple(_as_mended(entry, replay) for entry in self._mended),
            unexamined=len(others),
            unexamined_requests=tuple(others),
        )


def _urgency(change: Change) -> tuple[bool, bool, int]:
    """First what was right, and of that what is easiest to read."""
    was, request = change[0], change[1].request
    size = len(dc.pieces(request.board)) + 2 * len(request.board.dice)
    return was == "wrong", request.is_costly, size


def _as_mended(entry: Entry, replay: Replay) -> Finding:
    board, asked, right = entry.request.board, str(entry.request), entry.request.answer()
    told = dc.dfen(board), str(entry.wrong), "The engine was wrong here, and is right now."
    return Finding(
        *told, asked, right, right, (), (), None, (), None, True, replay(asked), str(board)
    )
