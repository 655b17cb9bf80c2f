"""A run of `diff` that asks a baseline's requests again. Only a changed answer meets the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from toolz import groupby

import dicechess as dc
from dicechess.notation.arguments import as_choice
from dicechess.oracle.baseline import Entry, digest_of, read_baseline
from dicechess.oracle.cases.ignoring import Scope, ignored
from dicechess.oracle.cases.published import known_answer
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.findings import finding_of
from dicechess.oracle.diagnosis.history import needed_before
from dicechess.oracle.diagnosis.naming import group_of
from dicechess.oracle.diagnosis.probing import learn_verbs
from dicechess.oracle.diagnosis.symptoms import Symptom, symptoms_of
from dicechess.oracle.options import Options
from dicechess.oracle.report import Finding, Report
from dicechess.oracle.rerun import replay_command
from dicechess.oracle.runs import Search
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.system.reading import PathName

CHOOSE_CASES = ("cases", "seconds", "positions", "max_clock", "any_position")
MENDED = "The engine was wrong here, and is right now."
MOST_TOLD_APART = 100  # of the changed answers, the smallest
Change = tuple[str | None, Difference]  # what the recorded answer was, and how today's is wrong


class Gate:
    def __init__(self, options: Options, path: PathName) -> None:
        self._options = options
        self._baseline = read_baseline(path, as_choice(options.rules))
        self._adds = bool(options.record and (options.positions or options.request))
        self._refusals: tuple[Finding, ...] = ()  # of requests that were to be added
        ignores_more = ignored(options.ignore) - self._baseline.ignore
        if ignores_more or (options.request and not self._adds):
            why = "a baseline asks all its own requests: to change them, record another"
            raise dc.DiceChessError(why)
        self.rules = options.choice(self._baseline.rules).in_force()
        self.examiner = Examiner(options.connect(), Scope(self._baseline.ignore), options.require)
        if any(map(vars(options).get, CHOOSE_CASES)) and not self._adds:
            self.examiner.note("the baseline decides what is asked, whatever the other flags say")
        self.entries: list[Entry] = []  # as they are today
        self._worse: list[Change] = []
        self._mended: list[Finding] = []
        self._before: dict[Request, tuple[Request, ...] | None] = {}

    def _replay(self, requests: Sequence[Request]) -> str:
        whole = {"baseline": str(self._options.baseline)}
        return replay_command(self._options, self.examiner, self.rules, requests, whole)

    def run(self) -> None:
        examiner = self.examiner
        # The same first requests as when recording, since an engine may keep state.
        troubles, probed = learn_verbs(examiner, self.rules)
        refusals = (each for each in troubles if isinstance(each, Symptom))
        self._worse += [(None, each.difference) for each in refusals]
        examiner.answered |= {entry.request.form for entry in self._baseline.entries}
        for done, entry in enumerate(self._baseline.entries):
            self._options.on_progress(done, len(self._baseline.entries))
            reply = examiner.ask(entry.request)
            if entry.case == 0 and entry.request in probed:  # it was recorded as an opening probe
                reply = probed[entry.request][0]
            digest = digest_of(entry.request, reply, examiner.ignore)
            if digest != entry.digest:
                if found := examiner.judged(entry.request, reply, _answer(entry.request)):
                    self._worse.append(("wrong" if entry.wrong else "right", found))
                else:
                    self._mended += [self._as_mended(entry)] if entry.wrong else []
                    entry = entry._replace(digest=digest, wrong=None)
            self.entries.append(entry)
        for _, each, _ in self._told():
            self._before[each.request] = needed_before(examiner, each.difference)
        if self._adds and not self._worse:
            self._add_cases()

    def _add_cases(self) -> None:
        """Add those requests of the user's that the baseline lacks."""
        (search := Search(replace(self._options, rules=self.rules), self.examiner)).run()
        self._refusals = search.report().findings
        known = {entry.request for entry in self.entries}
        last = max(entry.case for entry in self.entries)
        new = (each for each in search.entries if each.case and each.request not in known)
        self.entries += [each._replace(case=last + each.case) for each in new]

    def _told(self) -> Iterator[tuple[str | None, Symptom, int]]:
        """The changed answers to report.

        Nothing is shrunk, since a smaller request may show an old fault in place of the new.
        """
        worse = sorted(self._worse, key=_urgency)[:MOST_TOLD_APART]
        symptoms = [(was, next(symptoms_of(each))) for was, each in worse]
        groups = groupby(lambda each: (each[0], group_of(each[1])), symptoms).values()
        for (was, symptom), *others in islice(groups, None if self._options.keep_going else 1):
            yield was, symptom, 1 + len(others)

    def _as_mended(self, entry: Entry) -> Finding:
        request = entry.request
        right = _answer(request)
        told = dc.dfen(request.board), str(entry.wrong), MENDED, str(request), right, right
        return Finding(*told, self._replay([request]), str(request.board))

    def report(self) -> Report:
        findings = [
            finding_of(each, self._before.get(each.request), self._replay, seen=seen, was=was)
            for was, each, seen in self._told()
        ]
        told = {each.request for each in findings}
        others = sorted({str(each.request) for _, each in self._worse} - told)
        asked = {(entry.case, entry.request.verb) for entry in self.entries if entry.case}
        return Report(
            self._baseline.seed,
            len({case for case, _ in asked}),
            tuple((verb, sum(verb == each for _, each in asked)) for verb in VERBS),
            (),
            (*findings, *self._refusals),
            failures=tuple(
                each.failure for each in self.examiner.breakdowns.values() if self._adds
            ),
            mended=tuple(self._mended),
            unexamined_requests=tuple(others),
        )


def _answer(request: Request) -> str:
    return known_answer(request) or request.answer()


def _urgency(change: Change) -> tuple[bool, bool, int]:
    """First what was right, and of that what is easiest to read."""
    was = change[0]
    request = change[1].request
    size = len(dc.pieces(request.board)) + 2 * len(request.board.dice)
    return was == "wrong", request.is_costly, size
