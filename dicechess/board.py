"""A board is a layout with dice, clocks and the memory of the maximum."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.dice import NO_DICE, Roll
from dicechess.errors import DiceChessError
from dicechess.layout import Layout, pieces
from dicechess.piece import Piece
from dicechess.plumbing.values import Count, changed, value
from dicechess.vectors import SQUARES, Position
from dicechess.victory import is_over, victory

Placement = Iterable[tuple[Position, Piece | None]]


@value
@dataclass(frozen=True, repr=False)
class Board(Layout):
    """A game at one moment. Get one from `parse`, `diagram` or play: the constructor is private."""

    dice: Roll = NO_DICE  # those not yet spent
    clock: Count = 0
    move_number: Count = 1
    spare: int | None = None  # in a begun turn, how many dice `max-dice` lets it leave unspent

    def _check(self) -> None:
        if not isinstance(self.cells, PVector):
            raise DiceChessError("a Board comes from dc.parse, dc.diagram or play")

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle of pyrsistent's vector in C does not load where there is only the pure one.
        others = {each.name: getattr(self, each.name) for each in fields(self)[1:]}
        return partial(board_with, **others), (tuple(pieces(self)),)

    def __str__(self) -> str:
        from dicechess.text.diagrams import write_diagram

        return write_diagram(self)

    def __repr__(self) -> str:
        from dicechess.text.diagrams import board_repr

        return board_repr(self)

    def _repr_svg_(self) -> str:
        from dicechess.pictures.drawing import draw

        return str(draw(self))


def board_with(placement: Placement, **others: Any) -> Board:
    """A board with this placement and these other fields."""
    return Board(pvector(map(dict(placement).get, SQUARES)), **others)


def is_begun(board: Board) -> bool:
    """Whether the side to move has made a micro-move in this turn."""
    return board.spare is not None


def awaits_roll(board: Board) -> bool:
    return bool(board.rules.dice) and not (board.dice or is_begun(board) or is_over(board))


def with_dice(board: Board, dice: Roll) -> Board:
    """`board` at the start of a turn with these dice. A win by what has moved is not forgotten."""
    fresh = changed(board, dice=dice, late_pawns=frozenset(), moved=frozenset(), spare=None)
    if board.moved and victory(board) not in (None, victory(fresh)):
        return changed(fresh, moved=board.moved)
    return fresh


def without_clocks(board: Board) -> Board:
    """The clocks change no line of play, but for move 1 under `opening-pawn`."""
    is_past_the_opening = board.rules.opening_pawn and board.move_number > 1
    return changed(board, clock=0, move_number=2 if is_past_the_opening else 1)
