"""The second step: slide along a vector to the edge, then take squares while they are valid."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from toolz import concat

from dicechess.model.layout import Layout, blocker, piece_at
from dicechess.model.piece import BLACK, KING, PAWN, WHITE, Piece
from dicechess.model.rule_names import Rule
from dicechess.model.rule_set import Rules
from dicechess.support.caches import cached, cached_by_rules
from dicechess.support.values import checked, value
from dicechess.vectors import (
    SECOND_RANK,
    MovingVector,
    Position,
    SquareLike,
    VectorLike,
    add_vector,
    moving_vectors,
    reaches,
)

__all__ = ["Ray", "Step", "slide", "slide_all", "take_while_valid", "valid_slides", "valid_steps"]


@value
class Step(NamedTuple):
    """A square, with the vector that justifies going there."""

    vector: MovingVector
    target: Position


Ray = tuple[Step, ...]
CROSSED_RANK = {WHITE: 2, BLACK: 5}  # by a pawn's double step


@checked
@cached
def slide(vector: VectorLike, origin: SquareLike) -> Ray:
    """Every square from `origin` along `vector` to the edge, whatever stands there.

    >>> [str(step.target) for step in slide((1, 1), "e4")]
    ['f5', 'g6', 'h7']
    """
    target = add_vector(vector, origin)
    if target is None or target == origin:
        return ()
    return Step(vector, target), *slide(vector, target)  # type: ignore[arg-type]


@checked
def slide_all(vectors: Iterable[VectorLike], origin: SquareLike) -> tuple[Ray, ...]:
    """One ray for each vector.

    >>> [len(ray) for ray in slide_all([(0, 1), (-1, 0)], "a1")]
    [7, 0]
    """
    return tuple(slide(vector, origin) for vector in vectors)


def reach(rules: Rules, piece: Piece, origin: Position, vector: MovingVector) -> int:
    """How far `piece` goes along `vector`. Along one that is not its own, as far as along any."""
    if piece.kind is PAWN and origin.rank == SECOND_RANK[piece.color] and vector.file == 0:
        return 2
    own = reaches(piece, rules)
    return own.get(vector) or max(own.values())


@cached_by_rules
def rays(rules: Rules, piece: Piece, origin: Position) -> tuple[Ray, ...]:
    """The rays of `piece` on an empty board. One that leaves the board at once is left out."""
    vectors = moving_vectors(piece, rules)
    each = (slide(vector, origin)[: reach(rules, piece, origin, vector)] for vector in vectors)
    return tuple(filter(None, each))


@cached_by_rules
def ways_to(rules: Rules, piece: Piece, origin: Position, target: Position) -> tuple[Ray, ...]:
    """Each ray of `piece` that comes to `target`, as far as there."""
    return tuple(
        ray[:length]
        for ray in rays(rules, piece, origin)
        for length, step in enumerate(ray, 1)
        if step.target == target
    )


class Landing(NamedTuple):
    """A try: `mover` goes from `origin` by `step`, over `crossed`, to where `occupant` stands."""

    layout: Layout
    mover: Piece
    origin: Position
    step: Step
    crossed: list[Position]
    occupant: Piece | None


def landing(
    layout: Layout, mover: Piece, origin: Any, step: Step, enemy: Piece | None = None
) -> Landing:
    """Try a step on a layout. An `enemy` may be imagined on its target."""
    before = takewhile(step.__ne__, slide(step.vector, origin))
    crossed = [each.target for each in before]
    return Landing(layout, mover, origin, step, crossed, enemy or piece_at(layout, step.target))


def is_en_passant(layout: Layout, piece: Piece, square: Position) -> bool:
    """Whether `piece` is a pawn, and `square` a target of the other side with nothing on it."""
    if piece.kind is not PAWN or square.rank != CROSSED_RANK[piece.color.other]:
        return False
    return square in layout.targets and not piece_at(layout, square)


# Each check is true when its rule is kept.


def within_reach(at: Landing) -> bool:
    return len(at.crossed) < reach(at.layout.rules, at.mover, at.origin, at.step.vector)


def no_jumping(at: Landing) -> bool:
    return not (at.crossed and blocker(at.layout, at.crossed))


def no_pawn_capture_ahead(at: Landing) -> bool:
    return not (at.mover.kind is PAWN and at.step.vector.file == 0 and at.occupant)


def no_own_capture(at: Landing) -> bool:
    return not at.occupant or at.occupant.color is not at.mover.color


def pawn_diagonal_only_on_capture(at: Landing) -> bool:
    if at.mover.kind is not PAWN or at.step.vector.file == 0:
        return True
    return bool(at.occupant) or is_en_passant(at.layout, at.mover, at.step.target)


def no_king_capture(at: Landing) -> bool:
    """A king may be taken only where that wins: it is never an ordinary capture."""
    return not at.occupant or at.occupant.kind is not KING or at.layout.rules.king_capture_wins


def no_late_en_passant(at: Landing) -> bool:
    is_passing = not at.occupant and is_en_passant(at.layout, at.mover, at.step.target)
    return not (is_passing and at.origin in at.layout.late_pawns)


LANDING_CHECKS: dict[Callable[..., bool], Rule] = {
    within_reach: Rule.NO_SUCH_MOVE,
    no_jumping: Rule.BLOCKED,
    no_pawn_capture_ahead: Rule.BLOCKED,
    no_own_capture: Rule.OWN_CAPTURE,
    pawn_diagonal_only_on_capture: Rule.PAWN_DIAGONAL,
    no_king_capture: Rule.KING_CAPTURE,
    no_late_en_passant: Rule.EN_PASSANT,
}


def may_land(at: Landing) -> bool:
    return all(check(at) for check in LANDING_CHECKS)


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
