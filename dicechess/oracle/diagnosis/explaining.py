"""Is the engine simply playing by another rule set?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from toolz import unique

import dicechess as dc
from dicechess.oracle.cases.corners import corner_boards
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.verbs import FirstMoves, Perft, Pseudo, Request, Successors, WholeTurns
from dicechess.oracle.verbs.request import Difference, EngineFailed
from dicechess.text.dfen import supported
from dicechess.text.rulesets import NAMES, SWITCHES, rules_text

ENOUGH_PROBES = 12


def explaining_rule_set(examiner: Examiner, found: Difference) -> str | None:
    """One under which this answer is right, and so are those on other boards where it matters."""
    own = found.request.board.rules
    for rules in () if found.line or found.is_refusal else unique(_neighbours(own)):
        try:
            if _is_right_under(rules, found.request, found.actual, examiner.ignore):
                verdicts = islice(_sides_with(examiner, own, rules), ENOUGH_PROBES)
                if next(verdicts, False) and all(verdicts):
                    return rules_text(rules)
        except EngineFailed:
            examiner.engine.close()
    return None


def _neighbours(own: dc.Rules) -> Iterator[dc.Rules]:
    """With as many dice: those that differ by one switch, and then the named ones."""
    return (each for each in (*_switched(own), *NAMES) if each != own and each.dice == own.dice)


def _switched(rules: dc.Rules) -> Iterator[dc.Rules]:
    for switch, settings in SWITCHES.items():
        for setting in settings.values() if switch != "dice" else ():
            with suppress(dc.DiceChessError):  # the mix has no meaning
                yield replace(rules, **{switch: setting})


def _under(rules: dc.Rules, request: Request) -> Request:
    return request.on(replace(request.board, rules=rules))


def _is_right_under(rules: dc.Rules, request: Request, actual: str, ignore: frozenset[str]) -> bool:
    with suppress(dc.IllegalMove):
        other = _under(rules, request)
        return not other.compare(other.answer(), actual, ignore)
    return False


def _sides_with(examiner: Examiner, own: dc.Rules, other: dc.Rules) -> Iterator[bool]:
    """For each corner case where the two differ: in those items, does the engine follow `other`?"""
    for board in corner_boards(own):
        twin = supported(replace(board, rules=other))
        if twin.rights != board.rights or len(dc.legal_turns(board)) > 1000:
            continue
        if list(dc.legal_turns(twin)) == list(dc.legal_turns(board)):
            continue
        for request in (
            WholeTurns(board),
            FirstMoves(board),
            Successors(board),
            Perft(board, 1),
            Pseudo(board),
        ):
            ours, theirs = (
                set(each.answer().split()) for each in (request, _under(other, request))
            )
            with suppress(Unanswered):
                if ours != theirs:
                    found = examiner.difference(request)
                    given = set(found.actual.split()) if found else ours
                    yield bool(found) and not (ours - theirs) & given and theirs - ours <= given
                    break
