"""A layout as one integer: a bit for the side to move, and then planes with a bit for each square.

The last plane is wider. It has a bit for each piece on each square, in the order of the squares.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import getitem
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.model.layout import Layout, Squares, cell
from dicechess.model.piece import BLACK, KINDS, KING, WHITE, Color, Kind, Piece
from dicechess.vectors import SQUARES, Position

BLACK_TO_MOVE = 1
SIDES = (WHITE, BLACK)  # so `SIDES[bits & BLACK_TO_MOVE]` is to move
PIECES = [Piece(color, kind) for color in SIDES for kind in KINDS]
# Each plane is named by its bit for a1.
WHITES, BLACKS, KINGS, TARGETS, LATE_PAWNS, RIGHTS, MOVED, PLACED = (2 << 64 * n for n in range(8))
OCCUPIED = WHITES | BLACKS
SEEN = OCCUPIED | KINGS  # all that a ray sees of a piece
FIELDS = {"targets": TARGETS, "late_pawns": LATE_PAWNS, "rights": RIGHTS, "moved": MOVED}


BIT_OF_LENGTH = [1 << length >> 1 for length in range(PLACED.bit_length() + 64 * len(PIECES))]


def on(squares: Iterable[Position], planes: int) -> int:
    """The bits of these squares in these planes."""
    return sum(planes << cell(square) for square in squares)


def everywhere(planes: int) -> int:
    return planes * (2**64 - 1)


def single_bits(bits: int) -> list[int]:
    """Each bit that is set, from the lowest."""
    found = []
    while bits:
        found.append(highest := BIT_OF_LENGTH[bits.bit_length()])
        bits ^= highest
    return found[::-1]


def placed(piece: Piece, square: Position) -> int:
    return PLACED << len(PIECES) * cell(square) + PIECES.index(piece)


def piece_and_square(bit: int) -> tuple[Piece, Position]:
    """The inverse of `placed`."""
    index, number = divmod(bit.bit_length() - PLACED.bit_length(), len(PIECES))
    return PIECES[number], SQUARES[index]


def _bits_of_each_piece(square: Position) -> dict[Piece | None, int]:
    planes = (WHITES << 64 * SIDES.index(color) | KINGS * (kind is KING) for color, kind in PIECES)
    found = zip(PIECES, planes, strict=True)
    return {None: 0} | {
        piece: placed(piece, square) | each << cell(square) for piece, each in found
    }


BITS_OF = [_bits_of_each_piece(square) for square in SQUARES]  # by cell, and then by piece
ANY_PIECE = [SEEN << index | (2**12 - 1) * PLACED << 12 * index for index in range(64)]
PIECE_OF = [{bits: piece for piece, bits in of_a_cell.items()} for of_a_cell in BITS_OF]
ALL_PIECES = sum(ANY_PIECE)
HISTORY = BLACK_TO_MOVE | everywhere(sum(FIELDS.values()))
OF_THIS_TURN = everywhere(LATE_PAWNS | MOVED)
ANYWHERE = {piece: sum(placed(piece, square) for square in SQUARES) for piece in PIECES}


def anywhere(color: Color, kinds: Iterable[Kind]) -> int:
    """The placed bits of these pieces, on every square."""
    return sum(ANYWHERE[Piece(color, kind)] for kind in set(kinds))


KING_OF = [anywhere(color, [KING]) for color in SIDES]


@lru_cache(maxsize=4096)
def history_of(bits: int) -> dict[str, Any]:
    """The fields of a layout, but for its cells and its rules."""
    fields = {name: bits // plane % 2**64 for name, plane in FIELDS.items()}
    squares = {
        name: Squares(SQUARES[bit.bit_length() - 1] for bit in single_bits(mask))
        for name, mask in fields.items()
    }
    return {"side": SIDES[bits & BLACK_TO_MOVE], **squares}


@lru_cache(maxsize=4096)
def _history_bits(side: Color, *fields: Squares) -> int:
    return SIDES.index(side) | sum(map(on, fields, FIELDS.values()))


class Packer:
    """Between layouts and integers. It remembers the last cells: the next are mostly like them."""

    def __init__(self) -> None:
        self._last: tuple[PVector[Piece | None], int] = pvector([None] * 64), 0

    def pack(self, layout: Layout) -> int:
        cells, pieces = self._last
        if cells is not layout.cells:
            pieces = sum(filter(None, map(getitem, BITS_OF, layout.cells)))
            self._last = layout.cells, pieces
        fields = layout.targets, layout.late_pawns, layout.rights, layout.moved
        return pieces | _history_bits(layout.side, *fields)

    def cells(self, bits: int) -> PVector[Piece | None]:
        cells, pieces = self._last
        bits &= ALL_PIECES
        edits: list[Any] = []
        differing = (bits ^ pieces) >> PLACED.bit_length() - 1
        while differing:
            index = (differing.bit_length() - 1) // 12
            edits += index, PIECE_OF[index][bits & ANY_PIECE[index]]
            differing &= (1 << 12 * index) - 1
        self._last = (cells := cells.mset(*edits)), bits
        return cells
