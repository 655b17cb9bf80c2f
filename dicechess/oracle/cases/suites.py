"""Conformance suites, written and read."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from toolz import concat

import dicechess as dc
from dicechess.boards import position_of
from dicechess.notation.arguments import RulesLike, as_rules
from dicechess.notation.diagrams import read_diagram
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.cases.making import asking, make_cases, sources
from dicechess.oracle.cases.plan import Given, Plan
from dicechess.oracle.report import FORMAT as REPORT
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.protocol import parse_request
from dicechess.support.values import positive
from dicechess.system.json_values import VERSION, check_header

FORMAT = "dicechess-suite"


def suite(
    *,
    rules: RulesLike = dc.DICE,
    seed: int = 0,
    cases: int = 200,
    jobs: int = 1,
    any_position: bool = False,
) -> Iterator[dict[str, Any]]:
    """The cases of `diff` with their answers, one JSON object for each position.

    >>> next(suite())["checks"][0]
    {'ask': 'pseudo 7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB', 'answer': 'b2b3 b2b4 h2h3 h2h4'}
    """
    rule_set = as_rules(rules)
    header = {"format": FORMAT, "version": VERSION, "rules": rules_text(rule_set), "seed": seed}
    # A suite keeps to the verbs that all its readers know.
    verbs = frozenset(name for name in VERBS if not VERBS[name].is_extra)
    plan = Plan(rule_set, seed, verbs, Scope(any_position=any_position))
    given = islice(sources(rule_set, True, any_position), cases and positive(cases, "cases"))
    for case in make_cases(given, plan, jobs):
        checks = [{"ask": str(each.request), "answer": each.answer} for each in case.questions]
        yield header | {"dfen": dc.dfen(case.board), "checks": checks}


def suite_entry(entry: Any, place: str, rules: RuleChoice) -> Given:
    check_header(entry, FORMAT, "a suite: `dicechess suite` writes one")
    own_rules = rules.agreeing(entry.get("rules", ""), "suite")
    checks = entry.get("checks")
    if not isinstance(checks, list) or not all(isinstance(check, dict) for check in checks):
        raise dc.ParseError("checks", "expected a list of objects with 'ask' and 'answer'")
    stated = [(parse_request(each.get("ask"), own_rules), _stated_answer(each)) for each in checks]
    return Given(position_of(entry.get("dfen", ""), rules=own_rules), place, tuple(stated), True)


def _stated_answer(check: dict[str, object]) -> str | None:
    stated = check.get("answer")
    return str(stated) if isinstance(stated, str | int) else None


def given_request(line: str, place: str, rules: dc.Rules) -> Given:
    return asking([parse_request(line, rules)], place=place, is_pinned=True)


def report_requests(report: Any, place: str, rules: RuleChoice) -> Iterator[Given]:
    """A report's requests: each finding's after those that it needs, then those that broke."""
    check_header(report, REPORT, "a report")
    try:
        findings = [*report["findings"], *(report.get("accepted") or ())]
        broken = report.get("failures") or filter(None, [report.get("failure")])
        lines = [*concat([*(each.get("before") or ()), each["request"]] for each in findings)]
        lines += [*(each["request"] for each in broken), *(report.get("unexamined_requests") or ())]
        shown = read_diagram(findings[0]["diagram"], {}, rules) if findings else None
    except (TypeError, KeyError, AttributeError):
        why = "expected a list of objects with a request and a diagram"
        raise dc.ParseError("findings", why) from None
    own = shown.rules if shown else rules.in_force()
    return (given_request(line, place, own) for line in lines if line)
