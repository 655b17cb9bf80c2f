"""From vectors to valid squares: slide to the edge, then take squares while they are valid.

Listing, validating, attacking and explaining all walk these rays, so they cannot disagree.
"""

from collections.abc import Iterable
from itertools import takewhile

from toolz import concat

from dicechess.landing import Landing, obstacle
from dicechess.layout import Layout, piece_at
from dicechess.piece import Piece
from dicechess.plumbing.tidy import limited
from dicechess.plumbing.values import real, trusted
from dicechess.rules import Rule, Rules
from dicechess.vectors import (
    MovingVector,
    Position,
    SquareLike,
    Step,
    VectorLike,
    add_vector,
    moving_vectors,
    reach,
)

__all__ = ["Ray", "Step", "slide", "slide_all", "take_while_valid", "valid_slides", "valid_steps"]

Ray = tuple[Step, ...]


def slide(vector: VectorLike, origin: SquareLike) -> Ray:
    """Every square from `origin` along `vector` to the edge, whatever stands there.

    >>> [str(step.target) for step in slide(MovingVector(1, 1), Position(4, 3))]
    ['f5', 'g6', 'h7']
    """
    target = add_vector(vector, origin)
    if target is None or not any(vector):
        return ()
    return (trusted(Step, real(MovingVector, vector), target), *slide(vector, target))


def slide_all(vectors: Iterable[VectorLike], origin: SquareLike) -> tuple[Ray, ...]:
    """One ray for each vector.

    >>> [len(ray) for ray in slide_all([MovingVector(0, 1), MovingVector(-1, 0)], Position(0, 0))]
    [7, 0]
    """
    return tuple(slide(vector, origin) for vector in limited(vectors, "vectors"))


def ray_along(rules: Rules, piece: Piece, origin: Position, vector: MovingVector) -> Ray:
    """Where `piece` goes along `vector` on an empty board."""
    return slide(vector, origin)[: reach(rules, piece, origin, vector)]


def rays(rules: Rules, piece: Piece, origin: Position) -> tuple[Ray, ...]:
    """The rays of `piece` on an empty board. One that leaves the board at once is left out."""
    each = (ray_along(rules, piece, origin, vector) for vector in moving_vectors(piece, rules))
    return tuple(filter(None, each))


def ways_to(rules: Rules, piece: Piece, origin: Position, target: Position) -> tuple[Ray, ...]:
    """Each ray of `piece` that comes to `target`, as far as there."""
    files, ranks = target.file - origin.file, target.rank - origin.rank
    vectors = moving_vectors(piece, rules)
    in_line = (each for each in vectors if each.file * ranks == each.rank * files)
    return tuple(
        ray[:length]
        for ray in (ray_along(rules, piece, origin, vector) for vector in in_line)
        for length, step in enumerate(ray, 1)
        if step.target == target
    )


def landing(layout: Layout, mover: Piece, origin: Position, step: Step) -> Landing:
    return Landing(layout, mover, origin, step, piece_at(layout, step.target))


def obstacle_on(way: Ray, last: Landing) -> Rule | None:
    """What refuses the `last` landing of `way`, or else stops the piece before it."""
    earlier = (obstacle(landing(last.layout, last.mover, last.origin, step)) for step in way[:-1])
    return obstacle(last) or next(filter(None, earlier), None)


def take_while_valid(board: Layout, origin: SquareLike, ray: Iterable[Step]) -> Ray:
    """`ray`, cut where the piece on `origin` can go no further. A capture is its last square.

    >>> board, a1 = dc.parse("7k/8/8/8/p7/8/8/R6K"), Position(0, 0)
    >>> [str(step.target) for step in take_while_valid(board, a1, slide(MovingVector(0, 1), a1))]
    ['a2', 'a3', 'a4']
    """
    start, steps = real(Position, origin), (real(Step, step) for step in ray)
    if not (mover := piece_at(real(Layout, board), start)):
        return ()
    return tuple(takewhile(lambda step: not obstacle(landing(board, mover, start, step)), steps))


def valid_slides(board: Layout, origin: SquareLike, vectors: Iterable[VectorLike]) -> Ray:
    """Where the piece on `origin` can slide along `vectors`, as far as its reach.

    >>> steps = valid_slides(dc.parse("7k/8/8/8/8/8/8/R2K4"), Position(0, 0), [MovingVector(1, 0)])
    >>> [str(step.target) for step in steps]
    ['b1', 'c1']
    """
    return tuple(concat(take_while_valid(board, origin, ray) for ray in slide_all(vectors, origin)))


def valid_steps(board: Layout, origin: SquareLike, vectors: Iterable[VectorLike]) -> Ray:
    """Where the piece on `origin` can go with a single step along one of `vectors`.

    >>> steps = valid_steps(dc.START, Position(6, 0), [MovingVector(-1, 2), MovingVector(-2, 1)])
    >>> [str(step.target) for step in steps]
    ['f3']
    """
    each = (valid_slides(board, origin, [vector]) for vector in limited(vectors, "vectors"))
    return tuple(ray[0] for ray in each if ray)
