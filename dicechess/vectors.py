"""Squares, vectors, and the vectors along which each piece moves."""

from itertools import starmap
from math import gcd
from typing import Annotated, NamedTuple

from dicechess.piece import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Piece
from dicechess.plumbing import among, real, shortcut, value

__all__ = ["MovingVector", "Position", "add_vector", "moving_vectors"]


Coordinate = Annotated[int, among(range(8), "square", "is off the board: use 0 to 7")]


@value
class MovingVector(NamedTuple):
    """So many files to the right and ranks up, as White sees the board."""

    file: int
    rank: int


@value
class Position(NamedTuple):
    """A square, from a1 = (0, 0) to h8 = (7, 7). No Position lies off the board."""

    file: Coordinate
    rank: Coordinate

    def __str__(self) -> str:
        return "abcdefgh"[self.file] + "12345678"[self.rank]


@value
class Step(NamedTuple):
    """A square, with the vector that justifies going there."""

    vector: MovingVector
    target: Position


def add_vector(vector: MovingVector, position: Position) -> Position | None:
    """The square one `vector` away from `position`, or None off the board.

    >>> print(add_vector(MovingVector(1, 2), Position(6, 0)))
    h3
    >>> print(add_vector(MovingVector(2, 1), Position(6, 0)))
    None
    """
    vector, position = real(MovingVector, vector), real(Position, position)
    file, rank = position.file + vector.file, position.rank + vector.rank
    return Position(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None


SQUARES = tuple(Position(file, rank) for file in range(8) for rank in range(8))

STRAIGHTS = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONALS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
AROUND = STRAIGHTS + DIAGONALS
VECTORS = {KNIGHT: JUMPS, BISHOP: DIAGONALS, ROOK: STRAIGHTS, QUEEN: AROUND, KING: AROUND}
PAWN_VECTORS = {WHITE: ((0, 1), (-1, 1), (1, 1)), BLACK: ((0, -1), (-1, -1), (1, -1))}

# Each colour's ranks, counted from its own end.
FIRST_RANK = {WHITE: 0, BLACK: 7}
SECOND_RANK = {WHITE: 1, BLACK: 6}
LAST_RANK = {WHITE: 7, BLACK: 0}


@shortcut("memo.if_hashable")
def moving_vectors(piece: Piece) -> tuple[MovingVector, ...]:
    """The directions in which `piece` moves.

    >>> [tuple(vector) for vector in moving_vectors(Piece(BLACK, PAWN))]
    [(0, -1), (-1, -1), (1, -1)]
    """
    color, kind = real(Piece, piece)
    return tuple(starmap(MovingVector, PAWN_VECTORS[color] if kind is PAWN else VECTORS[kind]))


def reach(piece: Piece, origin: Position, vector: MovingVector) -> int:
    """How many times one move of `piece` may repeat `vector`."""
    if piece.kind in (BISHOP, ROOK, QUEEN):
        return 7
    is_at_home = piece.kind is PAWN and origin.rank == SECOND_RANK[piece.color]
    return 2 if is_at_home and vector.file == 0 else 1


def captures_along(piece: Piece, vector: MovingVector) -> bool:
    """A piece captures as it moves, but a pawn does not capture straight ahead."""
    return piece.kind is not PAWN or vector.file != 0


@shortcut("memo.remembered")
def step_toward(origin: Position, target: Position) -> Step:
    """The step to `target`, by the shortest vector that leads there from `origin`."""
    files, ranks = target.file - origin.file, target.rank - origin.rank
    times = gcd(files, ranks) or 1
    return Step(MovingVector(files // times, ranks // times), target)


@shortcut("memo.remembered")
def crossed(origin: Position, step: Step) -> tuple[Position, ...]:
    """The squares that `step` passes over, between `origin` and its target."""
    ahead = add_vector(step.vector, origin)
    return (ahead, *crossed(ahead, step)) if ahead and ahead not in (origin, step.target) else ()


def is_within_reach(piece: Piece, origin: Position, step: Step) -> bool:
    return len(crossed(origin, step)) < reach(piece, origin, step.vector)


def can_make(piece: Piece, origin: Position, step: Step) -> bool:
    """Whether `step` lies on one of the rays that `piece` has on an empty board."""
    return step.vector in moving_vectors(piece) and is_within_reach(piece, origin, step)
