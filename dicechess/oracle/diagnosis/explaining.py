"""Is the engine simply playing by another rule set?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from toolz import unique

import dicechess as dc
from dicechess.notation.dfen import supported
from dicechess.notation.rule_sets import NAMES, SWITCHES, rules_text
from dicechess.oracle.cases.corners import corner_boards
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.engines.base import Unanswered
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import before_its_roll
from dicechess.oracle.verbs.moves import FirstMoves, Pseudo, WholeTurns
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.system.failures import EngineFailed

ENOUGH_PROBES = 12
COUNT_SECONDS = 0.2  # under each of the many other rule sets
WELL_KNOWN_PIECES = [("knight", "NN"), ("bishop", "A"), ("queen", "F"), ("queen", "QN")]


def explaining_rule_set(examiner: Examiner, found: Difference) -> str | None:
    """A rule set under which this answer is right, and so are others where it matters."""
    own = found.request.board.rules
    if found.line or found.is_refusal or found.request.is_long():
        return None
    for rules in unique(_neighbours(own)):
        try:
            if _is_right_under(rules, found.request, found.actual, examiner.ignore):
                verdicts = islice(_sides_with(examiner, own, rules), ENOUGH_PROBES)
                if next(verdicts, False) and all(verdicts):
                    return rules_text(rules)
        except EngineFailed:
            examiner.restart()
    return None


def _neighbours(own: dc.Rules) -> Iterator[dc.Rules]:
    """The rule sets with as many dice: the named ones, then those that differ by one switch."""
    near = (*NAMES, replace(own, house=()), *_switched(own))
    return (each for each in near if each != own and each.dice == own.dice)


def _switched(rules: dc.Rules) -> Iterator[dc.Rules]:
    settings = [(name, each) for name in SWITCHES for each in SWITCHES[name].values()]
    for switch, setting in settings + WELL_KNOWN_PIECES:
        with suppress(dc.DiceChessError):  # the mix has no meaning
            yield replace(rules, **{switch: setting})


def _under(rules: dc.Rules, request: Request) -> Request:
    return request.on(replace(request.board, rules=rules))


def _is_right_under(rules: dc.Rules, request: Request, actual: str, ignore: frozenset[str]) -> bool:
    with suppress(dc.IllegalMove, TimeoutError):
        other = _under(rules, request)
        return not other.compare(other.answer_within(COUNT_SECONDS), actual, ignore)
    return False


def _sides_with(examiner: Examiner, own: dc.Rules, other: dc.Rules) -> Iterator[bool]:
    """For each corner case where the two differ: in those items, does the engine follow `other`?"""
    for board in corner_boards(own, examiner.scope.any_position):
        twin = supported(replace(board, rules=other))
        if twin.rights != board.rights or len(dc.legal_turns(board)) > 1000:
            continue
        for request in _telling_apart(board, twin):
            ours, theirs = (set(r.answer().split()) for r in (request, _under(other, request)))
            with suppress(Unanswered):
                if ours != theirs:
                    found = examiner.difference(request)
                    given = set(found.actual.split()) if found else ours
                    yield bool(found) and not (ours - theirs) & given and theirs - ours <= given
                    break


def _telling_apart(board: dc.Board, twin: dc.Board) -> Iterator[Request]:
    if dc.legal_turns(twin)[:2000] != dc.legal_turns(board)[:2000]:
        yield from (WholeTurns(board), FirstMoves(board), Successors(board))
        yield from (Perft(board, 1), Pseudo(board))
    opening = replace(before_its_roll(board), move_number=1)
    has_other_dice = dc.chances(opening) != dc.chances(replace(opening, rules=twin.rules))
    if has_other_dice and len(dc.pieces(board)) < 5:
        yield from (Odds(opening), Perft(opening, 1))
