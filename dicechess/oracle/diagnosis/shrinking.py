"""Take away whatever a symptom does not need, and never slip to another fault."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from toolz import partition_all

import dicechess as dc
from dicechess.editing import rearranged
from dicechess.model.board import with_dice
from dicechess.model.layout import Squares, pieces
from dicechess.notation.dfen import supported
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.diagnosis.symptoms import Breakdown, Symptom, Trouble
from dicechess.oracle.verbs.dice_and_turns import fewer_dice
from dicechess.oracle.verbs.request import Request

SHRINK_SECONDS = 8.0
CORNERS = tuple(map(dc.parse_square, ("a1", "h1", "a8", "h8")))
T = TypeVar("T", Symptom, Breakdown)


def shrinks(examiner: Examiner, trouble: T) -> Iterator[T]:
    """Ever smaller troubles of the same fault, until none is smaller or the time is up."""
    deadline = time.monotonic() + SHRINK_SECONDS
    tried = {trouble.request}
    candidates = _smaller(trouble.request)
    while (request := next(candidates, None)) and time.monotonic() < deadline:
        request = request.on(examiner.scope.trimmed(request.board))
        if request not in tried and is_fair(request.board):
            tried.add(request)
            if like := _like(trouble, examiner.troubles(request)):
                yield (trouble := like[0])
                tried.add(trouble.request)
                candidates = _smaller(trouble.request)


def _like(original: T, found: Sequence[Trouble]) -> list[T]:
    """The troubles that may have the same cause.

    In the same manner, by the same kind of piece, and in no rare situation that is new.
    """
    of_its_type = (each for each in found if isinstance(each, type(original)))
    like = [each for each in of_its_type if each.manner == original.manner]
    if isinstance(original, Breakdown):
        return like
    by_its_piece = (each for each in like if original.mover in (None, each.mover))
    if original.lone_move:  # another move that is missing beside it may be another fault
        others = set(original.difference.missing) - {original.item}
        by_its_piece = (each for each in by_its_piece if each.item not in others)
    return [each for each in by_its_piece if each.rare <= original.rare or not each.moves]


def _smaller(request: Request) -> Iterator[Request]:
    """Dice go first, since each one multiplies the cost of every later try."""
    board = request.board
    yield from (request.on(with_dice(board, dice)) for dice in fewer_dice(board.dice))
    yield from request.smaller() if request.argument else ()
    yield from (request.on(supported(each)) for each in smaller_boards(board))
    yield from request.smaller()


def smaller_boards(board: dc.Board) -> Iterator[dc.Board]:
    placement = dict(pieces(board))
    kings = [square for square, piece in placement.items() if piece.kind is dc.KING]
    others = [square for square in placement if square not in kings]

    def without(squares: tuple[dc.Position, ...]) -> dc.Board:
        return rearranged(board, (placement | dict.fromkeys(squares)).items())

    for size in (32, 16, 8, 4, 2, 1):
        yield from map(without, partition_all(size, others))
    yield from (replace(board, rights=Squares(board.rights - {rook})) for rook in board.rights)
    yield from (replace(board, targets=Squares(board.targets - {at})) for at in board.targets)
    yield from (replace(board, clock=clock) for clock in _lower(board.clock))
    yield from (replace(board, move_number=1 + lower) for lower in _lower(board.move_number - 1))
    for king in kings:
        yield from _out_of_the_way(board, king, placement[king])
    yield from map(without, combinations(others, 2))


def _lower(counter: int) -> list[int]:
    """The lower values to try for a counter.

    Zero first, and then ever nearer, so that the least wrong value is found by halving.
    """
    return [counter - (counter >> halvings) for halvings in range(counter.bit_length())]


def _out_of_the_way(board: dc.Board, square: dc.Position, king: dc.Piece) -> Iterator[dc.Board]:
    """The boards with this king moved aside.

    A king that plays no part goes to a quiet corner, where it misleads nobody.

    If it was only there to be taken, a knight will do in its place.
    """
    is_attacked = dc.in_check(board, king.color)
    placement = dict(pieces(board))
    if square in CORNERS and not is_attacked:
        return
    is_prey = is_attacked and king.color is not board.side
    for stand_in in (None, dc.Piece(king.color, dc.KNIGHT)) if is_prey else (None,):
        for corner in CORNERS if king.color is dc.WHITE else reversed(CORNERS):
            moved = rearranged(board, (placement | {square: stand_in, corner: king}).items())
            if corner not in placement and not dc.in_check(moved, king.color):
                yield moved
