"""Attack is geometry: the side to move, the dice and pins do not matter."""

from collections.abc import Iterator
from functools import cache

from dicechess.board import CELL, Board, king_square, piece_at, pieces
from dicechess.piece import BISHOP, KING, KNIGHT, PAWN, PIECES, QUEEN, ROOK, Color, Kind, Piece
from dicechess.slide import rays_of
from dicechess.vectors import SQUARES, Position

__all__ = ["all_attackers", "attacks", "first_attackers", "hanging", "in_check", "is_attacked"]

# The groups of attackers, in order: whose rays a group attacks along, and who belongs to it.
GROUPS = {
    PAWN: (PAWN,),
    KNIGHT: (KNIGHT,),
    BISHOP: (BISHOP, QUEEN),
    ROOK: (ROOK, QUEEN),
    KING: (KING,),
}


# A line of attack: its cells, nearest first, and the pieces that attack along it.
Line = tuple[tuple[int, ...], frozenset[Piece]]


@cache
def lines_to(square: Position, color: Color, groups: tuple[Kind, ...]) -> tuple[Line, ...]:
    """Attack is mutual: look out from `square` as a piece of the other colour would capture."""
    return tuple(
        (
            tuple(CELL[step.target] for step in ray),
            frozenset(PIECES[color, kind] for kind in GROUPS[group]),
        )
        for group in groups
        for ray in rays_of(Piece(color.other, group), square)
        if group is not PAWN or ray[0].vector.file != 0
    )


def _attackers(
    board: Board, square: Position, color: Color, groups: tuple[Kind, ...] = tuple(GROUPS)
) -> Iterator[Position]:
    """Lazily, the first piece on each line, if it attacks along that line."""
    cells = board._cells
    for line, members in lines_to(square, color, groups):
        for cell in line:
            if piece := cells[cell]:
                if piece in members:
                    yield SQUARES[cell]
                break


def attacks(board: Board, origin: Position, target: Position) -> bool:
    """Whether the piece on `origin` attacks, or defends, `target`.

    >>> e2, d3, e3 = Position(4, 1), Position(3, 2), Position(4, 2)
    >>> attacks(dc.START, e2, d3), attacks(dc.START, e2, e3)
    (True, False)
    """
    piece = piece_at(board, origin)
    return piece is not None and origin in _attackers(board, target, piece.color)


def is_attacked(board: Board, square: Position, color: Color) -> bool:
    """Whether any piece of `color` attacks `square`. It stops at the first.

    >>> is_attacked(dc.START, Position(5, 2), dc.WHITE)
    True
    """
    return any(_attackers(board, square, color))


def all_attackers(board: Board, square: Position, color: Color) -> frozenset[Position]:
    """The squares of every piece of `color` that attacks `square`.

    >>> sorted(map(str, all_attackers(dc.START, Position(5, 2), dc.WHITE)))
    ['e2', 'g1', 'g2']
    """
    return frozenset(_attackers(board, square, color))


def first_attackers(board: Board, square: Position, color: Color) -> frozenset[Position]:
    """The first of the GROUPS that attacks `square`. Later groups are never looked at.

    >>> sorted(map(str, first_attackers(dc.START, Position(5, 2), dc.WHITE)))
    ['e2', 'g2']
    """
    groups = (frozenset(_attackers(board, square, color, (group,))) for group in GROUPS)
    return next(filter(None, groups), frozenset())


def hanging(board: Board, color: Color | None = None) -> frozenset[Position]:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended.

    >>> sorted(map(str, hanging(dc.parse("k7/8/8/3n4/4P3/8/8/K7"))))
    ['d5']
    """
    return frozenset(
        square
        for square, piece in pieces(board)
        if piece.kind is not KING and color in (None, piece.color)
        if is_attacked(board, square, piece.color.other)
        and not is_attacked(board, square, piece.color)
    )


def in_check(board: Board, color: Color | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked.

    >>> in_check(dc.parse("k3r3/8/8/8/8/8/8/4K3 w"))
    True
    """
    side = color or board.side
    king = king_square(board, side)
    return king is not None and is_attacked(board, king, side.other)
