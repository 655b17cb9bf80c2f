"""Take away whatever a symptom does not need, and never slip to another fault."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from toolz import partition_all

import dicechess as dc
from dicechess.api.editing import rearranged
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.diagnosis.naming import is_of_one_piece
from dicechess.oracle.diagnosis.symptoms import Breakdown, Symptom, Trouble, Way
from dicechess.oracle.verbs.dice_and_turns import fewer_dice
from dicechess.oracle.verbs.request import Request
from dicechess.state.board import with_dice
from dicechess.state.layout import Squares, pieces
from dicechess.text.dfen import supported

SHRINK_SECONDS = 8.0
CORNERS = tuple(map(dc.parse_square, ("a1", "h1", "a8", "h8")))
Ask = Callable[[Request], Sequence[Trouble]]
T = TypeVar("T", Symptom, Breakdown)


def shrinks(ask: Ask, scope: Scope, trouble: T) -> Iterator[T]:
    """Ever smaller troubles of the same fault, until none is smaller or the time is up."""
    deadline = time.monotonic() + SHRINK_SECONDS
    tried, candidates = {trouble.request}, _smaller(trouble.request)
    while (request := next(candidates, None)) and time.monotonic() < deadline:
        request = request.on(scope.trimmed(request.board))
        if request not in tried and is_fair(request.board):
            tried.add(request)
            if like := _like(trouble, ask(request)):
                yield (trouble := like[0])
                tried.add(trouble.request)
                candidates = _smaller(trouble.request)


def _like(original: T, found: Sequence[Trouble]) -> list[T]:
    of_its_type = (each for each in found if isinstance(each, type(original)))
    like = [each for each in of_its_type if each.manner == original.manner]
    if isinstance(original, Breakdown):
        return like
    same_cause = (each for each in like if _has_the_cause_of(original, each))
    return sorted(same_cause, key=lambda each: len(each.moves))


def _has_the_cause_of(original: Symptom, one: Symptom) -> bool:
    """By some of the same moves, and in no rare situation that is new. A king may have moved."""
    if original.way is Way.ATTACKERS:
        return one.mover is original.mover
    if not one.moves or one.way is Way.SHORT:
        return True
    if is_of_one_piece(original):
        return (one.mover, one.direction) == (original.mover, original.direction) and not one.rare
    is_by_the_king = one.mover is original.mover is dc.KING
    return (is_by_the_king or bool({*one.moves} & {*original.moves})) and one.rare <= original.rare


def is_one_sided(ask: Ask, symptom: Symptom) -> bool:
    """Whether its direction matters: the engine is not wrong so on some mirror image."""
    board = symptom.request.board
    turns = [lambda file, rank: (7 - file, rank), lambda file, rank: (rank, file)]
    has_pawns = any(piece.kind is dc.PAWN for _, piece in pieces(board))
    images = [dc.mirror(board), *(_turned(board, each) for each in turns[: 1 if has_pawns else 2])]
    found = (ask(symptom.request.on(supported(image))) for image in images)
    return not all(any(each.manner == symptom.manner for each in some) for some in found)


def _turned(board: dc.Board, turn: Callable[[int, int], tuple[int, int]]) -> dc.Board:
    return rearranged(board, ((dc.Position(*turn(*at)), piece) for at, piece in pieces(board)))


def _smaller(request: Request) -> Iterator[Request]:
    """Dice go first, since each one multiplies the cost of every later try."""
    board = request.board
    yield from (request.on(with_dice(board, dice)) for dice in fewer_dice(board.dice))
    is_big = len(dc.pieces(board)) > 8
    yield from () if is_big and not request.argument else request.smaller()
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
    """Zero first, and then ever nearer, so that the least wrong value is found by halving."""
    return [counter - (counter >> halvings) for halvings in range(counter.bit_length())]


def _out_of_the_way(board: dc.Board, square: dc.Position, king: dc.Piece) -> Iterator[dc.Board]:
    """A king that plays no part goes to a quiet corner, where it misleads nobody.

    If it was only there to be taken, a knight will do in its place.
    """
    is_attacked, placement = dc.in_check(board, king.color), dict(pieces(board))
    if square in CORNERS and not is_attacked:
        return
    is_prey = is_attacked and king.color is not board.side
    for stand_in in (None, dc.Piece(king.color, dc.KNIGHT)) if is_prey else (None,):
        for corner in CORNERS if king.color is dc.WHITE else reversed(CORNERS):
            moved = rearranged(board, (placement | {square: stand_in, corner: king}).items())
            if corner not in placement and not dc.in_check(moved, king.color):
                yield moved
