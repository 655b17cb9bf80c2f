"""We write every en passant target. Many tools write only those that can be used."""

from dataclasses import replace

from dicechess.model.board import Board
from dicechess.model.layout import Layout, piece_at, pieces
from dicechess.model.move import Move
from dicechess.model.piece import PAWN
from dicechess.model.rule_set import is_one_move
from dicechess.rules.en_passant import beside_the_victim, side_that_left, victim
from dicechess.rules.generation import no_self_check
from dicechess.rules.maximum import sequences
from dicechess.rules.rolling import chances
from dicechess.vectors import SECOND_RANK, Position


def home_of(target: Position) -> Position:
    """Where the double step that left `target` began."""
    return Position(target.file, SECOND_RANK[side_that_left(target)])


def _captures(board: Layout, target: Position) -> list[Move]:
    pawn = (side_that_left(target).other, PAWN)
    return [Move(at, target) for at in beside_the_victim(target) if piece_at(board, at) == pawn]


def usable_targets(board: Board) -> frozenset[Position]:
    """The targets that an enemy pawn stands ready to capture on, safely under `self-check`."""
    captures = (
        (side_that_left(at).other, move) for at in board.targets for move in _captures(board, at)
    )
    safe = (move for side, move in captures if no_self_check(replace(board, side=side), move))
    return frozenset(move.target for move in safe)


def live_targets(board: Board) -> frozenset[Position]:
    """The targets that some line could use, whatever the dice. An occupied one may be vacated."""
    usable = usable_targets(board)
    if not board.rules.late_en_passant or is_one_move(board.rules):
        return usable
    return usable.union(each for each in board.targets - usable if _can_be_reached(board, each))


def _can_be_reached(board: Board, target: Position) -> bool:
    """Whether a pawn could come beside the victim and capture, all in one turn."""
    side = side_that_left(target).other
    steps = board.rules.dice - 1
    (file, rank) = victim(target)
    pawns = (at for at, piece in pieces(board) if piece == (side, PAWN))
    distances = (max(abs(at.file - file), abs(at.rank - rank)) for at in pawns)
    if not any(distance <= steps + 1 for distance in distances):
        return False
    if side is not board.side:  # the rest of this turn may yet open a way
        return True
    enough = (roll for roll in chances(board) if roll.count(PAWN) >= 2)
    lines = (each for roll in enough for each in sequences(board, roll))
    return any(_captures(each.reached, target) and PAWN in each.left for each in lines)
