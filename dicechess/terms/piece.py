"""Colours, kinds and pieces."""

from typing import TYPE_CHECKING, NamedTuple, Self

from dicechess.errors import ParseError
from dicechess.support.tidy import quoted, tidy
from dicechess.support.values import Word, value


class Color(Word):
    """A side. `WHITE.other` is `BLACK`."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        return BLACK if self is WHITE else WHITE

    @staticmethod
    def _read(text: str) -> "Color":
        return parse_color(text)


class Kind(Word):
    """What a piece is, and what a die shows: the faces 1 to 6, in this order."""

    PAWN = "pawn"
    KNIGHT = "knight"
    BISHOP = "bishop"
    ROOK = "rook"
    QUEEN = "queen"
    KING = "king"

    @staticmethod
    def _read(text: str) -> "Kind":
        return parse_kind(text)


WHITE, BLACK = Color
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = KINDS = tuple(Kind)
LETTERS = dict(zip(KINDS, "PNBRQK", strict=True))
COLOR_NAMED = {"w": WHITE, "white": WHITE, "b": BLACK, "black": BLACK}
KIND_NAMED = {
    name: kind
    for kind, *names in zip(KINDS, "123456", "pnbrqk", "♙♘♗♖♕♔", "♟♞♝♜♛♚", strict=True)
    for name in (*names, kind.value)
}


@value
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

    def __str__(self) -> str:
        return LETTERS[self.kind] if self.color is WHITE else LETTERS[self.kind].lower()

    def __repr__(self) -> str:
        return f"dc.Piece({self.color!r}, {self.kind!r})"

    @staticmethod
    def _read(text: str) -> "Piece":
        if (letter := tidy(text, "piece").translate(FIGURINES)) not in PIECE_LETTERED:
            raise ParseError("piece", f"{quoted(text)} is not one of PNBRQK for White, or pnbrqk")
        return PIECE_LETTERED[letter]


PIECE_LETTERED = {str(Piece(color, kind)): Piece(color, kind) for color in Color for kind in KINDS}
FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚", "PNBRQKpnbrqk")


def parse_color(text: str, field: str = "colour") -> Color:
    if color := COLOR_NAMED.get(tidy(text, field).lower()):
        return color
    raise ParseError(field, f"{quoted(text)} is not w or b")


def parse_kind(text: str, field: str = "kind") -> Kind:
    if kind := KIND_NAMED.get(tidy(text, field).lower()):
        return kind
    raise ParseError(field, f"{quoted(text)} is not one of PNBRQK, 1 to 6, or a piece's name")
