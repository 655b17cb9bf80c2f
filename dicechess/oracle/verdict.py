"""From the causes of a run to its report."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from toolz import unique

import dicechess as dc
from dicechess.oracle.blame import blame
from dicechess.oracle.causes import Cause
from dicechess.oracle.examiner import Examiner, Unanswered
from dicechess.oracle.explaining import explaining_rule_set
from dicechess.oracle.inquiry import Inquiry
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.report import Failure, Finding, Report
from dicechess.oracle.verbs import VERBS
from dicechess.rules import Rule

Replay = Callable[[str | None], str]


def report_of(
    inquiry: Inquiry, seed: int, replay: Replay, fatal: Failure | None, interrupted: bool
) -> Report:
    """A run that was cut short asks the engine nothing more."""
    if interrupted or fatal:
        inquiry.examiner.verbs = frozenset()
    causes = inquiry.causes.distinct()
    broken = [cause for cause in causes if cause.symptom.kind[0] == "failure"]
    failures = (*map(_failure, broken), *filter(None, [fatal]))
    new = [cause for cause in causes if not (cause.accepted or cause in broken)]
    known = {cause.symptom.kind for cause in causes if cause.accepted}
    new.sort(key=lambda cause: cause.symptom.kind in known)  # the surest news first
    findings = [
        _finding(inquiry, cause, replay) for cause in new[: None if inquiry.keep_going else 1]
    ]
    # All that a fresh engine gets right is one fault: state that is left behind.
    findings = list(unique(findings, lambda each: each.reproducible and id(each)))
    tolerated = inquiry.unchecked[:1] if not all(each.reproducible for each in findings) else []
    accepted = [replace(each, seen=cause.seen) for cause in causes for each in cause.accepted]
    return Report(
        seed,
        inquiry.cases,
        tuple((verb, inquiry.verbs[verb]) for verb in VERBS),
        tuple((str(rule), inquiry.rules[rule]) for rule in Rule),
        tuple(each for each in findings if each.reproducible or not tolerated),
        failures[0] if failures else None,
        inquiry.notes,
        accepted=(*unique(accepted, lambda each: replace(each, seen=0)), *tolerated),
        mended=tuple(inquiry.mended),
        failures=failures,
        interrupted=interrupted,
        unexamined=inquiry.unexamined,
        counts=tuple(inquiry.counts.items()),
    )


def _failure(cause: Cause) -> Failure:
    found = cause.symptom.difference
    return Failure(found.expected, str(found.request), found.actual)


def _is_reproducible(examiner: Examiner, cause: Cause) -> bool:
    """Put it to a fresh engine, as its replay command will."""
    examiner.engine.close()
    with suppress(Unanswered, EngineFailed):
        return examiner.difference(cause.symptom.request) is not None
    examiner.engine.close()
    return True


def _finding(inquiry: Inquiry, cause: Cause, replay: Replay) -> Finding:
    examiner, symptom = inquiry.examiner, cause.symptom
    found, request = symptom.difference, symptom.request
    reproducible = _is_reproducible(examiner, cause)
    rule, certain, sentence = blame(examiner, symptom, cause.witnesses[0].is_minimal)
    # Items that another fault put there are not this finding's, nor accepted with it.
    all_of_them = request.symptoms(found) if symptom.items and not found.line else ()
    others = {
        item
        for each in all_of_them
        if not (cause.covers(each) or inquiry.causes.widened(cause, each))
        for item in each.items
    }
    return Finding(
        dfen=dc.dfen(request.board),
        rule=rule,
        sentence=sentence,
        request=str(request),
        expected=found.expected,
        actual=found.actual,
        missing=tuple(item for item in found.missing if item not in others),
        extra=tuple(item for item in found.extra if item not in others),
        field=symptom.kind[1] if symptom.kind[0] == "field" else None,
        line=found.line,
        explained_by=explaining_rule_set(examiner, found),
        reproducible=reproducible,
        replay=replay(str(request) if reproducible else None),
        diagram=str(request.board),
        certain=certain and reproducible,
        seen=max(1, cause.seen),
    )
