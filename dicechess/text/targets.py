"""We write every en passant target. Many tools write only those that can be used."""

from dataclasses import replace

from dicechess.laws.chance import chances
from dicechess.laws.enpassant import beside_the_victim, maker, victim
from dicechess.laws.listing import no_self_check
from dicechess.laws.maximum import sequences
from dicechess.state.board import Board
from dicechess.state.layout import Layout, piece_at, pieces
from dicechess.state.move import Move
from dicechess.terms.piece import PAWN
from dicechess.terms.rules import is_one_move
from dicechess.vectors import SECOND_RANK, Position


def home_of(target: Position) -> Position:
    """Where the double step that left `target` began."""
    return Position(target.file, SECOND_RANK[maker(target)])


def _captures(board: Layout, target: Position) -> list[Move]:
    pawn = (maker(target).other, PAWN)
    return [Move(at, target) for at in beside_the_victim(target) if piece_at(board, at) == pawn]


def usable_targets(board: Board) -> frozenset[Position]:
    """Those with an enemy pawn beside their pawn that, under `self-check`, could capture."""
    captures = ((maker(at).other, move) for at in board.targets for move in _captures(board, at))
    safe = (move for side, move in captures if no_self_check(replace(board, side=side), move))
    return frozenset(move.target for move in safe)


def ways_to_write(board: Board) -> list[frozenset[Position]]:
    """All targets; those with a pawn beside them, pinned or not; and the usable ones."""
    beside = frozenset(target for target in board.targets if _captures(board, target))
    return [board.targets, beside, usable_targets(board)]


def live_targets(board: Board) -> frozenset[Position]:
    """Those that some line could use, whatever the dice show. An occupied one may be vacated."""
    usable = usable_targets(board)
    if not board.rules.late_en_passant or is_one_move(board.rules):
        return usable
    return usable.union(each for each in board.targets - usable if _can_be_reached(board, each))


def _can_be_reached(board: Board, target: Position) -> bool:
    """Whether a pawn could come beside the victim and capture, all in one turn."""
    side = maker(target).other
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
