"""The text of a move that names both its squares, and of a turn of such moves."""

import re

from dicechess.errors import ParseError
from dicechess.model.move import PROMOTIONS, Move, Turn
from dicechess.model.piece import LETTERS
from dicechess.notation.pieces import parse_kind, parse_square
from dicechess.support.caches import cached
from dicechess.support.text import clean_text, join_with_or, quoted
from dicechess.support.values import reads, show, show_repr

SUFFIXES = "".join(LETTERS[kind] for kind in PROMOTIONS).lower()
MARKS = "[+#]{0,2}[!?]{0,2}"  # may follow a move in any notation
LONG_MOVE = re.compile(rf"(?ai)([a-h][1-8])[-x]?([a-h][1-8])(?:=?([{SUFFIXES}]))?{MARKS}")


@cached
def uci(move: Move) -> str:
    suffix = LETTERS[move.promotion].lower() if move.promotion else ""
    return f"{move.origin}{move.target}{suffix}"


show.register(Move, uci)
show.register(Turn, lambda turn: ",".join(map(uci, turn)) or "pass")
show_repr.register(Move, lambda move: f"dc.parse_move('{move}')")
show_repr.register(Turn, lambda turn: f"dc.parse_turn('{turn}')")


@reads(Move)
def parse_move(text: str) -> Move:
    """A move that names both its squares.

    >>> parse_move("E7-E8=Q")
    dc.parse_move('e7e8q')
    """
    if not (match := LONG_MOVE.fullmatch(clean_text(text, "move"))):
        how = f"two squares from a1 to h8, then {join_with_or(SUFFIXES)} to promote"
        raise ParseError("move", f"{quoted(text)} is not a move like e2e4 or e7e8q: {how}")
    origin, target, suffix = match.groups()
    return Move(parse_square(origin), parse_square(target), parse_kind(suffix) if suffix else None)
