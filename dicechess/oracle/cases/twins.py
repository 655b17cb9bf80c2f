"""Twins differ in one thing only. An engine whose key lacks that thing gives both one answer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from toolz import dissoc

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.model.layout import Squares, pieces, placed
from dicechess.model.move import PASS
from dicechess.notation.dfen import COUNTERS, fields_of, supported
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import before_its_roll, fewer_dice
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.support.values import changed
from dicechess.vectors import SQUARES


def each_form(rolled: dc.Board) -> list[Request]:
    """A request of each form about a board whose game goes on."""
    bare = before_its_roll(rolled)
    turn = next(iter(dc.legal_turns(rolled)), PASS)
    other_dice = with_dice(rolled, dc.Roll(rolled.dice[1:]))
    square = turn[0].target if turn else SQUARES[0]
    return [
        *(verb(rolled) for verb in (FirstMoves, Pseudo, WholeTurns, Successors, Odds)),
        *(Play(rolled, turn), Next(rolled, dc.Turn(turn[:1])), Perft(rolled, 1)),
        *(Pseudo(bare), Attackers(bare, square, bare.side), Odds(bare), Perft(bare, 1)),
        *(Perft.along(bare, rolled.dice), Perft.along(other_dice, rolled.dice)),
        Legal(rolled, turn),
    ]


def with_piece(board: dc.Board, square: dc.Position, piece: dc.Piece | None) -> dc.Board:
    return supported(changed(board, cells=placed(board, {square: piece})))


def twins_of(request: Request) -> Iterator[Iterable[Request]]:
    """For each thing, the ways to ask `request` with only that thing changed."""
    board = request.board
    men = [(at, piece) for at, piece in pieces(board) if piece.kind is not dc.KING]
    things: list[Iterable[dc.Board]] = [
        [replace(board, side=board.side.other)],
        *([replace(board, rights=Squares(board.rights - {rook}))] for rook in board.rights),
        *([replace(board, targets=Squares(board.targets - {at}))] for at in board.targets),
        [with_dice(board, dice) for dice in fewer_dice(board.dice)][::-1],
        (with_piece(board, at, None) for at, _ in men),
        (with_piece(board, at, dc.Piece(color.other, kind)) for at, (color, kind) in men),
        (with_piece(board, at, dc.Piece(color, dc.QUEEN)) for at, (color, _) in men),
        [replace(board, clock=board.clock + 1)] if isinstance(request, Play) else [],
    ]
    yield from (map(request.on, boards) for boards in things)
    yield (each for each in request.smaller() if each.board == board)


def what_differs(one: Request, other: Request) -> dict[str, tuple[str, str]]:
    """What two requests differ in, by name. The counters are named only if nothing else is."""
    ours = _parts(one)
    theirs = _parts(other)
    pairs = {name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]}
    return dissoc(pairs, *COUNTERS) or pairs


def _parts(request: Request) -> dict[str, str]:
    asked = f"{request.verb} {request.argument}".strip()
    dice = str(request.board.dice) or "-"
    return fields_of(dc.dfen(before_its_roll(request.board))) | {"dice": dice, "request": asked}
