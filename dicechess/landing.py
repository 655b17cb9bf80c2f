"""May a piece land on a square? Generating and validating both ask here, so they cannot disagree.

Each check returns the rule that is broken, or None.
"""

from typing import NamedTuple

from dicechess.board import Board, piece_at
from dicechess.enpassant import is_open_target
from dicechess.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, Piece
from dicechess.rules import Rule, Rules
from dicechess.vectors import LAST_RANK, MovingVector, Position

OBSTACLES = {
    Rule.BLOCKED: "that square is not empty, and a pawn captures only diagonally",
    Rule.OWN_CAPTURE: "a piece of its own colour stands there",
    Rule.PAWN_DIAGONAL: "a pawn moves diagonally only to capture",
    Rule.KING_CAPTURE: "this rule set does not let a king be taken",
    Rule.EN_PASSANT: "a pawn that has moved in this turn may not capture en passant",
}


class Step(NamedTuple):
    """A square, with the vector that justifies going there."""

    vector: MovingVector
    target: Position


def obstacle(
    board: Board, mover: Piece, origin: Position, step: Step, occupant: Piece | None
) -> Rule | None:
    """The rule that keeps `mover` from ending its move with `step`, where `occupant` stands."""
    if occupant is None:
        return pawn_diagonal_only_on_capture(board, mover, origin, step)
    return (
        no_pawn_capture_ahead(mover, step)
        or no_own_capture(mover, occupant)
        or no_king_capture(board.rules, occupant)
    )


def pawn_diagonal_only_on_capture(
    board: Board, mover: Piece, origin: Position, step: Step
) -> Rule | None:
    """A pawn goes diagonally to an empty square only en passant, and only if it came in time."""
    if mover.kind is not PAWN or step.vector.file == 0:
        return None
    if not is_open_target(board, step.target, mover.color):
        return Rule.PAWN_DIAGONAL
    return Rule.EN_PASSANT if origin in board.late_pawns else None


def no_pawn_capture_ahead(mover: Piece, step: Step) -> Rule | None:
    return Rule.BLOCKED if mover.kind is PAWN and step.vector.file == 0 else None


def no_own_capture(mover: Piece, occupant: Piece) -> Rule | None:
    return Rule.OWN_CAPTURE if occupant.color is mover.color else None


def no_king_capture(rules: Rules, occupant: Piece) -> Rule | None:
    """Taking a king is never an ordinary capture: where it does not win, it is refused."""
    return Rule.KING_CAPTURE if occupant.kind is KING and not rules.king_capture_wins else None


def holds_king(board: Board, square: Position) -> bool:
    occupant = piece_at(board, square)
    return occupant is not None and occupant.kind is KING


def promotions(board: Board, mover: Piece, target: Position) -> tuple[Kind | None, ...]:
    """What `mover` may become on `target`. None is no promotion, as when a pawn takes the king."""
    on_last_rank = mover.kind is PAWN and target.rank == LAST_RANK[mover.color]
    promotes = on_last_rank and not holds_king(board, target)
    return (BISHOP, KNIGHT, QUEEN, ROOK) if promotes else (None,)
