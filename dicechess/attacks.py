"""Attack is geometry: the side to move, the dice and pins do not matter."""

from toolz import groupby

from dicechess.layout import Layout, blocker, king_square, piece_at, pieces
from dicechess.piece import BISHOP, KINDS, KING, QUEEN, ROOK, Color, Kind
from dicechess.plumbing import real, shortcut
from dicechess.vectors import Position, can_make, captures_along, crossed, step_toward

__all__ = ["all_attackers", "attacks", "first_attackers", "hanging", "in_check", "is_attacked"]


def attacks(board: Layout, origin: Position, target: Position) -> bool:
    """Whether the piece on `origin` has an open ray to `target`, along which it captures.

    >>> attacks(dc.START, "e2", "d3"), attacks(dc.START, "e2", "e3")
    (True, False)
    """
    origin = real(Position, origin)
    piece, step = piece_at(board, origin), step_toward(origin, real(Position, target))
    if piece is None or not can_make(piece, origin, step):
        return False
    return captures_along(piece, step.vector) and not blocker(board, crossed(origin, step))


@shortcut("threats.all_attackers")
def all_attackers(board: Layout, square: Position, color: Color) -> frozenset[Position]:
    """The squares of every piece of `color` that attacks `square`.

    >>> sorted(map(str, all_attackers(dc.START, Position(5, 2), dc.WHITE)))
    ['e2', 'g1', 'g2']
    """
    origins = (origin for origin, piece in pieces(board) if piece.color is real(Color, color))
    return frozenset(origin for origin in origins if attacks(board, origin, square))


def is_attacked(board: Layout, square: Position, color: Color) -> bool:
    return bool(all_attackers(board, square, color))


def first_attackers(board: Layout, square: Position, color: Color) -> frozenset[Position]:
    """The first group that attacks: pawns, knights, diagonal sliders, straight sliders, king.

    >>> sorted(map(str, first_attackers(dc.START, Position(5, 2), dc.WHITE)))
    ['e2', 'g2']
    """

    def group_of(origin: Position) -> Kind:
        kind = dict(pieces(board))[origin].kind
        is_diagonal = all(step_toward(origin, real(Position, square)).vector)
        return (BISHOP if is_diagonal else ROOK) if kind is QUEEN else kind

    groups = groupby(group_of, all_attackers(board, square, color))
    return frozenset(next((groups[kind] for kind in KINDS if kind in groups), ()))


def hanging(board: Layout, color: Color | None = None) -> frozenset[Position]:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended.

    >>> sorted(map(str, hanging(dc.parse("k7/8/8/3n4/4P3/8/8/K7"))))
    ['d5']
    """
    return frozenset(
        square
        for square, (owner, kind) in pieces(board)
        if kind is not KING and owner is real(Color, color or owner)
        if is_attacked(board, square, owner.other) and not is_attacked(board, square, owner)
    )


def in_check(board: Layout, color: Color | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked.

    >>> in_check(dc.parse("k3r3/8/8/8/8/8/8/4K3 w"))
    True
    """
    side = real(Color, color or board.side)
    king = king_square(board, side)
    return king is not None and is_attacked(board, king, side.other)
