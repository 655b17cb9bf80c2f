"""`diff`: ask an engine about case after case, and turn each disagreement into a finding."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from os import PathLike

from toolz import peek

import dicechess as dc
from dicechess.facade.arguments import as_rules
from dicechess.oracle.cases import Given, make_cases, sources
from dicechess.oracle.comparing import Examiner, ignored
from dicechess.oracle.engines import DEFAULT_TIMEOUT, EngineLike, connect
from dicechess.oracle.inquiry import Inquiry
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.questions import probes
from dicechess.oracle.report import Failure, Report
from dicechess.oracle.rerun import replay_command
from dicechess.oracle.suites import given_request, read_positions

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
) -> Report:
    """Test an engine: a command, a dict of functions by verb, or a function from line to line.

    >>> report = diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    >>> report.passed, report.findings[0].rule
    (False, 'max-dice')
    """
    _check_positive(cases=cases, seconds=seconds, jobs=jobs, timeout=timeout)
    examiner = Examiner(connect(engine, protocol, timeout), ignored(ignore))
    rule_set, given = _what_to_ask(protocol, rules, positions, request, corners)
    if not (cases or seconds or positions or request):
        cases = DEFAULT_CASES
    inquiry = Inquiry(examiner, keep_going, seconds)
    failure, started = None, time.monotonic()
    try:
        verbs = _supported_verbs(examiner, rule_set)
        with closing(make_cases(given, rule_set, seed, verbs, cases, jobs)) as stream:
            for case in stream:
                inquiry.examine(case)
                elapsed = time.monotonic() - started
                on_progress(*((elapsed, seconds) if seconds else (inquiry.cases, cases)))
                if inquiry.is_settled:
                    break
        inquiry.conclude()
    except EngineFailed as error:
        failure = Failure(str(error), examiner.last and str(examiner.last), examiner.engine.close())
    finally:
        examiner.engine.close()

    def replay(asked: str | None) -> str:
        """Just that request; or, if it does not fail alone, the whole run up to it."""
        whole_run = {
            "seed": seed,
            "cases": inquiry.cases,
            "positions": positions,
            "corners": corners,
        }
        options = {"protocol": protocol, "rules": rule_set, "ignore": examiner.ignore}
        which = {"request": asked} if asked else whole_run
        return replay_command(examiner.engine, {**options, "timeout": timeout, **which})

    return inquiry.report(seed, failure, replay)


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
) -> tuple[dc.Rules, Iterator[Given | None]]:
    """Where no rule set is named, the protocol or a suite decides it."""
    named = as_rules(rules) if rules else None if protocol == "lines" else dc.CHESS
    if protocol != "lines" and named != dc.CHESS:
        raise dc.DiceChessError(f"the {protocol} protocol has no dice: use the rule set chess")
    if positions and request:
        raise dc.DiceChessError("give a file of positions or one request, not both")
    if positions:
        first, from_file = peek(read_positions(positions, named))
        return first.board.rules, from_file
    rule_set = named or dc.DICE
    given = iter([given_request(request, rule_set)]) if request else sources(rule_set, corners)
    return rule_set, given


def _supported_verbs(examiner: Examiner, rules: dc.Rules) -> frozenset[str]:
    """Found once, so that no time goes into answers that the engine would never be held to."""
    verbs = frozenset(request.verb for request in probes(rules) if examiner.reply(request))
    if not verbs:
        raise EngineFailed("supports none of the verbs, so nothing could be tested")
    return verbs
