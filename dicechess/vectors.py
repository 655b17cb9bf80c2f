"""Squares, vectors, and the vectors along which each piece moves."""

from collections.abc import Mapping
from functools import partial
from operator import add
from typing import Annotated, Any, NamedTuple

from dicechess.errors import ParseError
from dicechess.support.tidy import quoted, tidy
from dicechess.support.values import among, checked, converted, remembered, trusted, value
from dicechess.terms.betza import reaches_of
from dicechess.terms.piece import BLACK, KING, PAWN, WHITE, Piece
from dicechess.terms.rules import DICE, Rules, remembered_by_rules

__all__ = ["MovingVector", "Position", "add_vector", "moving_vectors"]

Coordinate = Annotated[int, among(range(8), "square", "is off the board: use 0 to 7")]


@value
class MovingVector(NamedTuple):
    """So many files to the right and ranks up, as White sees the board."""

    file: int
    rank: int

    def __add__(self, other: "VectorLike") -> Any:  # type: ignore[override]
        if isinstance(other, Position):
            return add_vector(self, other)
        return MovingVector(*map(add, self, converted(MovingVector, other)))

    def __mul__(self, times: int) -> "MovingVector":  # type: ignore[override]
        return MovingVector(self.file * times, self.rank * times)

    def __neg__(self) -> "MovingVector":
        return self * -1

    def __sub__(self, other: "VectorLike") -> Any:
        return self + -converted(MovingVector, other)

    def __rsub__(self, other: "VectorLike") -> Any:
        return -self + other

    def __radd__(self, other: "VectorLike") -> Any:
        return self + other

    def __rmul__(self, times: int) -> "MovingVector":  # type: ignore[override]
        return self * times


VectorLike = MovingVector | tuple[int, int]


@value
class Position(NamedTuple):
    """A square, from a1 = (0, 0) to h8 = (7, 7). No Position lies off the board.

    >>> Position(1, 1) + MovingVector(1, 2)
    dc.parse_square('c4')
    """

    file: Coordinate
    rank: Coordinate

    @remembered
    def __add__(self, other: VectorLike) -> "Position | None":  # type: ignore[override]
        is_vector = type(other) in (MovingVector, tuple) and len(other) == 2
        return add_vector(other, self) if is_vector else tuple(self) + other  # type: ignore[return-value]

    def __str__(self) -> str:
        return "abcdefgh"[self.file] + "12345678"[self.rank]

    def __repr__(self) -> str:
        return f"dc.parse_square('{self}')"

    @staticmethod
    def _read(text: str) -> "Position":
        return parse_square(text)


@value
class Step(NamedTuple):
    """A square, with the vector that justifies going there."""

    vector: MovingVector
    target: Position


SquareLike = Position | tuple[int, int] | str
as_square = partial(converted, Position)
SQUARES = tuple(trusted(Position, file, rank) for file in range(8) for rank in range(8))
SQUARE_NAMED = {str(square): square for square in SQUARES}

# Each colour's ranks, counted from its own end.
FIRST_RANK = {WHITE: 0, BLACK: 7}
SECOND_RANK = {WHITE: 1, BLACK: 6}
LAST_RANK = {WHITE: 7, BLACK: 0}


def parse_square(text: str) -> Position:
    """The square of a name from a1 to h8.

    >>> tuple(parse_square("E2"))
    (4, 1)
    """
    is_clean = type(text) is str and text in SQUARE_NAMED
    if square := SQUARE_NAMED.get(text if is_clean else tidy(text, "square").lower()):
        return square
    raise ParseError("square", f"{quoted(text)} is not a square from a1 to h8")


def square_at(file: int, rank: int) -> Position:
    return SQUARES[8 * file + rank]


@checked
def add_vector(vector: VectorLike, position: SquareLike) -> Position | None:
    """The square one `vector` away from `position`, or None off the board.

    >>> print(add_vector(MovingVector(1, 2), Position(6, 0)))
    h3
    >>> print(add_vector(MovingVector(2, 1), Position(6, 0)))
    None
    """
    file, rank = map(add, position, vector)
    return square_at(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None


PAWN_VECTORS: dict[str, tuple[tuple[int, int], ...]] = {
    WHITE: ((0, 1), (-1, 1), (1, 1)),
    BLACK: ((0, -1), (-1, -1), (1, -1)),
}


def reaches(rules: Rules | str, piece: Piece | tuple[str, str]) -> Mapping[tuple[int, int], int]:
    """A piece is its vectors, each with how many times one move may repeat it."""
    color, kind = piece
    if kind is PAWN:
        return dict.fromkeys(PAWN_VECTORS[color], 1)
    return reaches_of("K" if kind is KING else getattr(rules, kind))


@checked
def moving_vectors(
    piece: Piece | tuple[str, str], rules: Rules | str = DICE
) -> tuple[MovingVector, ...]:
    """The directions in which `piece` moves.

    >>> [tuple(vector) for vector in moving_vectors(Piece(BLACK, PAWN))]
    [(0, -1), (-1, -1), (1, -1)]
    """
    return tuple(trusted(MovingVector, *vector) for vector in reaches(rules, piece))


@remembered_by_rules
def reach(rules: Rules, piece: Piece, origin: Position, vector: MovingVector) -> int:
    """How far `piece` goes along `vector`. Along one that is not its own, as far as along any."""
    if piece.kind is PAWN and origin.rank == SECOND_RANK[piece.color] and vector.file == 0:
        return 2
    own = reaches(rules, piece)
    return own.get((vector.file, vector.rank)) or max(own.values())


@remembered
def crossed(origin: Position, step: Step) -> tuple[Position, ...]:
    """The squares that `step` passes over, between `origin` and its target."""
    ahead = add_vector.unchecked(step.vector, origin)
    return (ahead, *crossed(ahead, step)) if ahead and ahead not in (origin, step.target) else ()
