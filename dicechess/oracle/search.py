"""`diff`: ask an engine about case after case, and turn each disagreement into a finding."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from toolz import peek

import dicechess as dc
from dicechess.disk.reading import PathName
from dicechess.disk.writing import check_free
from dicechess.facade.arguments import RulesLike, as_choice
from dicechess.oracle.baseline import (
    Baseline,
    Entry,
    read_baseline,
    write_baseline,
)
from dicechess.oracle.cases.files import read_positions
from dicechess.oracle.cases.ignoring import Scope, ignored
from dicechess.oracle.cases.plan import Given, Plan, sources
from dicechess.oracle.cases.suites import given_request
from dicechess.oracle.diagnosis import probing
from dicechess.oracle.diagnosis.accepting import Accept, accepted_findings
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.inquiry import Inquiry, failure_of
from dicechess.oracle.diagnosis.symptoms import Trouble
from dicechess.oracle.engines.base import DEFAULT_TIMEOUT, EngineLike
from dicechess.oracle.engines.connecting import connect
from dicechess.oracle.engines.uci import PERFT_COMMAND
from dicechess.oracle.engines.uci_options import Settings, uci_settings
from dicechess.oracle.gate import Gate
from dicechess.oracle.report import Failure, Report
from dicechess.oracle.rerun import replay_command
from dicechess.oracle.runs import PlannedRun
from dicechess.oracle.verbs import VERBS
from dicechess.parallel.failures import EngineFailed
from dicechess.plumbing.values import positive
from dicechess.text.notation import parse_names
from dicechess.text.rulesets import RuleChoice

DEFAULT_CASES = 500


def diff(
    engine: EngineLike,
    *,
    protocol: str = "lines",
    rules: RulesLike | None = None,
    seed: int = 0,
    cases: int | None = None,
    seconds: float | None = None,
    positions: PathName | None = None,
    request: str | None = None,
    corners: bool = True,
    ignore: Iterable[str] = (),
    jobs: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
    keep_going: bool = False,
    on_progress: Callable[[float, float | None], object] = lambda done, total: None,
    accept: Accept | None = None,
    perft_command: str = PERFT_COMMAND,
    record: PathName | None = None,
    baseline: PathName | None = None,
    max_clock: int | None = None,
    uci_option: Settings = (),
    require: Iterable[str] = (),
    any_position: bool = False,
    force: bool = False,
) -> Report:
    """Test an engine: a command, a dict of functions by verb, or a function from line to line.

    >>> report = diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    >>> report.passed, report.findings[0].rule
    (False, 'max-dice')
    """
    numbers = dict(cases=cases, seconds=seconds, jobs=jobs, timeout=timeout, max_clock=max_clock)  # noqa: C408
    for name, number in numbers.items():
        positive(1 if number is None else number, name)
    if accept and (record or baseline):
        raise dc.DiceChessError("a baseline needs no accepted findings: give one or the other")
    settings, choice = uci_settings(uci_option), as_choice(rules)
    required = parse_names(require, dict.fromkeys(VERBS, ()), "require")
    stored = _stored(baseline, choice, ignored(ignore), request) if baseline else None
    scope = Scope(stored.ignore) if stored else Scope(ignored(ignore), max_clock, any_position)
    if both := required & scope.ignore:
        raise dc.DiceChessError(f"{min(both)} is both required and ignored")
    if record:
        is_renewed = bool(baseline) and os.path.realpath(record) == os.path.realpath(str(baseline))
        check_free(Path(record), force=force or is_renewed)
    connected = connect(engine, protocol, timeout, perft_command, settings)
    examiner = Examiner(connected, scope, required)
    choice = _for_the_protocol(choice._replace(named=stored.rules) if stored else choice, protocol)
    rule_set, own = _own_cases(choice, positions, request, examiner.note)
    inquiry = Inquiry(examiner, keep_going, time.monotonic() + (seconds or math.inf))
    inquiry.accepted = accepted_findings(accept, rule_set)
    planned = scope._replace(any_position=bool(own) or any_position)
    plan = Plan(rule_set, seed, frozenset(), planned, has_crowds=not own)
    given = own or sources(rule_set, corners, any_position)
    count = cases or (None if seconds or own else DEFAULT_CASES)
    entries = list[Entry]() if record else None
    search = PlannedRun(examiner, inquiry, plan, given, count, seconds, jobs, entries)
    run = Gate(examiner, stored, keep_going) if stored else search
    if stored and (cases or seconds or positions or max_clock or any_position):
        examiner.note("the baseline decides what is asked, whatever the other flags say")

    def learn_verbs() -> list[Trouble]:
        return probing.learn_verbs(examiner, rule_set, (request or "").lower().split()[:1])

    def replay(asked: str | None) -> str:
        """Just that request; or, if it does not fail alone, the whole run up to it."""
        asked_so_far = search.asked_cases
        whole = {"seed": seed, "cases": asked_so_far, "positions": positions, "corners": corners}
        what = {"protocol": protocol, "rules": rule_set, "house": choice.house_file}
        how = {"timeout": timeout, "perft_command": perft_command, "uci_option": settings}
        options = {**what, **scope._asdict(), "require": required, **how}
        return replay_command(examiner.engine, options | ({"request": asked} if asked else whole))

    def finished() -> Report:
        run.run(learn_verbs, on_progress)
        return run.report(replay)

    report = _however_it_ends(finished, partial(run.report, replay), examiner, inquiry)
    if not record:
        return report
    answers = Baseline(rule_set, report.seed, scope.ignore, run.entries or [])
    return _recorded(report, record, answers)


def _however_it_ends(
    finished: Callable[[], Report],
    so_far: Callable[[], Report],
    examiner: Examiner,
    inquiry: Inquiry,
) -> Report:
    """What was found stands, even if the engine breaks, a file has a bad line or Ctrl-C comes."""
    failures, is_interrupted, report = list[Failure](), False, None
    try:
        report = finished()
        examiner.engine.close()
    except EngineFailed as error:
        failures.append(failure_of(examiner.breakdown(error)))
    except dc.DiceChessError as error:
        if not inquiry.has_news:
            raise
        examiner.note(f"stopped at {error}")
        is_interrupted = True
    except KeyboardInterrupt:
        is_interrupted = True
    finally:
        examiner.engine.close()
    examiner.verbs = frozenset()  # the engine is asked nothing more
    report = so_far() if report is None else report
    failures[:0] = report.failures
    return replace(
        report,
        notes=examiner.notes,
        failure=next(iter(failures), None),
        failures=tuple(failures),
        interrupted=is_interrupted,
    )


def _recorded(report: Report, path: PathName, baseline: Baseline) -> Report:
    if not report.passed:
        return replace(report, notes=(*report.notes, f"nothing was written to {path}"))
    write_baseline(path, baseline)
    wrong = sum(1 for entry in baseline.entries if entry.wrong)
    return replace(report, recorded=(("answers", len(baseline.entries)), ("wrong", wrong)))


def _stored(path: PathName, rules: RuleChoice, ignore: frozenset[str], request: object) -> Baseline:
    stored = read_baseline(path, rules)
    if request or not ignore <= stored.ignore:
        why = "a baseline asks all its own requests: to change them, record another"
        raise dc.DiceChessError(why)
    return stored


def _for_the_protocol(choice: RuleChoice, protocol: str) -> RuleChoice:
    if protocol == "lines":
        return choice
    rules = choice.named or dc.CHESS
    if rules.dice or not rules.self_check:
        why = "use the rule set chess or chess960, with any pieces"
        raise dc.DiceChessError(f"the {protocol} protocol has no dice: {why}")
    return choice._replace(named=rules)


def _own_cases(
    choice: RuleChoice,
    positions: PathName | None,
    request: str | None,
    note: Callable[[str], object],
) -> tuple[dc.Rules, Iterator[Given] | None]:
    """The user's own, if there are any; and the rule set, which a suite may decide."""
    if positions and request:
        raise dc.DiceChessError("give a file of positions or one request, not both")
    if positions:
        first, from_file = peek(read_positions(positions, choice, note))
        return first.board.rules, _up_to_a_bad_line(from_file)
    rules = choice.in_force()
    return rules, iter([given_request(request, rules)]) if request else None


def _up_to_a_bad_line(given: Iterator[Given]) -> Iterator[Given]:
    """The error takes its place in the order, however far ahead the file is read."""
    try:
        yield from given
    except dc.ParseError as error:
        yield Given(dc.START, error=error)
