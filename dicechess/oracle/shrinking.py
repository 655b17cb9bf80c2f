"""Take away whatever a disagreement does not need."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from toolz import partition_all

import dicechess as dc
from dicechess.board import with_dice
from dicechess.effects import make_move
from dicechess.layout import is_over, pieces
from dicechess.oracle.comparing import Disagreement, Examiner
from dicechess.oracle.features import along
from dicechess.oracle.positions import is_fair, rearranged
from dicechess.oracle.protocol import Request, tree_of
from dicechess.payment import price
from dicechess.text.dfen import supported

CORNERS = tuple(map(dc.parse_square, ("a1", "h1", "a8", "h8")))


def shrinks(examiner: Examiner, found: Disagreement, deadline: float) -> Iterator[Disagreement]:
    """Ever smaller disagreements of the same kind, until none is smaller or the time is up."""
    tried = {found.request}
    while smaller := _first_smaller(examiner, found, tried, deadline):
        yield (found := smaller)


def _first_smaller(
    examiner: Examiner, found: Disagreement, tried: set[Request], deadline: float
) -> Disagreement | None:
    for request in _smaller(found.request):
        if time.monotonic() > deadline:
            break
        if request in tried or not is_fair(request.board):
            continue
        tried.add(request)
        with suppress(dc.IllegalMove):  # the turn to play may need what was taken away
            again = examiner.check(request)
            if again and (again.field, again.is_refusal) == (found.field, found.is_refusal):
                return again
    return None


def _smaller(request: Request) -> Iterator[Request]:
    """Dice go first, since each one multiplies the cost of every later try."""
    if request.verb == "play":
        yield from _shorter_turns(request)
    if request.verb == "perft":
        yield from _smaller_counts(request)
    for board in _smaller_boards(request.board):
        yield request._replace(board=supported(board))
    if request.verb in ("moves", "turns") and len(request.board.dice) > 1:
        for move in dc.dice_moves(request.board):
            if (after := _afresh(request.board, move)).dice and not is_over(after):
                yield request._replace(board=after)


def _afresh(board: dc.Board, move: dc.Move) -> dc.Board:
    """The board after `move`, as its DFEN would be read."""
    after = make_move(board, move, 0)
    return with_dice(after, after.dice)


def _fewer(dice: dc.Roll) -> Iterator[dc.Roll]:
    return (dc.Roll(kept) for n in range(1, len(dice)) for kept in combinations(dice, n))


def _smaller_boards(board: dc.Board) -> Iterator[dc.Board]:
    yield from (with_dice(board, dice) for dice in _fewer(board.dice))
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
    """A king that plays no part goes to a quiet corner, where it misleads nobody."""
    if square in CORNERS and not dc.in_check(board, king.color):
        return
    placement = dict(pieces(board))
    for corner in CORNERS if king.color is dc.WHITE else reversed(CORNERS):
        moved = rearranged(board, (placement | {square: None, corner: king}).items())
        if corner not in placement and not dc.in_check(moved, king.color):
            yield moved


def _shorter_turns(request: Request) -> Iterator[Request]:
    board, turn = request.board, dc.parse_turn(request.argument)
    prices = {move: price(before, move) for before, move in along(board, turn)}
    for kept in (kept for n in range(1, len(turn)) for kept in combinations(turn, n)):
        dice = dc.Roll(kind for move in kept for kind in prices[move])
        yield Request("play", with_dice(board, dice), str(dc.Turn(kept)))
    if len(turn) > 1:
        yield Request("play", _afresh(board, turn[0]), str(dc.Turn(turn[1:])))


def _smaller_counts(request: Request) -> Iterator[Request]:
    root = tree_of(request.board, request.argument)
    if not root.rolls:
        yield from (request._replace(argument=str(depth)) for depth in range(1, root.depth or 0))
        return
    rolls = root.rolls
    shorter = [rolls[:n] for n in range(1, len(rolls))]
    lighter = [
        (*rolls[:index], dice, *rolls[index + 1 :])
        for index, roll in enumerate(rolls)
        for dice in _fewer(roll)
    ]
    yield from (request._replace(argument=",".join(map(str, each))) for each in shorter + lighter)
