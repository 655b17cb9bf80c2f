"""Micro-moves and turns."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from dicechess.errors import ParseError
from dicechess.support.tidy import either, limited, quoted, tidy
from dicechess.support.values import converted, remembered, value
from dicechess.terms.piece import BISHOP, KNIGHT, LETTERS, QUEEN, ROOK, Kind, parse_kind
from dicechess.vectors import Position, SquareLike, parse_square

PROMOTIONS = (KNIGHT, BISHOP, ROOK, QUEEN)
SUFFIXES = "".join(LETTERS[kind] for kind in PROMOTIONS).lower()
MARKS = "[+#]{0,2}[!?]{0,2}"  # may follow a move in any notation
LONG_MOVE = re.compile(rf"(?ai)([a-h][1-8])[-x]?([a-h][1-8])(?:=?([{SUFFIXES}]))?{MARKS}")


@value
class _MoveFields(NamedTuple):
    origin: Position
    target: Position
    promotion: Kind | None = None


class Move(_MoveFields):
    """A micro-move. Castling is the king's move.

    >>> str(Move("e7", Position(4, 7), Kind.QUEEN))
    'e7e8q'
    """

    __slots__ = ()

    if TYPE_CHECKING:

        def __new__(
            cls, origin: SquareLike, target: SquareLike, promotion: str | None = None
        ) -> Self: ...

    @remembered
    def __str__(self) -> str:
        suffix = LETTERS[self.promotion].lower() if self.promotion else ""
        return f"{self.origin}{self.target}{suffix}"

    def __repr__(self) -> str:
        return f"dc.parse_move('{self}')"

    @staticmethod
    def _read(text: str) -> "Move":
        return parse_move(text)


Moves = tuple[Move, ...]
MoveLike = Move | tuple[SquareLike, SquareLike] | str


@value
class Turn(tuple[Move, ...]):
    """The micro-moves of one turn, in order. A pass has none."""

    __slots__ = ()

    def __new__(cls, moves: Iterable[object] = ()) -> Self:
        return super().__new__(cls, [converted(Move, each) for each in limited(moves, "turn")])

    def __contains__(self, move: object) -> bool:
        return any(move in (each, str(each)) for each in self)

    def __str__(self) -> str:
        return ",".join(map(str, self)) or "pass"

    def __repr__(self) -> str:
        return f"dc.parse_turn('{self}')"


PASS = Turn()
TurnLike = Iterable[MoveLike] | Move | str


def parse_move(text: str) -> Move:
    """A move that names both its squares.

    >>> parse_move("E7-E8=Q")
    dc.parse_move('e7e8q')
    """
    if not (match := LONG_MOVE.fullmatch(tidy(text, "move"))):
        how = f"two squares from a1 to h8, then {either(SUFFIXES)} to promote"
        raise ParseError("move", f"{quoted(text)} is not a move like e2e4 or e7e8q: {how}")
    origin, target, suffix = match.groups()
    return Move(parse_square(origin), parse_square(target), parse_kind(suffix) if suffix else None)
