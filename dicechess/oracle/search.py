"""`diff`: ask an engine about case after case, and turn each disagreement into a finding."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike

from toolz import peek

import dicechess as dc
from dicechess.facade.arguments import as_rules
from dicechess.oracle.accepting import Accept, accepted_findings
from dicechess.oracle.cases import Case, Given, Plan, make_cases, sources
from dicechess.oracle.engines import DEFAULT_TIMEOUT, Engine, EngineLike, LinesEngine, PythonEngine
from dicechess.oracle.examiner import Examiner
from dicechess.oracle.ignoring import ignored
from dicechess.oracle.inquiry import Inquiry
from dicechess.oracle.positionfiles import read_positions
from dicechess.oracle.process import EngineFailed, command_words
from dicechess.oracle.report import Failure, Report
from dicechess.oracle.rerun import replay_command
from dicechess.oracle.suites import given_request
from dicechess.oracle.uci import PERFT_COMMAND, PerftreeEngine, UciEngine
from dicechess.oracle.verdict import report_of
from dicechess.parallel.executors import process_pool

PROTOCOLS = ("lines", "uci", "perftree")
DEFAULT_CASES = 500


def diff(
    engine: EngineLike,
    *,
    protocol: str = "lines",
    rules: dc.Rules | str | None = None,
    seed: int = 0,
    cases: int | None = None,
    seconds: float | None = None,
    positions: str | PathLike[str] | None = None,
    request: str | None = None,
    corners: bool = True,
    ignore: Iterable[str] = (),
    jobs: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
    keep_going: bool = False,
    on_progress: Callable[[float, float | None], object] = lambda done, total: None,
    accept: Accept | None = None,
    perft_command: str = PERFT_COMMAND,
) -> Report:
    """Test an engine: a command, a dict of functions by verb, or a function from line to line.

    >>> report = diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    >>> report.passed, report.findings[0].rule
    (False, 'max-dice')
    """
    _check_positive(cases=cases, seconds=seconds, jobs=jobs, timeout=timeout)
    examiner = Examiner(_connect(engine, protocol, timeout, perft_command), ignored(ignore))
    rule_set, given = _what_to_ask(
        protocol, rules, positions, request, corners, examiner.notes.append
    )
    accepted = accepted_findings(accept)
    if not (cases or seconds or positions or request):
        cases = DEFAULT_CASES
    inquiry, started = Inquiry(examiner, keep_going, seconds), time.monotonic()

    def progress() -> None:
        elapsed = time.monotonic() - started
        on_progress(*((elapsed, seconds) if seconds else (inquiry.asked_cases, cases)))

    def replay(asked: str | None) -> str:
        """Just that request; or, if it does not fail alone, the whole run up to it."""
        whole_run = {
            "seed": seed,
            "cases": inquiry.asked_cases,
            "positions": positions,
            "corners": corners,
        }
        options = {"protocol": protocol, "rules": rule_set, "ignore": examiner.ignore}
        how = {"timeout": timeout, "perft_command": perft_command}
        which = {"request": asked} if asked else whole_run
        return replay_command(examiner.engine, {**options, **how, **which})

    try:
        with process_pool(jobs) as pool:  # before the engine, whose threads a fork must not meet
            inquiry.take(examiner.learn_verbs(rule_set, request and request.split()[0].lower()))
            inquiry.accept(accepted, rule_set)
            plan = Plan(rule_set, seed, examiner.verbs, examiner.ignore)
            _search(inquiry, make_cases(given, plan, cases, pool, jobs), progress)
        return report_of(inquiry, seed, replay, None, False)
    except EngineFailed as error:
        fatal = Failure(str(error), str(examiner.last), examiner.engine.close())
        return report_of(inquiry, seed, replay, fatal, False)
    except KeyboardInterrupt:
        return report_of(inquiry, seed, replay, None, True)
    except dc.DiceChessError as error:
        if all(cause.accepted for cause in inquiry.causes.distinct()):
            raise
        report = report_of(inquiry, seed, replay, None, False)
        return replace(report, interrupted=True, notes=(*report.notes, f"stopped at {error}"))
    finally:
        examiner.engine.close()


def _search(inquiry: Inquiry, stream: Iterator[Case], progress: Callable[[], None]) -> None:
    while not inquiry.is_settled and (case := next(stream, None)):
        if case.error:
            raise case.error
        inquiry.examine(case)
        progress()
    inquiry.review(afresh=True)
    if not (inquiry.verbs or inquiry.has_news):
        if inquiry.notes:
            raise dc.DiceChessError(f"nothing could be tested: {inquiry.notes[0]}")
        raise EngineFailed("supports none of the requests, so nothing could be tested")


def _connect(engine: EngineLike, protocol: str, timeout: float, perft_command: str) -> Engine:
    if protocol not in PROTOCOLS:
        raise dc.ParseError("protocol", f"{protocol!a} is not one of {', '.join(PROTOCOLS)}")
    if protocol != "uci" and perft_command != PERFT_COMMAND:
        raise dc.ParseError("perft command", "it goes only with the protocol uci")
    if isinstance(engine, Mapping) or callable(engine):
        return PythonEngine(engine)
    if not isinstance(engine, Sequence):
        raise dc.ParseError("engine", "give a command, a function, or a dict of them by verb")
    if protocol == "uci":
        return UciEngine(command_words(engine), timeout, perft_command)
    return (LinesEngine if protocol == "lines" else PerftreeEngine)(command_words(engine), timeout)


def _check_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not (isinstance(number, int | float) and 0 < number < math.inf):
            raise dc.ParseError(name, f"{number!r} is not a number above 0")


def _what_to_ask(
    protocol: str,
    rules: dc.Rules | str | None,
    positions: str | PathLike[str] | None,
    request: str | None,
    corners: bool,
    note: Callable[[str], object],
) -> tuple[dc.Rules, Iterator[Given | None]]:
    """Where no rule set is named, the protocol or a suite decides it."""
    named = as_rules(rules) if rules else None if protocol == "lines" else dc.CHESS
    if protocol != "lines" and named not in (dc.CHESS, dc.CHESS960):
        raise dc.DiceChessError(
            f"the {protocol} protocol has no dice: use the rule set chess or chess960"
        )
    if positions and request:
        raise dc.DiceChessError("give a file of positions or one request, not both")
    if positions:
        first, from_file = peek(read_positions(positions, named, note))
        return first.board.rules, _up_to_a_bad_line(from_file)
    rule_set = named or dc.DICE
    given = iter([given_request(request, rule_set)]) if request else sources(rule_set, corners)
    return rule_set, given


def _up_to_a_bad_line(given: Iterator[Given]) -> Iterator[Given]:
    """The error takes its place in the order, however far ahead the file is read."""
    try:
        yield from given
    except dc.ParseError as error:
        yield Given(dc.START, error=error)
