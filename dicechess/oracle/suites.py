"""Conformance suites, written and read."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

from toolz import concat

import dicechess as dc
from dicechess.disk.documents import json_values
from dicechess.disk.reading import MAX_DOCUMENT, Path, integer, name_of, numbered_lines, open_text
from dicechess.facade.arguments import as_rules
from dicechess.oracle.cases import Given, Plan, make_cases, sources
from dicechess.oracle.positionfiles import from_row, read_lines
from dicechess.oracle.protocol import parse_request
from dicechess.oracle.verbs import VERBS
from dicechess.parallel.executors import process_pool
from dicechess.plumbing.tidy import quoted
from dicechess.text.rulesets import rules_text

FORMAT, VERSION = "dicechess-suite", 1


def suite(
    *, rules: dc.Rules | str = dc.DICE, seed: int = 0, cases: int = 200, jobs: int = 1
) -> Iterator[dict[str, Any]]:
    """The cases of `diff` with their answers, one JSON object for each position.

    >>> next(suite())["checks"][0]
    {'ask': 'pseudo 7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB', 'answer': 'b2b3 b2b4 h2h3 h2h4'}
    """
    rule_set = as_rules(rules)
    header = {"format": FORMAT, "version": VERSION, "rules": rules_text(rule_set), "seed": seed}
    # A suite keeps to the verbs that all its readers know.
    plan = Plan(rule_set, seed, frozenset(name for name in VERBS if not VERBS[name].is_recent))
    with process_pool(jobs) as pool:
        for case in make_cases(sources(rule_set, True), plan, cases, pool, jobs):
            checks = [{"ask": str(request), "answer": right} for request, right in case.answers]
            yield header | {"dfen": dc.dfen(case.board), "checks": checks}


def read_positions(path: Path, rules: dc.Rules | None) -> Iterator[Given]:
    """The positions of a file, which may mix JSON with other lines. It must have at least one."""
    name, is_empty = name_of(path), True
    with open_text(path) as text:
        for is_json, lines in groupby(numbered_lines(text), lambda each: _is_json(each[1])):
            if is_json:
                found = concat(_entries(_whole(line, text), name, n, rules) for n, line in lines)
            else:
                placed = ((f"{name}, line {number}", line) for number, line in lines)
                found = read_lines(placed, rules or dc.DICE)
            for given in found:
                is_empty = False
                yield given
    if is_empty:
        raise dc.ParseError(name, "it holds no position")


def _is_json(line: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*(\{|\]|$))", line[:1000]))


def _whole(line: str, rest: IO[str]) -> str:
    """A suite that a tool has turned into one list, or laid out over many lines, is read whole."""
    is_open = line.lstrip().startswith("[") or line.strip() == "{"
    return line + rest.read(MAX_DOCUMENT + 1) if is_open else line


def _entries(text: str, name: str, number: int, rules: dc.Rules | None) -> Iterator[Given]:
    place = f"{name}, line {number}"
    for value in json_values(text, name, number):
        for entry in value if isinstance(value, list) else [value]:
            is_row = isinstance(entry, dict) and "format" not in entry and "checks" not in entry
            try:
                given = (
                    from_row(entry, place, rules or dc.DICE)
                    if is_row
                    else _suite_entry(entry, place, rules)
                )
            except dc.DiceChessError as error:
                raise dc.ParseError(place, str(error)) from None
            yield given


def _suite_entry(entry: Any, place: str, rules: dc.Rules | None) -> Given:
    if not isinstance(entry, dict) or entry.get("format") != FORMAT:
        raise dc.ParseError("format", f"a line of a suite says {FORMAT!r}")
    if integer(entry.get("version")) != VERSION:
        version = quoted(entry.get("version"))
        raise dc.ParseError("version", f"this release reads version {VERSION}, not {version}")
    own_rules = as_rules(entry.get("rules", ""))
    if rules and rules != own_rules:
        raise dc.ParseError(
            "rules", f"the suite is for {rules_text(own_rules)}, so leave --rules out"
        )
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
