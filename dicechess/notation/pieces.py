"""The text of colours, kinds, pieces, squares and dice."""

from collections.abc import Iterable
from functools import partial

from dicechess.errors import ParseError
from dicechess.model.dice import Roll
from dicechess.model.layout import Squares
from dicechess.model.piece import BLACK, KINDS, LETTERS, WHITE, Color, Kind, Piece
from dicechess.support.text import bounded_list, clean_text, quoted, words
from dicechess.support.values import among, converted, reads, reads_fields, show, show_repr
from dicechess.vectors import SQUARES, Position

FAIR_FACES = "".join(LETTERS.values())
COLOR_NAMED = {"w": WHITE, "white": WHITE, "b": BLACK, "black": BLACK}
KIND_NAMED = {
    name: kind
    for kind, *names in zip(KINDS, "123456", "pnbrqk", "♙♘♗♖♕♔", "♟♞♝♜♛♚", strict=True)
    for name in (*names, kind.value)
}
FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚", "PNBRQKpnbrqk")


@show.register
def letter_of(piece: Piece) -> str:
    return LETTERS[piece.kind] if piece.color is WHITE else LETTERS[piece.kind].lower()


@show.register
def square_name(square: Position) -> str:
    return "abcdefgh"[square.file] + "12345678"[square.rank]


show.register(Roll, lambda roll: "".join(map(LETTERS.__getitem__, roll)))
show_repr.register(Piece, lambda piece: f"dc.Piece({piece.color!r}, {piece.kind!r})")
show_repr.register(Position, lambda square: f"dc.parse_square('{square}')")
show_repr.register(Roll, lambda roll: f"dc.parse_dice('{roll}')" if roll else "dc.Roll()")
PIECE_LETTERED = {str(Piece(color, kind)): Piece(color, kind) for color in Color for kind in KINDS}
SQUARE_NAMED = {str(square): square for square in SQUARES}
on_the_board = among(range(8), "square", "is off the board: use 0 to 7")
reads_fields(Position, file=on_the_board, rank=on_the_board)
as_square = partial(converted, Position)


@reads(Color)
def parse_color(text: str, field: str = "colour") -> Color:
    if color := COLOR_NAMED.get(clean_text(text, field).lower()):
        return color
    raise ParseError(field, f"{quoted(text)} is not w or b")


@reads(Kind)
def parse_kind(text: str, field: str = "kind") -> Kind:
    if kind := KIND_NAMED.get(clean_text(text, field).lower()):
        return kind
    raise ParseError(field, f"{quoted(text)} is not one of PNBRQK, 1 to 6, or a piece's name")


@reads(Piece)
def _parse_piece(text: str) -> Piece:
    if (letter := clean_text(text, "piece").translate(FIGURINES)) not in PIECE_LETTERED:
        raise ParseError("piece", f"{quoted(text)} is not one of PNBRQK for White, or pnbrqk")
    return PIECE_LETTERED[letter]


@reads(Position)
def parse_square(text: str) -> Position:
    """The square of a name from a1 to h8.

    >>> tuple(parse_square("E2"))
    (4, 1)
    """
    is_clean = type(text) is str and text in SQUARE_NAMED
    if square := SQUARE_NAMED.get(text if is_clean else clean_text(text, "square").lower()):
        return square
    raise ParseError("square", f"{quoted(text)} is not a square from a1 to h8")


@reads(Squares)
def _read_squares(given: Iterable[object]) -> Squares:
    return Squares(map(as_square, bounded_list(given, "squares")))


@reads(Roll)
def parse_dice(text: str) -> Roll:
    """One to three dice, as letters, faces or names.

    >>> parse_dice("[3, 1, 2]") == parse_dice("pawn knight bishop") == parse_dice("bnp")
    True
    """
    dice = Roll(parse_kind(name, "dice") for word in words(text, "dice") for name in _names(word))
    if not 1 <= len(dice) <= 3:
        raise ParseError("dice", f"{quoted(text)} has {len(dice)} dice, not one to three")
    return dice


def _names(word: str) -> list[str]:
    is_run = word.isdigit() or all(char.lower() in KIND_NAMED for char in word)
    return list(word) if is_run else [word]


def parse_faces(text: str) -> str:
    faces = "".join(clean_text(text, "faces").upper().split())
    if not (1 <= len(faces) <= 20 and set(faces) <= set(FAIR_FACES)):
        raise ParseError("faces", f"{quoted(text)} is not 1 to 20 of the letters {FAIR_FACES}")
    return "".join(sorted(faces, key=FAIR_FACES.index))
