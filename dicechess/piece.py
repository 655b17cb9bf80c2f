"""Colours, kinds and pieces."""

from typing import NamedTuple

from dicechess.plumbing import Word, value


class Color(Word):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        return BLACK if self is WHITE else WHITE


class Kind(Word):
    """What a piece is, and what a die shows: the faces 1 to 6, in this order."""

    PAWN = "pawn"
    KNIGHT = "knight"
    BISHOP = "bishop"
    ROOK = "rook"
    QUEEN = "queen"
    KING = "king"


WHITE, BLACK = Color
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = KINDS = tuple(Kind)
LETTERS = dict(zip(KINDS, "PNBRQK", strict=True))


@value
class Piece(NamedTuple):
    """A piece. Its text is its FEN letter.

    >>> str(Piece(BLACK, KNIGHT)), str(Piece("white", "pawn"))
    ('n', 'P')
    """

    color: Color
    kind: Kind

    def __str__(self) -> str:
        return LETTERS[self.kind] if self.color is WHITE else LETTERS[self.kind].lower()
