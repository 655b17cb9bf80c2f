"""Attack is geometry: the side to move, the dice and pins do not matter."""

from toolz import groupby

from dicechess.landing import Landing
from dicechess.layout import Layout, king_square, piece_at, pieces
from dicechess.piece import BISHOP, KINDS, KING, PAWN, QUEEN, ROOK, Color, Kind, Piece
from dicechess.plumbing.values import checked, trusted
from dicechess.slide import obstacle_on, ways_to
from dicechess.vectors import Position, SquareLike

__all__ = ["all_attackers", "attacks", "first_attackers", "hanging", "in_check", "is_attacked"]


@checked
def attacks(board: Layout, origin: Position, target: Position) -> bool:
    """Whether the piece on `origin` could take an enemy that stood on `target`.

    >>> attacks(dc.START, "e2", "d3"), attacks(dc.START, "e2", "e3")
    (True, False)
    """
    if not (piece := piece_at(board, origin)):
        return False
    enemy = trusted(Piece, piece.color.other, PAWN)
    ways = ways_to(board.rules, piece, origin, target)
    return any(not obstacle_on(way, Landing(board, piece, origin, way[-1], enemy)) for way in ways)


@checked
def all_attackers(board: Layout, square: Position, color: Color) -> frozenset[Position]:
    """The squares of every piece of `color` that attacks `square`.

    >>> sorted(map(str, all_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g1', 'g2']
    """
    origins = (origin for origin, piece in pieces(board) if piece.color is color)
    return frozenset(origin for origin in origins if attacks(board, origin, square))


def is_attacked(board: Layout, square: SquareLike, color: Color | str) -> bool:
    """Whether a piece of `color` attacks `square`."""
    return bool(all_attackers(board, square, color))


@checked
def first_attackers(board: Layout, square: Position, color: Color) -> frozenset[Position]:
    """The first group that attacks: pawns, knights, diagonal sliders, straight sliders, king.

    >>> sorted(map(str, first_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g2']
    """

    def group_of(origin: Position) -> Kind:
        kind = dict(pieces(board))[origin].kind
        is_diagonal = abs(origin.file - square.file) == abs(origin.rank - square.rank)
        return (BISHOP if is_diagonal else ROOK) if kind is QUEEN else kind

    groups = groupby(group_of, all_attackers(board, square, color))
    return frozenset(next((groups[kind] for kind in KINDS if kind in groups), ()))


@checked
def hanging(board: Layout, color: Color | None = None) -> frozenset[Position]:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended.

    >>> sorted(map(str, hanging(dc.parse("k7/8/8/3n4/4P3/8/8/K7"))))
    ['d5']
    """
    return frozenset(
        square
        for square, (owner, kind) in pieces(board)
        if kind is not KING and color in (owner, None)
        if is_attacked(board, square, owner.other) and not is_attacked(board, square, owner)
    )


@checked
def in_check(board: Layout, color: Color | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked.

    >>> in_check(dc.parse("k3r3/8/8/8/8/8/8/4K3 w"))
    True
    """
    side = color or board.side
    king = king_square(board, side)
    return king is not None and is_attacked(board, king, side.other)
