"""Is the engine simply playing by another rule set?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import dicechess as dc
from dicechess.oracle.corners import corner_boards
from dicechess.oracle.examiner import Examiner, Unanswered
from dicechess.oracle.process import EngineFailed
from dicechess.oracle.symptoms import Difference
from dicechess.oracle.verbs import FirstMoves, Perft, Pseudo, Request, Successors, Turns
from dicechess.text.notation import NAMES

ENOUGH_PROBES = 12


def explaining_rule_set(examiner: Examiner, found: Difference) -> str | None:
    """One under which this answer is right, and so are those on other boards where it matters."""
    own = found.request.board.rules
    for rules, name in NAMES.items():
        if rules == own or rules.dice != own.dice or found.line or found.is_refusal:
            continue
        try:
            if _is_right_under(rules, found.request, found.actual, examiner.ignore):
                verdicts = list(islice(_sides_with(examiner, own, rules), ENOUGH_PROBES))
                if verdicts and all(verdicts):
                    return name
        except EngineFailed:
            examiner.engine.close()
    return None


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
        if len(dc.legal_turns(board)) > 1000:
            continue
        for request in (
            Turns(board),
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
