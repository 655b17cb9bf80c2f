"""A piece is a colour and a kind."""

from typing import TYPE_CHECKING, NamedTuple, Self

from dicechess.support.values import Word, value


class Color(Word):
    """A side. `WHITE.other` is `BLACK`."""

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


@value  # its parts may be given as text, and it can be printed
class _PieceFields(NamedTuple):
    color: Color
    kind: Kind


class Piece(_PieceFields):
    """A piece. Its text is its FEN letter.

    >>> str(Piece(BLACK, KNIGHT)), str(Piece("white", "pawn"))
    ('n', 'P')
    """

    __slots__ = ()

    if TYPE_CHECKING:

        def __new__(cls, color: Color | str, kind: Kind | str) -> Self: ...
