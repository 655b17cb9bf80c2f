"""From vectors to valid squares: slide to the edge, then take squares while they are valid."""

from collections.abc import Iterable
from itertools import takewhile

from toolz import concat

from dicechess.layout import Layout, piece_at
from dicechess.plumbing import real, shortcut
from dicechess.validate import obstacle
from dicechess.vectors import MovingVector, Position, Step, add_vector

__all__ = ["Ray", "Step", "slide", "slide_all", "take_while_valid", "valid_slides", "valid_steps"]

Ray = tuple[Step, ...]


@shortcut("memo.if_hashable")
def slide(vector: MovingVector, origin: Position) -> Ray:
    """Every square from `origin` along `vector` to the edge, whatever stands there.

    >>> [str(step.target) for step in slide(MovingVector(1, 1), Position(4, 3))]
    ['f5', 'g6', 'h7']
    """
    target = add_vector(vector, origin)
    if target is None or not any(vector):
        return ()
    return (Step(vector, target), *slide(vector, target))


def slide_all(vectors: Iterable[MovingVector], origin: Position) -> tuple[Ray, ...]:
    """One ray for each vector.

    >>> [len(ray) for ray in slide_all([MovingVector(0, 1), MovingVector(-1, 0)], Position(0, 0))]
    [7, 0]
    """
    return tuple(slide(vector, origin) for vector in vectors)


def take_while_valid(board: Layout, origin: Position, ray: Ray) -> Ray:
    """`ray`, cut where the piece on `origin` can go no further. A capture is its last square.

    >>> board, a1 = dc.parse("7k/8/8/8/p7/8/8/R6K"), Position(0, 0)
    >>> [str(step.target) for step in take_while_valid(board, a1, slide(MovingVector(0, 1), a1))]
    ['a2', 'a3', 'a4']
    """
    origin, steps = real(Position, origin), (real(Step, step) for step in ray)
    if not (mover := piece_at(board, origin)):
        return ()
    return tuple(takewhile(lambda step: not obstacle(board, mover, origin, step), steps))


def valid_slides(board: Layout, origin: Position, vectors: Iterable[MovingVector]) -> Ray:
    """Where the piece on `origin` can slide along `vectors`, as far as its reach.

    >>> steps = valid_slides(dc.parse("7k/8/8/8/8/8/8/R2K4"), Position(0, 0), [MovingVector(1, 0)])
    >>> [str(step.target) for step in steps]
    ['b1', 'c1']
    """
    return tuple(concat(take_while_valid(board, origin, ray) for ray in slide_all(vectors, origin)))


def valid_steps(board: Layout, origin: Position, vectors: Iterable[MovingVector]) -> Ray:
    """Where the piece on `origin` can go with a single step along one of `vectors`.

    >>> steps = valid_steps(dc.START, Position(6, 0), [MovingVector(-1, 2), MovingVector(-2, 1)])
    >>> [str(step.target) for step in steps]
    ['f3']
    """
    return tuple(concat(valid_slides(board, origin, [vector])[:1] for vector in vectors))
