"""Find out which verbs an engine supports."""

from random import Random

from toolz import concat, unique

import dicechess as dc
from dicechess.oracle.cases.positions import position
from dicechess.oracle.cases.twins import each_form
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED, Unanswered
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.parallel.failures import EngineFailed, Mishap
from dicechess.state.board import with_dice


def _probes(rules: dc.Rules) -> list[Request]:
    """They meet nothing rare, so only its verb can leave one out."""
    easy = with_dice(dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules), dc.Roll("PNB"[: rules.dice]))
    board = easy if dc.legal_turns(easy) else position(Random(0), rules)  # a house rule may end it
    return list(unique(each_form(board)))


def learn_verbs(examiner: Examiner, rules: dc.Rules) -> list[Trouble]:
    """Find out once what the engine supports. Returns how it broke, or refused what is required."""
    verbs = set[str]()
    troubles = list[Trouble]()
    refused = dict[str, Difference]()
    for probe in (each for each in _probes(rules) if each.verb not in examiner.ignore):
        try:
            found = examiner.judged(probe, reply := examiner.ask(probe), probe.answer())
        except Unanswered:
            continue
        except EngineFailed as error:
            if not verbs:
                raise
            troubles.append(examiner.breakdown(error))
            continue
        if found and reply.startswith(UNSUPPORTED):
            refused[probe.verb] = found
        else:
            verbs.add(probe.verb)
    if not (verbs or refused):
        why = "supports none of the verbs, so nothing could be tested"
        raise EngineFailed(why, Mishap.NO_SUPPORT)
    examiner.verbs = frozenset(verbs)
    never_answered = sorted(refused.keys() - verbs)
    return [*troubles, *concat(symptoms_of(refused[verb]) for verb in never_answered)]
