"""Colours, kinds and pieces."""

from enum import StrEnum
from typing import NamedTuple


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        return BLACK if self is WHITE else WHITE

    def __repr__(self) -> str:
        return f"dc.{self.name}"


class Kind(StrEnum):
    """What a piece is, and what a die shows: the faces 1 to 6, in this order."""

    PAWN = "pawn"
    KNIGHT = "knight"
    BISHOP = "bishop"
    ROOK = "rook"
    QUEEN = "queen"
    KING = "king"

    def __repr__(self) -> str:
        return f"dc.{self.name}"


WHITE, BLACK = Color
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = KINDS = tuple(Kind)
LETTERS = dict(zip(KINDS, "PNBRQK", strict=True))


class Piece(NamedTuple):
    """A piece. Its text is its FEN letter.

    >>> str(Piece(BLACK, KNIGHT))
    'n'
    """

    color: Color
    kind: Kind

    def __str__(self) -> str:
        return LETTERS[self.kind] if self.color is WHITE else LETTERS[self.kind].lower()

    def __repr__(self) -> str:
        return f"dc.Piece({self.color!r}, {self.kind!r})"


# Each piece is made once and shared, which makes comparing boards quick.
PIECES = {(color, kind): Piece(color, kind) for color in Color for kind in Kind}
