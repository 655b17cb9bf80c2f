"""Take away whatever a symptom does not need, and never slip to another fault."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from toolz import partition_all

import dicechess as dc
from dicechess.board import with_dice
from dicechess.facade.editing import rearranged
from dicechess.layout import pieces
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.diagnosis.symptoms import Symptom
from dicechess.oracle.verbs import Request
from dicechess.oracle.verbs.rolling import fewer_dice
from dicechess.text.dfen import supported

CORNERS = tuple(map(dc.parse_square, ("a1", "h1", "a8", "h8")))
Ask = Callable[[Request], list[Symptom]]


def shrinks(ask: Ask, symptom: Symptom, deadline: float) -> Iterator[Symptom]:
    """Ever smaller symptoms of the same fault, until none is smaller or the time is up."""
    tried, candidates = {symptom.request}, _smaller(symptom.request)
    while (request := next(candidates, None)) and time.monotonic() < deadline:
        if request not in tried and is_fair(request.board):
            tried.add(request)
            found = sorted(ask(request), key=lambda each: len(each.moves))
            if smaller := next((each for each in found if _is_like(each, symptom)), None):
                yield (symptom := smaller)
                tried.add(symptom.request)
                candidates = _smaller(symptom.request)


def _is_like(one: Symptom, original: Symptom) -> bool:
    """Wrong in the same way, by some of the same moves, and in no rare situation that is new."""
    if one.kind != original.kind or not one.moves or one.kind == ("short",):
        return one.kind == original.kind
    is_by_the_king = all(each.moves and _mover(each) is dc.KING for each in (one, original))
    return (is_by_the_king or bool({*one.moves} & {*original.moves})) and one.rare <= original.rare


def _mover(symptom: Symptom) -> dc.Kind | None:
    piece = dc.piece_at(symptom.boards[0], symptom.moves[0].origin)
    return piece.kind if piece else None


def _smaller(request: Request) -> Iterator[Request]:
    """Dice go first, since each one multiplies the cost of every later try."""
    board = request.board
    yield from (request.on(with_dice(board, dice)) for dice in fewer_dice(board.dice))
    is_big = len(dc.pieces(board)) > 8
    yield from () if is_big and not request.argument else request.smaller()
    yield from (request.on(supported(each)) for each in _smaller_boards(board))
    yield from request.smaller()


def _smaller_boards(board: dc.Board) -> Iterator[dc.Board]:
    placement = dict(pieces(board))
    kings = [square for square, piece in placement.items() if piece.kind is dc.KING]
    others = [square for square in placement if square not in kings]

    def without(squares: tuple[dc.Position, ...]) -> dc.Board:
        return rearranged(board, (placement | dict.fromkeys(squares)).items())

    for size in (32, 16, 8, 4, 2, 1):
        yield from map(without, partition_all(size, others))
    yield from (replace(board, rights=board.rights - {rook}) for rook in sorted(board.rights))
    yield from (replace(board, targets=board.targets - {at}) for at in sorted(board.targets))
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
    for stand_in in (None, *[dc.Piece(king.color, dc.KNIGHT)] * is_prey):
        for corner in CORNERS if king.color is dc.WHITE else reversed(CORNERS):
            moved = rearranged(board, (placement | {square: stand_in, corner: king}).items())
            if corner not in placement and not dc.in_check(moved, king.color):
                yield moved
