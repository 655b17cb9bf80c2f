"""A layout is all that decides where pieces can go: a position without its dice and clocks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pyrsistent import PVector
from toolz import concat

from dicechess.model.move import Move
from dicechess.model.piece import BLACK, KING, WHITE, Color, Piece
from dicechess.model.rule_set import DICE, Rules
from dicechess.support.collections import SetOf
from dicechess.support.values import value
from dicechess.vectors import SQUARES, Position, SquareLike

KINGS = frozenset([Piece(WHITE, KING), Piece(BLACK, KING)])
CELLS: dict[SquareLike, int] = {square: index for index, square in enumerate(SQUARES)}
Changes = dict[Position, Piece | None]  # the squares that a move empties or fills


class Squares(SetOf[Position]):
    """A sorted set of squares."""

    __slots__ = ()
    item = Position


NO_SQUARES = Squares()


@value
@dataclass(frozen=True)
class Layout:
    """The pieces, and what the rules remember of how they came there."""

    cells: PVector[Piece | None]  # one for each of the SQUARES
    side: Color = WHITE  # to move
    rules: Rules = DICE
    rights: Squares = NO_SQUARES  # the rooks that may still castle
    targets: Squares = NO_SQUARES  # for en passant: the squares that double steps have crossed
    late_pawns: Squares = NO_SQUARES  # those that came too late to take en passant
    # No law reads or writes these two. They are notes that house rules keep during a turn.
    moved: Squares = NO_SQUARES
    ended_by: str | None = None

    def in_cell(self, index: int) -> Piece | None:
        return self.cells[index]


def cell(square: SquareLike) -> int:
    return CELLS[square]


def piece_at(layout: Layout, square: SquareLike) -> Piece | None:
    return layout.in_cell(CELLS[square])


def mover_of(layout: Layout, move: Move) -> Piece:
    piece = piece_at(layout, move.origin)
    assert piece, "a valid move starts on a piece"
    return piece


def pieces(layout: Layout) -> Iterator[tuple[Position, Piece]]:
    """Each occupied square with its piece, in order."""
    return ((square, piece) for square, piece in zip(SQUARES, layout.cells, strict=True) if piece)


def placed(layout: Layout, changes: Mapping[Position, Piece | None]) -> PVector[Piece | None]:
    """The cells of `layout`, with each changed square filled or emptied."""
    return layout.cells.mset(*concat((cell(square), piece) for square, piece in changes.items()))


def blocker(layout: Layout, squares: Iterable[Position]) -> Position | None:
    """The first of `squares` that is not empty."""
    return next((square for square in squares if piece_at(layout, square)), None)


def king_square(layout: Layout, color: Color) -> Position | None:
    cells = tuple(layout.cells)
    return SQUARES[cells.index((color, KING))] if (color, KING) in cells else None


def holds_king(layout: Layout, square: Position) -> bool:
    return piece_at(layout, square) in KINGS
