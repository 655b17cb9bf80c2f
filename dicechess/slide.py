"""From vectors to valid squares: slide to the edge, then take squares while they are valid."""

from functools import cache, lru_cache

from toolz import concat

from dicechess.board import Board, piece_at
from dicechess.landing import Step, obstacle
from dicechess.move import Move
from dicechess.piece import PAWN, Piece
from dicechess.vectors import SLIDERS, MovingVector, Position, add_vector, moving_vectors, reach

__all__ = ["Ray", "Step", "slide", "slide_all", "take_while_valid", "valid_slides", "valid_steps"]

Ray = tuple[Step, ...]
Vectors = tuple[MovingVector, ...] | list[MovingVector]


@lru_cache(maxsize=4096)
def slide(vector: MovingVector, origin: Position) -> Ray:
    """Every square from `origin` along `vector` to the edge, whatever stands there.

    >>> [str(step.target) for step in slide(MovingVector(1, 1), Position(4, 3))]
    ['f5', 'g6', 'h7']
    """
    target = add_vector(vector, origin)
    if target is None or target == origin:
        return ()
    return (Step(MovingVector(*vector), target), *slide(vector, target))


def slide_all(vectors: Vectors, origin: Position) -> tuple[Ray, ...]:
    """One ray for each vector.

    >>> [len(ray) for ray in slide_all([MovingVector(0, 1), MovingVector(-1, 0)], Position(0, 0))]
    [7, 0]
    """
    return tuple([slide(vector, origin) for vector in vectors])


def take_while_valid(board: Board, origin: Position, ray: Ray) -> Ray:
    """`ray`, cut where the piece on `origin` can go no further. A capture is its last square.

    >>> board, a1 = dc.parse("7k/8/8/8/p7/8/8/R6K"), Position(0, 0)
    >>> [str(step.target) for step in take_while_valid(board, a1, slide(MovingVector(0, 1), a1))]
    ['a2', 'a3', 'a4']
    """
    mover = piece_at(board, origin)
    if mover is None or not ray:
        return ()
    within_reach = ray[: reach(mover, origin, ray[0].vector)]
    for taken, step in enumerate(within_reach):
        occupant = piece_at(board, step.target)
        if obstacle(board, mover, origin, step, occupant):
            return ray[:taken]
        if occupant:
            return ray[: taken + 1]
    return within_reach


def valid_slides(board: Board, origin: Position, vectors: Vectors) -> tuple[Step, ...]:
    """Where the piece on `origin` can slide along `vectors`.

    >>> steps = valid_slides(dc.parse("7k/8/8/8/8/8/8/R2K4"), Position(0, 0), [MovingVector(1, 0)])
    >>> [str(step.target) for step in steps]
    ['b1', 'c1']
    """
    rays = slide_all(vectors, origin)
    return tuple(concat([take_while_valid(board, origin, ray) for ray in rays]))


def valid_steps(board: Board, origin: Position, vectors: Vectors) -> tuple[Step, ...]:
    """Where the piece on `origin` can go with a single step along one of `vectors`.

    >>> steps = valid_steps(dc.START, Position(6, 0), [MovingVector(-1, 2), MovingVector(-2, 1)])
    >>> [str(step.target) for step in steps]
    ['f3']
    """
    rays = slide_all(vectors, origin)
    return tuple(concat([take_while_valid(board, origin, ray[:1]) for ray in rays]))


def valid_targets(board: Board, mover: Piece, origin: Position) -> tuple[Step, ...]:
    """Where `mover` can go from `origin`. A pawn slides too: that is its double step."""
    slides = mover.kind in SLIDERS or mover.kind is PAWN
    return (valid_slides if slides else valid_steps)(board, origin, moving_vectors(mover))


@cache
def rays_of(piece: Piece, origin: Position) -> tuple[Ray, ...]:
    """The rays of `piece` on an empty board, each as long as its reach."""
    rays = slide_all(moving_vectors(piece), origin)
    return tuple(ray[: reach(piece, origin, ray[0].vector)] for ray in rays if ray)


def path(piece: Piece, move: Move) -> Ray:
    """The steps from the origin to the target, if a vector of `piece` leads there."""
    for ray in rays_of(piece, move.origin):
        for length, step in enumerate(ray, 1):
            if step.target == move.target:
                return ray[:length]
    return ()
