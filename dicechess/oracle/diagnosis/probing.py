"""Find out which verbs an engine supports."""

from collections.abc import Collection
from contextlib import suppress

import dicechess as dc
from dicechess.board import with_dice
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.symptoms import Trouble, symptoms_of
from dicechess.oracle.verbs import VERBS, FirstMoves, Request
from dicechess.oracle.verbs.request import Difference
from dicechess.parallel.failures import EngineFailed, Mishap


def learn_verbs(examiner: Examiner, rules: dc.Rules, insisted: Collection[str]) -> list[Trouble]:
    """Find out once what the engine supports. Returns how it broke or refused to."""
    kinds = [dc.PAWN, dc.KNIGHT, dc.BISHOP][: rules.dice]
    board = with_dice(dc.parse("7k/8/8/8/8/8/P7/K7", rules=rules), dc.Roll(kinds))
    verbs, failures = set[str](), list[Trouble]()
    for name in sorted(VERBS, key=lambda name: name != FirstMoves.verb):
        is_wanted = name in insisted or name in examiner.required
        is_doubtful = VERBS[name].is_recent and examiner.engine.may_guess and not is_wanted
        supports = _knows if is_doubtful else _answers
        try:
            if supports(examiner, name, board):
                verbs.add(name)
        except EngineFailed as error:
            if not verbs:
                raise
            failures.append(examiner.breakdown(error))
    if not verbs:
        why = "supports none of the verbs, so nothing could be tested"
        raise EngineFailed(why, Mishap.NO_SUPPORT)
    examiner.verbs = frozenset(verbs)
    for probes in (VERBS[name].probes(board) for name in sorted(examiner.required)):
        refusals = [each for each in map(examiner.if_wrong, probes) if each and each.is_refusal]
        if len(refusals) == len(probes):
            failures += symptoms_of(refusals[0])
    return failures


def _probed(examiner: Examiner, request: Request) -> Difference | None:
    """A probe meets nothing rare, so only ignoring its verb leaves it out."""
    if request.verb in examiner.ignore:
        raise Unanswered
    return examiner.judged(request, examiner.ask(request), request.answer())


def _answers(examiner: Examiner, verb: str, board: dc.Board) -> bool:
    for request in VERBS[verb].probes(board):
        with suppress(Unanswered):
            _probed(examiner, request)
            return True
    return False


def _knows(examiner: Examiner, verb: str, board: dc.Board) -> bool:
    """An older adapter may crash, hang or say anything, so only a right answer counts."""
    twice = with_dice(board, dc.Roll([dc.PAWN, dc.KING][: board.rules.dice]))
    (request,) = VERBS[verb].probes(twice)
    try:
        with examiner.engine.impatient():
            if not (found := _probed(examiner, request)):
                return True
        if not found.is_refusal:
            examiner.note(f"'{verb}' is left out: '{request}' was answered wrongly")
    except Unanswered:
        return False
    except EngineFailed:
        pass
    examiner.engine.close()
    return False
