"""A symptom as a finding."""

from collections.abc import Callable, Sequence
from typing import Any

import dicechess as dc
from dicechess.model.rule_names import Rule
from dicechess.notation.refusals import house_sentences
from dicechess.oracle.cases.twins import what_differs
from dicechess.oracle.diagnosis.naming import is_certain, rule_behind, sentence_for
from dicechess.oracle.diagnosis.symptoms import ErrorKind, Symptom
from dicechess.oracle.report import Finding
from dicechess.oracle.verbs.request import Request
from dicechess.teaching.principles import principle

STATE = "state"  # the name where a fresh engine is right, so that no rule is to blame
Before = tuple[Request, ...] | None
Replay = Callable[[Sequence[Request]], str]  # the command that asks these, or else the whole run


def finding_of(symptom: Symptom, before: Before, replay: Replay, **more: Any) -> Finding:
    """Put a symptom in words.

    `before` has the earlier requests that it needs, or is None if no few suffice.
    """
    found = symptom.difference
    request = symptom.request
    rule = rule_behind(symptom) if before == () else STATE
    on_its_line = symptom.rare if symptom.way is not ErrorKind.SHORT else ()
    rules = request.board.rules
    sentence = sentence_for(symptom)
    if before:
        changes = what_differs(before[-1], request)
        told = ", ".join(f"{name} ({old}, then {new})" for name, (old, new) in changes.items())
        sentence += f" It differs from the request before it in {told or 'nothing'}."
    is_quoted = symptom.way is ErrorKind.INVALID and rule in house_sentences(rules)
    minds_check = symptom.way is ErrorKind.MISSING and "check" in symptom.situations
    if minds_check and rule == Rule.NO_SUCH_MOVE:
        sentence += " This rule set lets a king be left attacked."
    elif rule != STATE and not is_quoted:
        sentence += f" {principle(rule, rules)}"
    return Finding(
        dfen=dc.dfen(request.board),
        rule=str(rule),
        sentence=sentence,
        request=str(request),
        expected=found.expected,
        actual=found.actual,
        missing=found.missing,
        extra=found.extra,
        field=symptom.subject if symptom.way is ErrorKind.FIELD else None,
        line=found.line,
        before=tuple(map(str, before or ())),
        reproducible=before == (),
        replay=replay([] if before is None else [*before, request]),
        diagram=str(request.board),
        certain=is_certain(symptom) and before == (),
        situations=tuple(sorted(request.situations(), key=lambda name: name not in on_its_line)),
        **more,
    )
