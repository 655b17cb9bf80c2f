"""We write every en passant target. Many tools write only those that can be used."""

from dataclasses import replace

from dicechess.board import Board
from dicechess.enpassant import maker, victim
from dicechess.layout import pieces
from dicechess.move import Move
from dicechess.moves import no_self_check
from dicechess.piece import PAWN
from dicechess.vectors import SECOND_RANK, Position


def home_of(target: Position) -> Position:
    """Where the double step that left `target` began."""
    return Position(target.file, SECOND_RANK[maker(target)])


def _captures(board: Board, target: Position) -> list[Move]:
    file, rank = victim(target)
    beside = ((file - 1, rank), (file + 1, rank))
    pawn = (maker(target).other, PAWN)
    return [Move(at, target) for at, piece in pieces(board) if piece == pawn and at in beside]


def usable_targets(board: Board) -> frozenset[Position]:
    """Those with an enemy pawn beside their pawn that, under `self-check`, could capture."""
    return frozenset(
        target
        for target in board.targets
        for move in _captures(board, target)
        if no_self_check(replace(board, side=maker(target).other), move)
    )


def ways_to_write(board: Board) -> list[frozenset[Position]]:
    """All targets; those with a pawn beside them, pinned or not; and the usable ones."""
    beside = frozenset(target for target in board.targets if _captures(board, target))
    return [board.targets, beside, usable_targets(board)]
