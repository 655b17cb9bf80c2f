"""Castling: where the two pieces go, what they need, and how a right is lost."""

from typing import Literal, NamedTuple

from dicechess.model.layout import Changes, Layout, Squares, blocker, piece_at
from dicechess.model.move import Move
from dicechess.model.piece import KING, ROOK
from dicechess.rules.attack import is_attacked
from dicechess.vectors import FIRST_RANK, SQUARES, Position, square_at


class Castle(NamedTuple):
    king: Move
    rook: Move


def castle_with(king: Position, rook: Position) -> Castle:
    """The two moves: the king ends on the g- or c-file, and the rook next to it on the inside."""
    king_file, rook_file = (6, 5) if rook.file > king.file else (2, 3)
    king_target = square_at(king_file, king.rank)
    rook_target = square_at(rook_file, king.rank)
    return Castle(Move(king, king_target), Move(rook, rook_target))


def written(layout: Layout, castle: Castle) -> Move:
    """The one move that stands for `castle`: the king's or, in Chess960, king onto rook."""
    return Move(castle.king.origin, castle.rook.origin) if layout.rules.chess960 else castle.king


def castles_from(layout: Layout, origin: Position) -> dict[Move, Castle]:
    """The ways for a king on its first rank to castle, one with each rook that can hold a right."""
    piece = piece_at(layout, origin)
    if not piece or piece.kind is not KING or origin.rank != FIRST_RANK[piece.color]:
        return {}
    rank = SQUARES[origin.rank :: 8]
    if layout.rules.chess960:
        rooks = [square for square in rank if piece_at(layout, square) == (piece.color, ROOK)]
    else:  # the usual game is one setup of the 960: the king on the e-file, rooks in the corners
        rooks = [rank[0], rank[7]] if origin == rank[4] else []
    castles = (castle_with(origin, rook) for rook in rooks)
    return {written(layout, castle): castle for castle in castles}


def castle_tried(layout: Layout, move: Move) -> Castle | None:
    """The way of castling that `move` is written like."""
    return castles_from(layout, move.origin).get(move)


def castle_of(layout: Layout, move: Move) -> Castle | None:
    """The way in which `move` castles, if it is written like one that has its right."""
    castle = castle_tried(layout, move)
    return castle if castle and castle.rook.origin in layout.rights else None


def span(move: Move) -> tuple[Position, ...]:
    """The squares of the rank from the origin to the target, with both."""
    way = 1 if move.origin < move.target else -1
    files = range(move.origin.file, move.target.file + way, way)
    return tuple(square_at(file, move.origin.rank) for file in files)


class CastlingObstacle(NamedTuple):
    square: Position
    state: Literal["without a right", "not empty", "attacked"]


def castling_obstacle(layout: Layout, castle: Castle) -> CastlingObstacle | None:
    """Why `castle` cannot be played, dice apart, or None if it can."""
    king, rook = castle
    if rook.origin not in layout.rights:
        return CastlingObstacle(rook.origin, "without a right")
    if square := blocker(layout, sorted({*span(king), *span(rook)} - {king.origin, rook.origin})):
        return CastlingObstacle(square, "not empty")
    attacked = (square for square in span(king) if is_attacked(layout, square, layout.side.other))
    if layout.rules.self_check and (square := next(attacked, None)):
        return CastlingObstacle(square, "attacked")
    return None


def rights_after(layout: Layout, changes: Changes) -> Squares:
    """The rights that are left. One is lost when its rook or king moves, or is taken."""
    touched = (piece_at(layout, square) for square in changes)
    ranks = [FIRST_RANK[piece.color] for piece in touched if piece and piece.kind is KING]
    return Squares(rook for rook in layout.rights.difference(changes) if rook.rank not in ranks)
