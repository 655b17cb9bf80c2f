"""Attack is geometry: the side to move, the dice and pins do not matter."""

from toolz import groupby

from dicechess.landing import Landing
from dicechess.layout import Layout, king_square, piece_at, pieces
from dicechess.piece import BISHOP, KINDS, KING, PAWN, QUEEN, ROOK, Color, Kind, Piece
from dicechess.plumbing.values import real, trusted
from dicechess.slide import obstacle_on, ways_to
from dicechess.vectors import Position, SquareLike

__all__ = ["all_attackers", "attacks", "first_attackers", "hanging", "in_check", "is_attacked"]


def attacks(board: Layout, origin: SquareLike, target: SquareLike) -> bool:
    """Whether the piece on `origin` could take an enemy that stood on `target`.

    >>> attacks(dc.START, "e2", "d3"), attacks(dc.START, "e2", "e3")
    (True, False)
    """
    origin, target = real(Position, origin), real(Position, target)
    if not (piece := piece_at(real(Layout, board), origin)):
        return False
    enemy = trusted(Piece, piece.color.other, PAWN)
    ways = ways_to(board.rules, piece, origin, target)
    return any(not obstacle_on(way, Landing(board, piece, origin, way[-1], enemy)) for way in ways)


def all_attackers(board: Layout, square: SquareLike, color: Color | str) -> frozenset[Position]:
    """The squares of every piece of `color` that attacks `square`.

    >>> sorted(map(str, all_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g1', 'g2']
    """
    target, side = real(Position, square), real(Color, color)
    origins = (origin for origin, piece in pieces(real(Layout, board)) if piece.color is side)
    return frozenset(origin for origin in origins if attacks(board, origin, target))


def is_attacked(board: Layout, square: SquareLike, color: Color | str) -> bool:
    """Whether a piece of `color` attacks `square`."""
    return bool(all_attackers(board, square, color))


def first_attackers(board: Layout, square: SquareLike, color: Color | str) -> frozenset[Position]:
    """The first group that attacks: pawns, knights, diagonal sliders, straight sliders, king.

    >>> sorted(map(str, first_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g2']
    """
    file, rank = real(Position, square)

    def group_of(origin: Position) -> Kind:
        kind = dict(pieces(board))[origin].kind
        is_diagonal = abs(origin.file - file) == abs(origin.rank - rank)
        return (BISHOP if is_diagonal else ROOK) if kind is QUEEN else kind

    groups = groupby(group_of, all_attackers(board, square, color))
    return frozenset(next((groups[kind] for kind in KINDS if kind in groups), ()))


def hanging(board: Layout, color: Color | str | None = None) -> frozenset[Position]:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended.

    >>> sorted(map(str, hanging(dc.parse("k7/8/8/3n4/4P3/8/8/K7"))))
    ['d5']
    """
    return frozenset(
        square
        for square, (owner, kind) in pieces(real(Layout, board))
        if kind is not KING and (color is None or owner is real(Color, color))
        if is_attacked(board, square, owner.other) and not is_attacked(board, square, owner)
    )


def in_check(board: Layout, color: Color | str | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked.

    >>> in_check(dc.parse("k3r3/8/8/8/8/8/8/4K3 w"))
    True
    """
    side = real(Layout, board).side if color is None else real(Color, color)
    king = king_square(real(Layout, board), side)
    return king is not None and is_attacked(board, king, side.other)
