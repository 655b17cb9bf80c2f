"""Take away whatever a symptom does not need, and never slip to another fault."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from toolz import partition_all

import dicechess as dc
from dicechess.board import with_dice
from dicechess.facade.editing import rearranged
from dicechess.layout import pieces
from dicechess.oracle.positions import is_fair
from dicechess.oracle.rolling import fewer_dice
from dicechess.oracle.symptoms import Symptom
from dicechess.oracle.traits import SPECIAL
from dicechess.oracle.verbs import Request
from dicechess.text.dfen import supported

CORNERS = tuple(map(dc.parse_square, ("a1", "h1", "a8", "h8")))
Ask = Callable[[Request], list[Symptom]]


class Shrunk(NamedTuple):
    symptom: Symptom
    known: Symptom | None = None  # a smaller one, in the same move, that is not new


def shrinks(
    ask: Ask, symptom: Symptom, is_new: Callable[[Symptom], bool], deadline: float
) -> Iterator[Shrunk]:
    """Ever smaller symptoms of the same fault, until none is smaller or the time is up."""
    tried: dict[Request, list[Symptom]] = {symptom.request: []}  # with what was like it, but known
    candidates = _smaller(symptom.request)
    while (request := next(candidates, None)) and time.monotonic() < deadline:
        if request not in tried and is_fair(request.board):
            alike, tried[request] = _alike(ask, request, symptom), []
            if smaller := next(filter(is_new, alike), None):
                yield Shrunk(symptom := smaller)
                tried[symptom.request], candidates = [], _smaller(symptom.request)
                continue
            tried[request] = [each for each in alike if _is_within(each, symptom)][:1]
        yield from (
            Shrunk(symptom, each) for each in tried.get(request, ()) if _is_within(each, symptom)
        )


def _alike(ask: Ask, request: Request, original: Symptom) -> list[Symptom]:
    """The simplest come first."""
    with suppress(dc.IllegalMove):  # a turn may need what was taken away
        alike = (each for each in ask(request) if _is_like(each, original))
        return sorted(alike, key=lambda each: (len(each.moves), len(each.events)))
    return []


def _is_within(one: Symptom, original: Symptom) -> bool:
    """The same move is wrong, and nothing happens that did not. So the original had that fault."""
    if one.kind[:2] == ("field", "clock"):  # without its capture, a move falls under another rule
        return False
    is_same_move = {*one.suspect_moves} & {*original.suspect_moves} or one.kind[0] == "count"
    return bool(is_same_move) and one.events <= frozenset[str]().union(*original.suspects)


def _is_like(one: Symptom, original: Symptom) -> bool:
    """Wrong in the same way, by a piece and under rules that the original had too."""
    had = frozenset[str]().union(*original.suspects)
    needs = {each for each in one.suspects[-1] if each in SPECIAL or each.startswith("kind=")}
    return one.kind == original.kind and (needs <= had or not one.moves)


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
    yield replace(board, clock=0)
    yield replace(board, move_number=1)
    for king in kings:
        yield from _out_of_the_way(board, king, placement[king])
    yield from map(without, combinations(others, 2))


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
