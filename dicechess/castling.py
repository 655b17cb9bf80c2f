"""Castling: where the two pieces go, what they need, and how a right is lost."""

from typing import NamedTuple

from dicechess.attacks import is_attacked
from dicechess.layout import Layout, blocker, piece_at
from dicechess.move import Move
from dicechess.piece import KING
from dicechess.plumbing import shortcut
from dicechess.vectors import FIRST_RANK, Position, crossed, step_toward

KING_FILE, ROOK_FILES = 4, (0, 7)


class Castle(NamedTuple):
    king: Move
    rook: Move


@shortcut("memo.remembered")
def castle_with(king: Position, rook: Position) -> Castle:
    """The king ends on the g- or c-file, and the rook next to it on the inside."""
    king_file, rook_file = (6, 5) if rook.file > king.file else (2, 3)
    king_target, rook_target = Position(king_file, king.rank), Position(rook_file, king.rank)
    return Castle(Move(king, king_target), Move(rook, rook_target))


def castles_from(layout: Layout, origin: Position) -> dict[Move, Castle]:
    """The two ways for a king at home to castle, each under the move that is written for it."""
    piece = piece_at(layout, origin)
    if not piece or piece.kind is not KING or origin != (KING_FILE, FIRST_RANK[piece.color]):
        return {}
    castles = (castle_with(origin, Position(file, origin.rank)) for file in ROOK_FILES)
    return {castle.king: castle for castle in castles}


def castle_of(layout: Layout, move: Move) -> Castle | None:
    """The way of castling that `move` stands for, if it does."""
    return castles_from(layout, move.origin).get(move)


def span(move: Move) -> tuple[Position, ...]:
    return (move.origin, *crossed(move.origin, step_toward(*move[:2])), move.target)


def hindrance(layout: Layout, castle: Castle) -> str | None:
    """Why `castle` cannot be played, dice apart, or None if it can."""
    king, rook = castle
    if rook.origin not in layout.rights:
        return "that right is gone"
    if square := blocker(layout, sorted({*span(king), *span(rook)} - {king.origin, rook.origin})):
        return f"{square} is not empty"
    for square in span(king) if layout.rules.self_check else ():
        if is_attacked(layout, square, layout.side.other):
            return f"{square} is attacked"
    return None


def rights_after(layout: Layout, move: Move) -> frozenset[Position]:
    """A right is lost when its rook or its king moves or is captured."""
    touched = (piece_at(layout, move.origin), piece_at(layout, move.target))
    ranks = [FIRST_RANK[piece.color] for piece in touched if piece and piece.kind is KING]
    return frozenset(rook for rook in layout.rights - {*move[:2]} if rook.rank not in ranks)
