"""A run of `diff` that plans its own cases: it searches, or it records."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

import dicechess as dc
from dicechess.oracle.baseline import Entry, digest_of
from dicechess.oracle.cases.plan import Case, Given, Plan, Question, make_cases
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.inquiry import Inquiry, Replay
from dicechess.oracle.diagnosis.naming import rule_behind
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED
from dicechess.oracle.report import Report
from dicechess.oracle.verbs import VERBS
from dicechess.parallel.executors import process_pool
from dicechess.parallel.failures import EngineFailed, Mishap
from dicechess.rules import Rule

OnProgress = Callable[[float, float | None], object]


@dataclass
class PlannedRun:
    examiner: Examiner
    inquiry: Inquiry
    plan: Plan
    given: Iterator[Given | None]
    count: int | None
    seconds: float | None
    jobs: int
    entries: list[Entry] | None  # where every answer is to be noted, and none looked into
    asked_cases: int = 0
    _answered_cases: int = 0
    _verbs: Counter[str] = field(default_factory=Counter)
    _rules: Counter[str] = field(default_factory=Counter)
    _counts: Counter[str] = field(default_factory=Counter)
    _refused: dict[str, list[str]] = field(default_factory=dict)

    def run(self, learn_verbs: Callable[[], Sequence[Trouble]], on_progress: OnProgress) -> None:
        # The pool starts before the engine, whose threads a fork must not meet.
        with process_pool(self.jobs) as pool:
            self.inquiry.take(learn_verbs())
            self.inquiry.check_the_accepted(self.plan.rules)
            started, plan = time.monotonic(), replace(self.plan, verbs=self.examiner.verbs)
            stream = make_cases(self.given, plan, self.count, pool, self.jobs)
            while not self._is_done() and (case := next(stream, None)):
                self._examine(case)
                if self.seconds:
                    on_progress(time.monotonic() - started, self.seconds)
                else:
                    on_progress(self.asked_cases, self.count)
        if not (self._verbs or self.inquiry.has_news):
            if self.examiner.notes or self.plan.scope.ignore or self.plan.scope.max_clock:
                why = next(iter(self.examiner.notes), "all that the engine supports is left out")
                raise dc.DiceChessError(f"nothing could be tested: {why}")
            why = "supports none of the requests, so nothing could be tested"
            raise EngineFailed(why, Mishap.NO_SUPPORT)

    def _is_done(self) -> bool:
        return self.inquiry.is_settled or (bool(self._verbs) and self.inquiry.is_late)

    def _examine(self, case: Case) -> None:
        if case.error:
            raise case.error
        self.examiner.note(*case.notes)
        self.asked_cases += 1
        self._counts.update(case.counts)
        verbs, rules = set[str](), set[str]()
        for question in takewhile(lambda _: not self._is_done(), case.questions):
            request = question.request
            try:
                troubles = self._troubles(question)
            except Unanswered:
                self._refused.setdefault(request.verb, []).append(str(request))
                continue
            self._answered_cases += 0 if verbs else 1
            self._verbs.update({request.verb} - verbs)
            self._rules.update(question.rules - rules)
            verbs, rules = verbs | {request.verb}, rules | question.rules
            self._counts.update(["asked"] if request in case.stated else [])
            self.inquiry.take(troubles, self.asked_cases)

    def _troubles(self, question: Question) -> Sequence[Trouble]:
        examiner, request = self.examiner, question.request
        try:
            found = examiner.judged(request, reply := examiner.ask(request), question.answer)
            if self.entries is not None and not reply.startswith(UNSUPPORTED):
                wrong = str(rule_behind(next(symptoms_of(found)))) if found else None
                digest = digest_of(request, reply, examiner.ignore)
                self.entries.append(Entry(self.asked_cases, request, digest, wrong))
                return []
            if not found:
                return []
            examiner.start_from(request)
            return examiner.taken_apart(found)
        except EngineFailed as error:
            examiner.start_from(request)
            return [examiner.breakdown(error)]

    def report(self, replay: Replay) -> Report:
        for verb, requests in self._refused.items():
            told = f"the engine said unsupported to {len(requests)} requests of '{verb}'"
            self.examiner.note(f"{told}, such as: {requests[0]}")
        tallies = Report(
            self.plan.seed,
            self._answered_cases,
            tuple((verb, self._verbs[verb]) for verb in VERBS),
            tuple((str(rule), self._rules[rule]) for rule in Rule if rule is not Rule.NO_SUCH_ROLL),
            (),
            None,
            (),
            counts=tuple(self._counts.items()),
            refused=tuple((verb, len(requests)) for verb, requests in self._refused.items()),
        )
        report = self.inquiry.concluded(tallies, replay)
        left = tuple(self.examiner.unexamined)
        return replace(report, unexamined=len(left), unexamined_requests=left)
