"""`--accept`: findings that are known, and do not fail a run."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from os import PathLike
from typing import Any

import dicechess as dc
from dicechess.disk.documents import json_values
from dicechess.disk.reading import integer, name_of, open_lines
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.symptoms import Symptom
from dicechess.oracle.report import FORMAT, FORMAT_VERSION, Finding, Report
from dicechess.oracle.verbs.protocol import parse_request
from dicechess.text.diagrams import read_diagram
from dicechess.text.rulesets import RuleChoice

Accept = str | PathLike[str] | Report | Finding | Iterable[Finding]
LISTS = ("missing", "extra", "line", "situations")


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
        tuple(accept or ()) if isinstance(accept, Iterable | None) else (accept,)
    )
    if not all(isinstance(each, Finding) for each in found):
        raise dc.ParseError("accept", "give the path of a report, a Report, or some findings")
    return found


def _read(path: str | PathLike[str]) -> tuple[Finding, ...]:
    name = name_of(path)
    with open_lines(path) as lines:
        reports = [report for _, report in json_values(lines.rest(), name)]
    if not reports or not all(isinstance(r, dict) and r.get("format") == FORMAT for r in reports):
        raise dc.ParseError(name, "this is not a report: `dicechess diff --json` writes one")
    if any(integer(report.get("version")) != FORMAT_VERSION for report in reports):
        raise dc.ParseError(name, f"this release reads reports of version {FORMAT_VERSION} only")
    lists = [report.get(key) or [] for report in reports for key in ("accepted", "findings")]
    if not all(isinstance(each, list) for each in lists):
        raise dc.ParseError(name, "its findings are not a list")
    return tuple(_finding(stored, name) for each in lists for stored in each)


def _finding(stored: Any, name: str) -> Finding:
    given = stored if isinstance(stored, Mapping) else {}
    values: dict[str, Any] = {}
    for field in fields(Finding):
        value = given.get(field.name, None if field.default is MISSING else field.default)
        if field.type is str and not isinstance(value, str | int):
            raise dc.ParseError(name, f"a finding lacks its '{field.name}'")
        if field.name in LISTS and not isinstance(value, list | tuple | None):
            raise dc.ParseError(name, f"the '{field.name}' of a finding is not a list")
        as_text = str(value) if field.type is str else value
        values[field.name] = tuple(map(str, value or ())) if field.name in LISTS else as_text
    return Finding(**values)


def still_there(examiner: Examiner, finding: Finding, rules: dc.Rules) -> list[Symptom]:
    """The symptoms of an accepted finding that the engine shows today, and no others."""
    request = parse_request(finding.request, rules)
    if not (found := examiner.difference(request)):
        return []
    symptoms, items = examiner.taken_apart(found), {*finding.missing, *finding.extra}
    if finding.field:
        return [each for each in symptoms if each.kind[:2] == ("field", finding.field)]
    if same := [each for each in symptoms if each.item in items]:
        return same
    is_alike = items.intersection(found.missing + found.extra) or found.actual == finding.actual
    is_refused = found.is_refusal and finding.actual.startswith("error")
    return symptoms if is_alike or is_refused else []
