"""Find out which verbs an engine supports."""

from random import Random
from typing import NamedTuple

from toolz import unique

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.oracle.cases.positions import position
from dicechess.oracle.cases.twins import each_form
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED, Unanswered
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.system.failures import EngineFailed, FailureKind


def _probes(rules: dc.Rules) -> list[Request]:
    """A request of each form. They meet nothing rare, so only its verb can leave one out."""
    easy = with_dice(dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules), dc.Roll("PNB"[: rules.dice]))
    board = easy if dc.legal_turns(easy) else position(Random(0), rules)  # a house rule may end it
    return list(unique(each_form(board)))


class Probed(NamedTuple):
    troubles: list[Trouble]  # how the engine broke, or refused what is required
    replies: dict[Request, tuple[str, Difference | None]]  # with how each is wrong


def learn_verbs(examiner: Examiner, rules: dc.Rules) -> Probed:
    """Find out once what the engine supports."""
    verbs = set[str]()
    probed = Probed([], {})
    refused = dict[str, Difference]()
    for probe in (each for each in _probes(rules) if each.verb not in examiner.ignore):
        try:
            found = examiner.judged(probe, reply := examiner.ask(probe), probe.answer())
        except Unanswered:
            continue
        except EngineFailed as error:
            if not verbs:
                raise
            probed.troubles.append(examiner.breakdown(error))
            continue
        if found and reply.startswith(UNSUPPORTED):
            refused[probe.verb] = found
        else:
            verbs.add(probe.verb)
            if examiner.scope.allows(probe):
                probed.replies[probe] = reply, found
    if not (verbs or refused):
        why = "supports none of the verbs, so nothing could be tested"
        raise EngineFailed(why, FailureKind.NO_SUPPORT)
    examiner.verbs = frozenset(verbs)
    for verb in sorted(refused.keys() - verbs):
        probed.troubles.extend(symptoms_of(refused[verb]))
    return probed
