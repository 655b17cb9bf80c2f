"""Which earlier requests does a wrong answer need?"""

import time
from dataclasses import replace

from dicechess.model.layout import pieces
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.cases.twins import with_piece
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.verbs.request import Difference, Request

MOST_SECONDS = 30.0
MOST_NAMED = 200


def needed_before(examiner: Examiner, found: Difference) -> tuple[Request, ...] | None:
    """The fewest after which a fresh engine is wrong: mostly none. None if no few suffice."""
    request = found.request
    deadline = time.monotonic() + MOST_SECONDS
    alike = [each for each in found.earlier if each.board.cells == request.board.cells]
    tries = dict.fromkeys([(), found.earlier[-1:], tuple(alike), found.earlier])
    before = next((each for each in tries if examiner.wrong_after(each, request)), None)
    if not before:
        return before
    size = len(before)
    while size > 1 and time.monotonic() < deadline:
        size = (size + 1) // 2
        for start in reversed(range(0, len(before), size)):
            fewer = before[:start] + before[start + size :]
            if time.monotonic() < deadline and examiner.wrong_after(fewer, request):
                before = fewer
    return before if len(before) <= MOST_NAMED else None


def with_fewer_pieces(
    examiner: Examiner, before: tuple[Request, ...], found: Difference
) -> Difference:
    """Shrink a fault that needs earlier requests.

    A piece goes from all the requests at once. The result's `earlier` is its `before`.
    """
    if wrong := examiner.wrong_after(before[:-1], before[-1]):  # the shorter story
        return wrong
    found = replace(found, earlier=before)
    deadline = time.monotonic() + MOST_SECONDS
    for square, _ in pieces(found.board):
        asked = (*found.earlier, found.request)
        *earlier, last = story = [each.on(with_piece(each.board, square, None)) for each in asked]
        is_allowed = all(is_fair(each.board) and examiner.scope.allows(each) for each in story)
        if is_allowed and time.monotonic() < deadline:
            found = examiner.wrong_after(earlier, last) or found
    return found
