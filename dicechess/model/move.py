"""A turn is some moves. One of them is also called a micro-move."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from dicechess.model.piece import BISHOP, KNIGHT, QUEEN, ROOK, Kind
from dicechess.support.collections import TupleOf
from dicechess.support.values import value
from dicechess.vectors import Position, SquareLike

PROMOTIONS = (KNIGHT, BISHOP, ROOK, QUEEN)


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


@value
class Turn(TupleOf[Move]):
    """The micro-moves of one turn, in order. A pass has none."""

    __slots__ = ()
    item = Move


PASS = Turn()
Moves = tuple[Move, ...]
MoveLike = Move | tuple[SquareLike, SquareLike] | str
TurnLike = Iterable[MoveLike] | Move | str
