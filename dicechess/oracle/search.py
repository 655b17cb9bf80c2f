"""`diff`: ask an engine about case after case, and turn each disagreement into a finding."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from toolz import peek

import dicechess as dc
from dicechess.facade.arguments import RulesLike, as_choice
from dicechess.oracle.baseline import (
    Baseline,
    Gate,
    Recording,
    read_baseline,
    tally,
    write_baseline,
)
from dicechess.oracle.cases.files import read_positions
from dicechess.oracle.cases.ignoring import Scope, ignored
from dicechess.oracle.cases.plan import Given, Plan, make_cases, sources
from dicechess.oracle.cases.suites import given_request
from dicechess.oracle.diagnosis.accepting import Accept, accepted_findings
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.inquiry import Inquiry
from dicechess.oracle.engines.base import DEFAULT_TIMEOUT, EngineLike
from dicechess.oracle.engines.connecting import connect
from dicechess.oracle.engines.uci import PERFT_COMMAND, uci_settings
from dicechess.oracle.report import Failure, Report
from dicechess.oracle.report.rerun import replay_command
from dicechess.oracle.verbs.request import EngineFailed
from dicechess.parallel.executors import process_pool
from dicechess.text.rulesets import RuleChoice

DEFAULT_CASES = 500
Path = str | PathLike[str]


def diff(
    engine: EngineLike,
    *,
    protocol: str = "lines",
    rules: RulesLike | None = None,
    seed: int = 0,
    cases: int | None = None,
    seconds: float | None = None,
    positions: Path | None = None,
    request: str | None = None,
    corners: bool = True,
    ignore: Iterable[str] = (),
    jobs: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
    keep_going: bool = False,
    on_progress: Callable[[float, float | None], object] = lambda done, total: None,
    accept: Accept | None = None,
    perft_command: str = PERFT_COMMAND,
    record: Path | None = None,
    baseline: Path | None = None,
    max_clock: int | None = None,
    uci_option: Iterable[str] | Mapping[str, object] = (),
) -> Report:
    """Test an engine: a command, a dict of functions by verb, or a function from line to line.

    >>> report = diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    >>> report.passed, report.findings[0].rule
    (False, 'max-dice')
    """
    _check_positive(cases=cases, seconds=seconds, jobs=jobs, timeout=timeout, max_clock=max_clock)
    if accept and (record or baseline):
        raise dc.DiceChessError("a baseline needs no accepted findings: give one or the other")
    settings, named = uci_settings(uci_option), as_choice(rules)
    stored = _stored(baseline, named, ignored(ignore), request) if baseline else None
    scope = Scope(stored.ignore, None) if stored else Scope(ignored(ignore), max_clock)
    examiner = Examiner(connect(engine, protocol, timeout, perft_command, settings), scope)
    rule_set, given = _what_to_ask(
        protocol,
        named._replace(named=stored.rules) if stored else named,
        positions,
        request,
        corners,
        examiner.note,
    )
    if stored and (cases or seconds or positions or max_clock):
        examiner.note("the baseline decides what is asked, whatever the other flags say")
    accepted = accepted_findings(accept, rule_set)
    inquiry = (
        Recording(examiner, seconds) if record else Inquiry(examiner, accepted, keep_going, seconds)
    )
    gate = stored and Gate(examiner, stored, keep_going)
    count = cases or (None if seconds or positions or request else DEFAULT_CASES)

    def replay(asked: str | None) -> str:
        """Just that request; or, if it does not fail alone, the whole run up to it."""
        run = {"seed": seed, "cases": inquiry.asked_cases, "positions": positions}
        which = {"request": asked} if asked else run | {"corners": corners}
        what = {
            "protocol": protocol,
            "rules": rule_set,
            "house": named.house_file,
        } | scope._asdict()
        how = {"timeout": timeout, "perft_command": perft_command, "uci_option": settings}
        return replay_command(examiner.engine, {**what, **how, **which})

    def search() -> None:
        with process_pool(jobs) as pool:  # before the engine, whose threads a fork must not meet
            inquiry.take(examiner.learn_verbs(rule_set, request and request.split()[0].lower()))
            inquiry.check_the_accepted(rule_set)
            started, plan = time.monotonic(), Plan(rule_set, seed, examiner.verbs, scope)
            stream = make_cases(given, plan, count, pool, jobs)
            while not inquiry.is_settled and (case := next(stream, None)):
                inquiry.examine(case)
                elapsed = time.monotonic() - started
                on_progress(*((elapsed, seconds) if seconds else (inquiry.asked_cases, count)))
        if not (inquiry.verbs or inquiry.has_news):
            if examiner.notes or scope != Scope():
                why = next(iter(examiner.notes), "all that the engine supports is left out")
                raise dc.DiceChessError(f"nothing could be tested: {why}")
            raise EngineFailed("supports none of the requests, so nothing could be tested")

    def cut_short(**how: Any) -> Report:
        examiner.verbs = frozenset()  # the engine is asked nothing more
        report = (gate or inquiry).report(seed, replay)
        failures = (*report.failures, *how.pop("failures", ()))
        return replace(report, failures=failures, failure=next(iter(failures), None), **how)

    try:
        try:
            gate.run(on_progress) if gate else search()
            report = (gate or inquiry).report(seed, replay)
        except EngineFailed as error:
            report = cut_short(
                failures=[Failure(str(error), str(examiner.last), examiner.engine.close())]
            )
        except dc.DiceChessError as error:
            if not inquiry.has_news:
                raise
            examiner.note(f"stopped at {error}")
            report = cut_short(interrupted=True)
        examiner.engine.close()
    except KeyboardInterrupt:
        report = cut_short(interrupted=True)
    finally:
        examiner.engine.close()
    if record and isinstance(inquiry, Recording):
        entries = (gate or inquiry).entries
        return _recorded(report, record, Baseline(rule_set, report.seed, scope.ignore, entries))
    return report


def _recorded(report: Report, path: Path, baseline: Baseline) -> Report:
    if not report.passed:
        return replace(report, notes=(*report.notes, f"nothing was written to {path}"))
    write_baseline(path, baseline)
    return replace(report, recorded=tally(baseline.entries))


def _stored(path: Path, rules: RuleChoice, ignore: frozenset[str], request: object) -> Baseline:
    stored = read_baseline(path, rules)
    if request or not ignore <= stored.ignore:
        raise dc.DiceChessError(
            "a baseline asks all its own requests: to change them, record another"
        )
    return stored


def _check_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not (isinstance(number, int | float) and 0 < number < math.inf):
            raise dc.ParseError(name, f"{number!r} is not a number above 0")


def _what_to_ask(
    protocol: str,
    choice: RuleChoice,
    positions: Path | None,
    request: str | None,
    corners: bool,
    note: Callable[[str], object],
) -> tuple[dc.Rules, Iterator[Given | None]]:
    """Where no rule set is named, the protocol or a suite decides it."""
    if protocol != "lines" and not choice.named:
        choice = choice._replace(named=dc.CHESS)
    rule_set = choice.in_force()
    if protocol != "lines" and (rule_set.dice or not rule_set.self_check):
        why = "use the rule set chess or chess960, with any pieces"
        raise dc.DiceChessError(f"the {protocol} protocol has no dice: {why}")
    if positions and request:
        raise dc.DiceChessError("give a file of positions or one request, not both")
    if positions:
        first, from_file = peek(read_positions(positions, choice, note))
        return first.board.rules, _up_to_a_bad_line(from_file)
    given = iter([given_request(request, rule_set)]) if request else sources(rule_set, corners)
    return rule_set, given


def _up_to_a_bad_line(given: Iterator[Given]) -> Iterator[Given]:
    """The error takes its place in the order, however far ahead the file is read."""
    try:
        yield from given
    except dc.ParseError as error:
        yield Given(dc.START, error=error)
