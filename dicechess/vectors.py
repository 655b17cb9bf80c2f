"""Squares, vectors, and the vectors along which each piece moves."""

from typing import NamedTuple, Self

from dicechess.errors import ParseError
from dicechess.piece import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Piece

__all__ = ["MovingVector", "Position", "add_vector", "moving_vectors"]


class MovingVector(NamedTuple):
    """So many files to the right and ranks up, as White sees the board."""

    file: int
    rank: int


class Position(NamedTuple("Position", [("file", int), ("rank", int)])):
    """A square, from a1 = (0, 0) to h8 = (7, 7). No Position lies off the board."""

    __slots__ = ()

    def __new__(cls, file: int, rank: int) -> Self:
        if not all(isinstance(n, int) and 0 <= n < 8 for n in (file, rank)):
            raise ParseError("square", f"({file!r}, {rank!r}) is off the board: use 0 to 7")
        return super().__new__(cls, file, rank)

    def __str__(self) -> str:
        return "abcdefgh"[self.file] + "12345678"[self.rank]

    def __repr__(self) -> str:
        return f"dc.parse_square('{self}')"


SQUARES = tuple(Position(file, rank) for file in range(8) for rank in range(8))
SQUARE_AT: dict[tuple[int, int], Position] = {square: square for square in SQUARES}


def add_vector(vector: MovingVector, position: Position) -> Position | None:
    """The square one `vector` away from `position`, or None off the board.

    >>> print(add_vector(MovingVector(1, 2), Position(6, 0)))
    h3
    >>> print(add_vector(MovingVector(2, 1), Position(6, 0)))
    None
    """
    (files, ranks), (file, rank) = vector, position
    return SQUARE_AT.get((file + files, rank + ranks))


def _vectors(*pairs: tuple[int, int]) -> tuple[MovingVector, ...]:
    return tuple(MovingVector(*pair) for pair in pairs)


STRAIGHTS = _vectors((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONALS = _vectors((1, 1), (1, -1), (-1, -1), (-1, 1))
JUMPS = _vectors((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
PAWN_STEP = {WHITE: _vectors((0, 1)), BLACK: _vectors((0, -1))}
PAWN_TAKES = {WHITE: _vectors((-1, 1), (1, 1)), BLACK: _vectors((-1, -1), (1, -1))}
VECTORS = {
    KNIGHT: JUMPS,
    BISHOP: DIAGONALS,
    ROOK: STRAIGHTS,
    QUEEN: STRAIGHTS + DIAGONALS,
    KING: STRAIGHTS + DIAGONALS,
}
SLIDERS = (BISHOP, ROOK, QUEEN)

# Each colour's ranks, counted from its own end.
FIRST_RANK = {WHITE: 0, BLACK: 7}
SECOND_RANK = {WHITE: 1, BLACK: 6}
SIXTH_RANK = {WHITE: 5, BLACK: 2}
LAST_RANK = {WHITE: 7, BLACK: 0}


def moving_vectors(piece: Piece) -> tuple[MovingVector, ...]:
    """The directions in which `piece` moves.

    >>> [tuple(vector) for vector in moving_vectors(Piece(BLACK, PAWN))]
    [(0, -1), (-1, -1), (1, -1)]
    """
    if piece.kind is PAWN:
        return PAWN_STEP[piece.color] + PAWN_TAKES[piece.color]
    return VECTORS[piece.kind]


def reach(piece: Piece, origin: Position, vector: MovingVector) -> int:
    """How many times one move of `piece` may repeat `vector`."""
    if piece.kind in SLIDERS:
        return 7
    _, rank = origin
    at_home = piece.kind is PAWN and rank == SECOND_RANK[piece.color]
    return 2 if at_home and vector.file == 0 else 1
