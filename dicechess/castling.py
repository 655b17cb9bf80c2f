"""Castling: the four ways, what each needs, and how a right is lost."""

from typing import NamedTuple

from dicechess.attacks import is_attacked
from dicechess.board import Board, piece_at
from dicechess.move import Move
from dicechess.piece import KING, Color, Piece
from dicechess.vectors import FIRST_RANK, SQUARES, Position


class Castle(NamedTuple):
    color: Color
    king: Move
    rook: Move
    between: tuple[Position, ...]


def _castle(color: Color, king_to: int, rook_from: int, rook_to: int, between: range) -> Castle:
    rank = [Position(file, FIRST_RANK[color]) for file in range(8)]
    king, rook = Move(rank[4], rank[king_to]), Move(rank[rook_from], rank[rook_to])
    return Castle(color, king, rook, tuple(rank[file] for file in between))


# Each colour's short way, then its long way: the order of "KQkq".
CASTLES = {
    castle.king: castle
    for color in Color
    for castle in (_castle(color, 6, 7, 5, range(5, 7)), _castle(color, 2, 0, 3, range(1, 4)))
}


def castle_of(piece: Piece, move: Move) -> Castle | None:
    """The way of castling that `move` stands for, if it does."""
    castle = CASTLES.get(move) if piece.kind is KING else None
    return castle if castle and castle.color is piece.color else None


def hindrance(board: Board, castle: Castle) -> str | None:
    """Why `castle` cannot be played, dice apart, or None if it can."""
    if castle.rook.origin not in board.rights:
        return "that right is gone"
    for square in castle.between:
        if piece_at(board, square):
            return f"{square} is not empty"
    if board.rules.self_check:
        for square in (castle.king.origin, castle.rook.target, castle.king.target):
            if is_attacked(board, square, castle.color.other):
                return f"{square} is attacked"
    return None


# The rights that rest on each square: two on a king's, one on a rook's.
RIGHTS_ON = {
    square: {c.rook.origin for c in CASTLES.values() if square in (c.king.origin, c.rook.origin)}
    for square in SQUARES
}


def rights_after(board: Board, move: Move) -> frozenset[Position]:
    """A right is lost when its king or its rook moves or is captured."""
    return board.rights and board.rights - RIGHTS_ON[move.origin] - RIGHTS_ON[move.target]
