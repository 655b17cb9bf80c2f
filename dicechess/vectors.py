"""The first step: a vector added to a square gives a square, and a piece is its vectors."""

from operator import add
from typing import Any, NamedTuple

from dicechess.model.piece import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Kind, Piece
from dicechess.support.caches import cached
from dicechess.support.values import checked, converted, value

__all__ = ["MovingVector", "Position", "add_vector", "moving_vectors"]


@value
class MovingVector(NamedTuple):
    """So many files to the right and ranks up, as White sees the board.

    >>> 2 * MovingVector(1, 2) - MovingVector(0, 1)
    MovingVector(file=2, rank=3)
    """

    file: int
    rank: int

    def __add__(self, other: "VectorLike") -> Any:  # type: ignore[override]
        if isinstance(other, Position):
            return add_vector(self, other)
        file, rank = converted(MovingVector, other)
        return MovingVector(self.file + file, self.rank + rank)

    def __radd__(self, other: "VectorLike") -> Any:
        return self + other

    def __mul__(self, times: int) -> "MovingVector":  # type: ignore[override]
        return MovingVector(self.file * times, self.rank * times)

    def __rmul__(self, times: int) -> "MovingVector":  # type: ignore[override]
        return self * times

    def __neg__(self) -> "MovingVector":
        return self * -1

    def __sub__(self, other: "VectorLike") -> Any:
        return self + -converted(MovingVector, other)

    def __rsub__(self, other: "VectorLike") -> Any:
        return -self + other


VectorLike = MovingVector | tuple[int, int]


@value
class Position(NamedTuple):
    """A square, from a1 = (0, 0) to h8 = (7, 7). No Position lies off the board.

    >>> Position(1, 1) + MovingVector(1, 2)
    dc.parse_square('c4')
    """

    file: int
    rank: int

    @cached
    def __add__(self, other: VectorLike) -> "Position | None":  # type: ignore[override]
        is_vector = type(other) in (MovingVector, tuple) and len(other) == 2
        return add_vector(other, self) if is_vector else tuple(self) + other  # type: ignore[return-value]


SquareLike = Position | tuple[int, int] | str
SQUARES = tuple(Position(file, rank) for file in range(8) for rank in range(8))

# Each colour's ranks, counted from its own end.
FIRST_RANK = {WHITE: 0, BLACK: 7}
SECOND_RANK = {WHITE: 1, BLACK: 6}
LAST_RANK = {WHITE: 7, BLACK: 0}


def square_at(file: int, rank: int) -> Position:
    return SQUARES[8 * file + rank]


@checked  # its arguments may be given as text, or as plain tuples
def add_vector(vector: VectorLike, position: SquareLike) -> Position | None:
    """The square one `vector` away from `position`, or None off the board.

    >>> print(add_vector(MovingVector(1, 2), Position(6, 0)))
    h3
    >>> print(add_vector(MovingVector(2, 1), Position(6, 0)))
    None
    """
    file, rank = map(add, position, vector)
    return square_at(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None


def vectors(*pairs: tuple[int, int]) -> tuple[MovingVector, ...]:
    return tuple(MovingVector(*pair) for pair in pairs)


STRAIGHT = vectors((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = vectors((1, 1), (1, -1), (-1, -1), (-1, 1))
LEAPS = vectors((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
PAWN_VECTORS = {WHITE: vectors((0, 1), (-1, 1), (1, 1)), BLACK: vectors((0, -1), (-1, -1), (1, -1))}
TO_THE_EDGE = 7
Reaches = dict[MovingVector, int]  # each vector, and how many times one move may repeat it


class Movements(dict[Kind, Reaches]):
    """How each kind moves. A rule set stands for its own, which may have invented pieces."""


USUAL_MOVEMENTS = Movements(
    {
        KNIGHT: dict.fromkeys(LEAPS, 1),
        BISHOP: dict.fromkeys(DIAGONAL, TO_THE_EDGE),
        ROOK: dict.fromkeys(STRAIGHT, TO_THE_EDGE),
        QUEEN: dict.fromkeys(STRAIGHT + DIAGONAL, TO_THE_EDGE),
        KING: dict.fromkeys(STRAIGHT + DIAGONAL, 1),
    }
)


def reaches(piece: Any, rules: object) -> Reaches:
    """The vectors of a piece, with how far it goes along each. Only a pawn's depend on its side."""
    if piece.kind is PAWN:
        return dict.fromkeys(PAWN_VECTORS[piece.color], 1)
    return converted(Movements, rules)[piece.kind]


@checked
def moving_vectors(
    piece: Piece | tuple[str, str], rules: Movements | object = USUAL_MOVEMENTS
) -> tuple[MovingVector, ...]:
    """The directions in which `piece` moves, usually or under a rule set.

    >>> [tuple(vector) for vector in moving_vectors(Piece(BLACK, PAWN))]
    [(0, -1), (-1, -1), (1, -1)]
    """
    return tuple(reaches(piece, rules))
