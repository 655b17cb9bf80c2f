"""Find out which verbs an engine supports."""

from random import Random

from toolz import concat

import dicechess as dc
from dicechess.oracle.cases.positions import position
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.engines.base import UNSUPPORTED
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import unrolled
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.parallel.failures import EngineFailed, Mishap
from dicechess.state.board import with_dice
from dicechess.state.move import PASS


def _probes(rules: dc.Rules) -> list[Request]:
    """An easy request of each form. It meets nothing rare, so only its verb can leave it out."""
    easy = with_dice(dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules), dc.Roll("PNB"[: rules.dice]))
    rolled = easy if dc.legal_turns(easy) else position(Random(0), rules)  # a house rule may end it
    bare, step = unrolled(rolled), next(iter(dc.legal_turns(rolled)), PASS)
    return [
        *(verb(rolled) for verb in (FirstMoves, Pseudo, WholeTurns, Successors)),
        *(verb(rolled, step) for verb in (Play, Next)),
        *(Attackers(bare, dc.parse_square("b3"), dc.WHITE), Odds(bare), Perft(bare, 1)),
        *([Perft.along(bare, rolled.dice)] if rules.dice else []),
    ]


def learn_verbs(examiner: Examiner, rules: dc.Rules) -> list[Trouble]:
    """Find out once what the engine supports. Returns how it broke, or refused what is required."""
    verbs, troubles, refused = set[str](), list[Trouble](), dict[str, Difference]()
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
        raise EngineFailed(
            "supports none of the verbs, so nothing could be tested", Mishap.NO_SUPPORT
        )
    examiner.verbs = frozenset(verbs)
    return [
        *troubles,
        *concat(symptoms_of(refused[verb]) for verb in sorted(refused.keys() - verbs)),
    ]
