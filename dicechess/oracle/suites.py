"""Conformance suites, and the other files of positions that `diff` reads."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from toolz import concat

import dicechess as dc
from dicechess.disk.reading import (
    MAX_DOCUMENT,
    Path,
    integer,
    json_values,
    name_of,
    numbered_lines,
    open_text,
)
from dicechess.facade.arguments import MAX_DEPTH, as_rules
from dicechess.oracle.cases import Given, Plan, make_cases, sources
from dicechess.oracle.protocol import parse_request
from dicechess.oracle.verbs import VERBS, Perft
from dicechess.parallel.executors import process_pool
from dicechess.text.notation import NAMES
from dicechess.text.tidy import quoted, tidy

FORMAT, VERSION = "dicechess-suite", 1
# After the four fields of an EPD record come its operations, the first with no semicolon before it.
OPERATION = re.compile(r"^((?:\S+\s+){4,6}?)(?=(?:D\d+|bm|am|id|c\d|hmvc|fmvn)\s)")


def suite(
    *, rules: dc.Rules | str = dc.DICE, seed: int = 0, cases: int = 200, jobs: int = 1
) -> Iterator[dict[str, Any]]:
    """The cases of `diff` with their answers, one JSON object for each position.

    >>> next(suite())["checks"][0]
    {'ask': 'pseudo 7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB', 'answer': 'b2b3 b2b4 h2h3 h2h4'}
    """
    rule_set = as_rules(rules)
    if rule_set not in NAMES:
        raise dc.DiceChessError("a suite needs one of the named rule sets")
    header = {"format": FORMAT, "version": VERSION, "rules": NAMES[rule_set], "seed": seed}
    # A suite keeps to the verbs that all its readers know.
    plan = Plan(rule_set, seed, frozenset(name for name in VERBS if not VERBS[name].is_recent))
    with process_pool(jobs) as pool:
        for case in make_cases(sources(rule_set, True), plan, cases, pool, jobs):
            checks = [{"ask": str(request), "answer": right} for request, right in case.answers]
            yield header | {"dfen": dc.dfen(case.board), "checks": checks}


def read_positions(path: Path, rules: dc.Rules | None) -> Iterator[Given]:
    """The lines of a suite, a list of DFENs or an EPD file. It must have at least one."""
    is_empty = True
    with open_text(path) as text:
        for number, line in numbered_lines(text):
            place = f"{name_of(path)}, line {number}"
            # A suite that a tool has turned into one list is read whole.
            line += text.read(MAX_DOCUMENT + 1) if line.lstrip().startswith("[") else ""
            for given in _read_line(line.strip(), place, name_of(path), number, rules):
                is_empty = False
                yield given
    if is_empty:
        raise dc.ParseError(name_of(path), "it holds no position")


def _read_line(
    line: str, place: str, name: str, number: int, rules: dc.Rules | None
) -> list[Given]:
    if len(line) > MAX_DOCUMENT:
        raise dc.LimitError(place, "longer than the limit of 64 MiB")
    values = list(json_values(line, name, number)) if line.startswith(("{", "[")) else []
    entries = concat(value if isinstance(value, list) else [value] for value in values)
    try:
        if values:
            return [_suite_entry(entry, place, rules) for entry in entries]
        content = re.sub(r"(^|\s)(#|//).*|^;.*", "", line).strip()
        return [_position(content, place, rules or dc.DICE)] if content else []
    except dc.DiceChessError as error:
        raise dc.ParseError(place, str(error)) from None


def _position(content: str, place: str, rules: dc.Rules) -> Given:
    dfen, _, operations = OPERATION.sub(r"\1;", tidy(content, "position")).partition(";")
    board = dc.parse(dfen, rules=rules)
    counts = [each.split() for each in operations.split(";") if re.match(r"\s*D\d", each, re.I)]
    for count in counts:
        if not re.fullmatch(r"[Dd][0-9]{1,2} [0-9]+", " ".join(count)):
            raise dc.ParseError("EPD", f"{quoted(' '.join(count))} is not a count like 'D1 20'")
    by_depth = {int(depth[1:]): str(int(lines)) for depth, lines in counts}
    # Only an unbroken run from D1 shows that the counts are of this game, and so affordable.
    depths = takewhile(by_depth.__contains__, range(1, MAX_DEPTH + 1))
    return Given(board, place, tuple((Perft(board, d), by_depth[d]) for d in depths))


def _suite_entry(entry: Any, place: str, rules: dc.Rules | None) -> Given:
    if not isinstance(entry, dict) or entry.get("format") != FORMAT:
        raise dc.ParseError("format", f"a line of a suite says {FORMAT!r}")
    if integer(entry.get("version")) != VERSION:
        version = quoted(entry.get("version"))
        raise dc.ParseError("version", f"this release reads version {VERSION}, not {version}")
    own_rules = as_rules(entry.get("rules", ""))
    if rules and rules != own_rules:
        raise dc.ParseError("rules", f"the suite is for {NAMES[own_rules]}, so leave --rules out")
    checks = entry.get("checks")
    if not isinstance(checks, list) or not all(isinstance(check, dict) for check in checks):
        raise dc.ParseError("checks", "expected a list of objects with 'ask' and 'answer'")
    stated = (
        (parse_request(check.get("ask"), own_rules), _stated_answer(check)) for check in checks
    )
    return Given(dc.parse(entry.get("dfen", ""), rules=own_rules), place, tuple(stated), True)


def _stated_answer(check: dict[str, Any]) -> str | None:
    stated = check.get("answer")
    return str(stated) if isinstance(stated, str | int) else None


def given_request(line: str, rules: dc.Rules) -> Given:
    request = parse_request(line, rules)
    return Given(request.board, "the request", ((request, None),), only_stated=True)
