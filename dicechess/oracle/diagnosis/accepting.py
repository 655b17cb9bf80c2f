"""`--accept`: findings that are known, and do not fail a run."""

from collections.abc import Iterable
from dataclasses import fields
from os import PathLike
from typing import Any

from toolz import concat, keyfilter

import dicechess as dc
from dicechess.disk.documents import check_header, json_values
from dicechess.disk.reading import at, open_lines
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.symptoms import Symptom, Way
from dicechess.oracle.report import FORMAT, Finding, Report
from dicechess.oracle.verbs.protocol import parse_request
from dicechess.plumbing.tidy import limited
from dicechess.text.diagrams import read_diagram
from dicechess.text.rulesets import RuleChoice

Accept = str | PathLike[str] | Report | Finding | Iterable[Finding]
FIELDS = [each.name for each in fields(Finding)]


def accepted_findings(accept: Accept | None, rules: dc.Rules) -> tuple[Finding, ...]:
    findings = _given(accept)
    choice = RuleChoice(house=rules.house)
    if any(read_diagram(finding.diagram, {}, choice).rules != rules for finding in findings):
        raise dc.ParseError("accept", "its findings are under another rule set: give that --rules")
    return findings


def _given(accept: Accept | None) -> tuple[Finding, ...]:
    """A report's own accepted findings stay accepted."""
    if isinstance(accept, Report):
        return (*accept.accepted, *accept.findings)
    if isinstance(accept, str | PathLike):
        return _read(accept)
    found: tuple[Any, ...] = (
        tuple(limited(accept or (), "accept")) if isinstance(accept, Iterable | None) else (accept,)
    )
    if not all(isinstance(each, Finding) for each in found):
        raise dc.ParseError("accept", "give the path of a report, a Report, or some findings")
    return found


def _read(path: str | PathLike[str]) -> tuple[Finding, ...]:
    with open_lines(path) as lines:
        reports = [report for _, report in json_values(lines.rest(), lines.name)]
    with at(lines.name):
        for report in reports or [None]:
            check_header(report, FORMAT, "a report: `dicechess diff --json` writes one")
        lists = [report.get(key) or [] for report in reports for key in ("accepted", "findings")]
        try:
            return tuple(Finding(**keyfilter(FIELDS.__contains__, each)) for each in concat(lists))
        except (TypeError, AttributeError):
            why = f"expected a list of objects with the keys {', '.join(FIELDS)}"
            raise dc.ParseError("findings", why) from None


def still_there(examiner: Examiner, finding: Finding, rules: dc.Rules) -> list[Symptom]:
    """The symptoms of an accepted finding that the engine shows today, and no others."""
    request = parse_request(finding.request, rules)
    examiner.start_from(request)
    if not (found := examiner.difference(request)):
        return []
    symptoms, items = examiner.taken_apart(found), {*finding.missing, *finding.extra}
    if finding.field:
        return [each for each in symptoms if each.manner[:2] == (Way.FIELD, finding.field)]
    if same := [each for each in symptoms if each.item in items]:
        return same
    is_alike = items.intersection(found.missing + found.extra) or found.actual == finding.actual
    is_refused = found.is_refusal and finding.actual.startswith("error")
    return symptoms if is_alike or is_refused else []
