"""Micro-moves and turns."""

from functools import cache
from typing import NamedTuple

from dicechess.piece import LETTERS, Kind
from dicechess.vectors import Position


class Move(NamedTuple):
    """A micro-move. Castling is the king's move.

    >>> str(Move(Position(4, 6), Position(4, 7), Kind.QUEEN))
    'e7e8q'
    """

    origin: Position
    target: Position
    promotion: Kind | None = None

    @cache  # noqa: B019 - there are few moves, and listings print each one very often
    def __str__(self) -> str:
        suffix = LETTERS[self.promotion].lower() if self.promotion else ""
        return f"{Position(*self.origin)}{Position(*self.target)}{suffix}"

    def __repr__(self) -> str:
        return f"dc.parse_move('{self}')"


Moves = tuple[Move, ...]


class Turn(tuple[Move, ...]):
    """The micro-moves of one turn, in order. A pass has none."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return any(move in (each, str(each)) for each in self)

    def __str__(self) -> str:
        return ",".join(map(str, self)) or "pass"

    def __repr__(self) -> str:
        return f"dc.parse_turn('{self}')"


PASS = Turn()
