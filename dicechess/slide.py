"""From vectors to valid squares: slide to the edge, then take squares while they are valid.

Listing, validating, attacking and explaining all walk these rays, so they cannot disagree.
A `@checked` function takes text too. The rules hold values already, so they call it `unchecked`.
"""

from collections.abc import Iterable
from itertools import takewhile

from toolz import concat

from dicechess.laws.landing import Landing, may_land
from dicechess.state.layout import Layout, piece_at
from dicechess.support.values import checked, remembered, trusted
from dicechess.terms.piece import Piece
from dicechess.terms.rules import Rules, remembered_by_rules
from dicechess.vectors import (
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


@checked
@remembered
def slide(vector: VectorLike, origin: SquareLike) -> Ray:
    """Every square from `origin` along `vector` to the edge, whatever stands there.

    >>> [str(step.target) for step in slide((1, 1), "e4")]
    ['f5', 'g6', 'h7']
    """
    target = add_vector.unchecked(vector, origin)
    if target is None or not any(vector):
        return ()
    return (trusted(Step, vector, target), *slide.unchecked(vector, target))


@checked
def slide_all(vectors: Iterable[VectorLike], origin: SquareLike) -> tuple[Ray, ...]:
    """One ray for each vector.

    >>> [len(ray) for ray in slide_all([(0, 1), (-1, 0)], "a1")]
    [7, 0]
    """
    return tuple(slide(vector, origin) for vector in vectors)


@remembered_by_rules
def rays(rules: Rules, piece: Piece, origin: Position) -> tuple[Ray, ...]:
    """The rays of `piece` on an empty board. One that leaves the board at once is left out."""
    each = (
        slide.unchecked(vector, origin)[: reach(rules, piece, origin, vector)]
        for vector in moving_vectors.unchecked(piece, rules)
    )
    return tuple(filter(None, each))


@remembered_by_rules
def ways_to(rules: Rules, piece: Piece, origin: Position, target: Position) -> tuple[Ray, ...]:
    """Each ray of `piece` that comes to `target`, as far as there."""
    return tuple(
        ray[:length]
        for ray in rays(rules, piece, origin)
        for length, step in enumerate(ray, 1)
        if step.target == target
    )


def landing(layout: Layout, mover: Piece, origin: SquareLike, step: Step) -> Landing:
    return trusted(Landing, layout, mover, origin, step, piece_at(layout, step.target))


@checked
def take_while_valid(board: Layout, origin: SquareLike, ray: Iterable[Step]) -> Ray:
    """`ray`, cut where the piece on `origin` can go no further. A capture is its last square.

    >>> board, a1 = dc.parse("7k/8/8/8/p7/8/8/R6K"), "a1"
    >>> [str(step.target) for step in take_while_valid(board, a1, slide((0, 1), a1))]
    ['a2', 'a3', 'a4']
    """
    if not (mover := piece_at(board, origin)):
        return ()
    return tuple(takewhile(lambda step: may_land(landing(board, mover, origin, step)), ray))


@checked
def valid_slides(board: Layout, origin: SquareLike, vectors: Iterable[VectorLike]) -> Ray:
    """Where the piece on `origin` can slide along `vectors`, as far as its reach.

    >>> steps = valid_slides(dc.parse("7k/8/8/8/8/8/8/R2K4"), "a1", [(1, 0)])
    >>> [str(step.target) for step in steps]
    ['b1', 'c1']
    """
    return tuple(concat(take_while_valid(board, origin, ray) for ray in slide_all(vectors, origin)))


@checked
def valid_steps(board: Layout, origin: SquareLike, vectors: Iterable[VectorLike]) -> Ray:
    """Where the piece on `origin` can go with a single step along one of `vectors`.

    >>> steps = valid_steps(dc.START, "g1", [(-1, 2), (-2, 1)])
    >>> [str(step.target) for step in steps]
    ['f3']
    """
    each = (valid_slides(board, origin, [vector]) for vector in vectors)
    return tuple(ray[0] for ray in each if ray)
