"""A symptom as a finding."""

import dicechess as dc
from dicechess.laws.refusals import house_sentences
from dicechess.oracle.diagnosis.naming import is_certain, rule_behind, sentence_for
from dicechess.oracle.diagnosis.symptoms import Symptom, Way
from dicechess.oracle.report import Finding
from dicechess.text.principles import principle


def finding_of(symptom: Symptom, replay: str) -> Finding:
    found, request, rule = symptom.difference, symptom.request, rule_behind(symptom)
    on_its_line = symptom.rare if symptom.way is not Way.SHORT else ()
    rules, sentence = request.board.rules, sentence_for(symptom)
    if symptom.way is not Way.INVALID or rule not in house_sentences(rules):  # else it is quoted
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
        field=symptom.manner.subject if symptom.way is Way.FIELD else None,
        line=found.line,
        replay=replay,
        diagram=str(request.board),
        certain=is_certain(symptom),
        situations=tuple(sorted(request.situations(), key=lambda name: name not in on_its_line)),
    )
