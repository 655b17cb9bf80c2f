"""Micro-moves and turns."""

from typing import NamedTuple

from dicechess.piece import LETTERS, Kind
from dicechess.plumbing import shortcut, value
from dicechess.vectors import Position


@value
class Move(NamedTuple):
    """A micro-move. Castling is the king's move.

    >>> str(Move(Position(4, 6), Position(4, 7), Kind.QUEEN))
    'e7e8q'
    """

    origin: Position
    target: Position
    promotion: Kind | None = None

    @shortcut("memo.remembered")
    def __str__(self) -> str:
        suffix = LETTERS[self.promotion].lower() if self.promotion else ""
        return f"{self.origin}{self.target}{suffix}"


Moves = tuple[Move, ...]


@value
class Turn(tuple[Move, ...]):
    """The micro-moves of one turn, in order. A pass has none."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return any(move in (each, str(each)) for each in self)

    def __str__(self) -> str:
        return ",".join(map(str, self)) or "pass"


PASS = Turn()
