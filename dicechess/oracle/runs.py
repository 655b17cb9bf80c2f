"""A run of `diff` that plans its own cases: it searches, or it records."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from itertools import islice, takewhile
from math import inf

from toolz import concat, peek

import dicechess as dc
from dicechess.model.rule_names import Rule
from dicechess.oracle.baseline import Entry, digest_of
from dicechess.oracle.cases.epd import Note
from dicechess.oracle.cases.files import read_positions
from dicechess.oracle.cases.ignoring import Scope, ignored
from dicechess.oracle.cases.making import MOST_LINES, MOST_SECONDS, make_cases, sources
from dicechess.oracle.cases.plan import Case, Given, Plan, Question, Source
from dicechess.oracle.cases.published import known_answer
from dicechess.oracle.cases.suites import given_request
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.inquiry import Inquiry
from dicechess.oracle.diagnosis.naming import rule_behind
from dicechess.oracle.diagnosis.probing import learn_verbs
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED, Unanswered
from dicechess.oracle.options import Options
from dicechess.oracle.pace import Pace
from dicechess.oracle.report import UNCHECKED, Report
from dicechess.oracle.rerun import replay_command
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.system.failures import EngineFailed, FailureKind

DEFAULT_CASES = 500
LEAST_SECONDS = 0.5  # for the rules to check a file's count, once their time is used up
TOO_SLOW = "too big for the engine's speed and --timeout"


class Search:
    def __init__(self, options: Options, examiner: Examiner | None = None) -> None:
        scope = Scope(ignored(options.ignore), options.max_clock, options.any_position)
        self._options = options
        self.examiner = examiner or Examiner(options.connect(), scope, options.require)
        self.rules, self._own = _own_cases(options, self.examiner.note)
        self._pace = Pace(self.examiner, options.timeout, is_wanted=bool(self._own))
        self._deadline = time.monotonic() + (options.seconds or inf)
        self._inquiry = Inquiry(self.examiner, options.keep_going, self._deadline)
        self.entries: list[Entry] = []  # while recording, answers are noted and not looked into
        self._asked_cases = self._answered_cases = 0
        self._verbs = Counter[str]()
        self._rules = Counter[str]()
        self._counts = Counter[str]()
        self._has_skipped = False  # a request that was too big
        self._checking_time: float = MOST_SECONDS
        self._refused: dict[Hashable, list[Request]] = {}

    def run(self) -> None:
        options = self._options
        examiner = self.examiner
        own = self._own
        probed = learn_verbs(examiner, self.rules)
        self._inquiry.take(probed.troubles)
        if options.request:
            examiner.restart()  # so that it has heard nothing else
        scope = examiner.scope._replace(any_position=bool(own) or options.any_position)
        plan = Plan(self.rules, options.seed, examiner.verbs, scope, has_crowds=not own)
        given = own or sources(self.rules, options.corners, options.any_position)
        count = options.cases or (None if options.seconds or own else DEFAULT_CASES)
        with closing(make_cases(islice(given, count), plan, options.jobs)) as stream:
            while not self._is_done() and (case := next(stream, None)):
                self._examine(case)
                left = self._deadline - time.monotonic()
                done = options.seconds - left if options.seconds else self._asked_cases
                options.on_progress(done, options.seconds or count)
        for request, (reply, found) in probed.replies.items():  # last, since a case tells more
            if not (self._inquiry.has_news and self._is_done()):
                self._inquiry.take(self._of_a_reply(0, request, reply, found))
        for form in filter(examiner.answered.__contains__, self._refused):  # it has answered since
            self._inquiry.take(examiner.troubles(self._refused[form][0]))
        self._inquiry.look_afresh()
        if not (self._verbs or self._inquiry.has_news):
            if self._has_skipped:
                raise dc.DiceChessError(f"nothing could be tested: each count is {TOO_SLOW}")
            if examiner.notes or scope.ignore or scope.max_clock:
                why = next(iter(examiner.notes), "all that the engine supports is left out")
                raise dc.DiceChessError(f"nothing could be tested: {why}")
            why = "supports none of the requests, so nothing could be tested"
            raise EngineFailed(why, FailureKind.NO_SUPPORT)

    def _is_done(self) -> bool:
        return self._inquiry.is_settled or (bool(self._verbs) and self._inquiry.is_late)

    def _examine(self, case: Case) -> None:
        self.examiner.note(*case.notes)
        self._asked_cases += 1
        self._counts.update(case.counts)
        verbs = set[str]()
        rules = set[str]()
        unasked = dict.fromkeys(case.stated, True)
        for question in takewhile(lambda _: not self._is_done(), case.questions):
            request = question.request
            self.examiner.answered |= {request.form} if case.is_pinned else set()
            try:
                troubles = self._troubles(question)
            except TimeoutError:
                self._has_skipped = True
                self._counts.update([TOO_SLOW] if unasked.pop(request, False) else [])
                continue
            except Unanswered:
                self._refused.setdefault(request.form, []).append(request)
                continue
            self._answered_cases += 0 if verbs else 1
            self._verbs.update({request.verb} - verbs)
            self._rules.update(question.rules - rules)
            verbs = verbs | {request.verb}
            rules = rules | question.rules
            self._counts.update(["asked"] if unasked.pop(request, False) else [])
            self._inquiry.take(troubles, self._asked_cases)

    def _troubles(self, question: Question) -> Sequence[Trouble]:
        examiner = self.examiner
        request, answer, _, size = question
        examiner.start_from(request)
        try:
            found = examiner.judged(request, reply := self._pace.ask(request, size), answer)
            if size > MOST_LINES and self._own and not known_answer(request):
                found = examiner.judged(request, reply, self._recounted(request, answer, found))
        except EngineFailed as error:
            return [examiner.breakdown(error)]
        return self._of_a_reply(self._asked_cases, request, reply, found)

    def _recounted(self, request: Request, stated: str, found: Difference | None) -> str:
        """A file's big count, by the rules. Those that the engine agrees with share their time."""
        began = time.monotonic()
        seconds = MOST_SECONDS if found else max(self._checking_time, LEAST_SECONDS)
        try:
            right = request.answer_within(seconds)
        except TimeoutError:
            self._counts[UNCHECKED] += 1
            right = stated
            if found:
                self.examiner.note(
                    f"the rules take too long for '{request}', so the file is the judge"
                )
        self._checking_time -= time.monotonic() - began
        if right != stated:
            self.examiner.note(f"the file's answer to '{request}' is not that of these rules")
        return right

    def _of_a_reply(
        self, case: int, request: Request, reply: str, found: Difference | None
    ) -> Sequence[Trouble]:
        examiner = self.examiner
        if self._options.record and not reply.startswith(UNSUPPORTED):
            wrong = str(rule_behind(next(symptoms_of(found)))) if found else None
            digest = digest_of(request, reply, examiner.ignore)
            self.entries.append(Entry(case, request, digest, wrong))
            return []
        if not found:
            return []
        try:
            return examiner.taken_apart(found)
        except EngineFailed as error:
            return [examiner.breakdown(error)]
        except KeyboardInterrupt:
            self._inquiry.keep(next(symptoms_of(found)))
            raise

    def _replay(self, requests: Sequence[Request]) -> str:
        names = ("seed", "corners", "positions", "keep_going")
        whole = {name: vars(self._options)[name] for name in names} | {"cases": self._asked_cases}
        return replay_command(self._options, self.examiner, self.rules, requests, whole)

    def report(self) -> Report:
        for alike in self._refused.values():
            self.examiner.note(f"not judged, as unsupported: {len(alike)} requests like {alike[0]}")
        return Report(
            self._options.seed,
            self._answered_cases,
            tuple((verb, self._verbs[verb]) for verb in VERBS),
            tuple((str(rule), self._rules[rule]) for rule in Rule if rule is not Rule.NO_SUCH_ROLL),
            tuple(self._inquiry.findings(self._replay)),
            failures=tuple(each.failure for each in self.examiner.breakdowns.values()),
            counts=tuple(self._counts.items()),
            refused=tuple(Counter(each.verb for each in concat(self._refused.values())).items()),
            unexamined_requests=tuple(self.examiner.unexamined),
        )


def _own_cases(options: Options, note: Note) -> tuple[dc.Rules, Iterator[Source] | None]:
    """The user's own, if there are any; and the rule set, which a suite may decide."""
    if options.positions:
        first, from_file = peek(read_positions(options.positions, options.choice(), note))
        return first.board.rules, _up_to_a_bad_line(from_file)
    rules = options.choice().in_force()
    named = [given_request(line, "--request", rules) for line in options.requests]
    return rules, iter(named) if named else None


def _up_to_a_bad_line(given: Iterator[Given]) -> Iterator[Source]:
    """The error takes its place in the order, however far ahead the file is read."""
    try:
        yield from given
    except dc.ParseError as error:
        yield error
