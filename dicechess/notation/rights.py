"""Castling rights, in X-FEN: K or Q for the outermost rook on that side, or else its file."""

import re

from dicechess.errors import ParseError
from dicechess.model.layout import Layout, Squares, king_square, piece_at
from dicechess.model.piece import BLACK, ROOK, WHITE, Color
from dicechess.rules.castling import castles_from
from dicechess.support.text import quoted
from dicechess.vectors import Position

WAY_OUT = "use the rule set dice960 or chess960"


def rooks_at_home(layout: Layout, color: Color) -> tuple[list[Position], list[Position]]:
    """The rooks that could hold a right: on the king's side and the queen's, outermost first."""
    king = king_square(layout, color)
    homes = [castle.rook.origin for castle in castles_from(layout, king).values()] if king else []
    rooks = [home for home in homes if piece_at(layout, home) == (color, ROOK)]
    west = [rook for rook in rooks if king and rook < king]
    return [rook for rook in reversed(rooks) if rook not in west], west


def supported_rights(layout: Layout) -> Squares:
    """The rights whose king and rook are at home: one on each side of a king, at most."""
    wings = (wing for color in Color for wing in rooks_at_home(layout, color))
    held = (next((rook for rook in wing if rook in layout.rights), None) for wing in wings)
    return Squares(filter(None, held))


def read_rights(text: str, layout: Layout) -> dict[str, Position | None]:
    """The rook that each letter names, or None if there is none."""
    letters = "" if text == "-" else text
    has_files = bool(re.fullmatch("[A-Ha-hKQkq]{1,4}", letters) and set(letters) - set("KQkq"))
    if has_files and not layout.rules.chess960:
        raise ParseError("castling", f"{quoted(text)} names files, as Chess960 does: {WAY_OUT}")
    if not (has_files or set(letters) <= set("KQkq")) or len(set(letters)) < len(letters):
        files = " or rooks' files" if layout.rules.chess960 else ""
        raise ParseError("castling", f"{quoted(text)} is not '-' or some of KQkq{files}, each once")
    named = {letter: _rook_named(layout, letter) for letter in letters}
    for wing in rooks_at_home(layout, WHITE) + rooks_at_home(layout, BLACK) if has_files else ():
        if sum(rook in wing for rook in named.values()) > 1:
            raise ParseError("castling", f"{quoted(text)} gives two rights on one side of a king")
    return named


def _rook_named(layout: Layout, letter: str) -> Position | None:
    east, west = rooks_at_home(layout, WHITE if letter.isupper() else BLACK)
    by_file = [rook for rook in east + west if str(rook)[0] == letter.lower()]
    return next(iter({"k": east, "q": west}.get(letter.lower(), by_file)), None)
