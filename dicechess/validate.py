"""Is this one micro-move allowed? If not, which rule says so?

Each check is true when its rule is kept. The generator stops its rays at the same `obstacle` that
refuses a move here, so the two cannot disagree.
"""

from dataclasses import dataclass
from typing import NamedTuple

from dicechess import vectors
from dicechess.attacks import in_check
from dicechess.board import Board, awaits_roll, is_begun
from dicechess.castling import castle_of, hindrance
from dicechess.effects import after
from dicechess.enpassant import is_en_passant
from dicechess.layout import Layout, blocker, holds_king, is_over, mover_of, piece_at
from dicechess.move import Move
from dicechess.payment import can_pay, has_die
from dicechess.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, Piece
from dicechess.plumbing import real, text
from dicechess.rules import Rule
from dicechess.vectors import LAST_RANK, Position, Step, captures_along, crossed

__all__ = ["Verdict", "validate"]


class Landing(NamedTuple):
    """`mover` tries to go from `origin` by `step`, to where `occupant` stands."""

    layout: Layout
    mover: Piece
    origin: Position
    step: Step
    occupant: Piece | None


def within_reach(at: Landing) -> bool:
    return vectors.is_within_reach(at.mover, at.origin, at.step)


def no_jumping(at: Landing) -> bool:
    return not blocker(at.layout, crossed(at.origin, at.step))


def no_pawn_capture_ahead(at: Landing) -> bool:
    return not at.occupant or captures_along(at.mover, at.step.vector)


def no_own_capture(at: Landing) -> bool:
    return not at.occupant or at.occupant.color is not at.mover.color


def pawn_diagonal_only_on_capture(at: Landing) -> bool:
    if at.mover.kind is not PAWN or not captures_along(at.mover, at.step.vector):
        return True
    return bool(at.occupant) or is_en_passant(at.layout, at.mover, at.step.target)


def no_king_capture(at: Landing) -> bool:
    """Taking a king is never an ordinary capture: where it does not win, it is refused."""
    return not at.occupant or at.occupant.kind is not KING or at.layout.rules.king_capture_wins


def no_late_en_passant(at: Landing) -> bool:
    is_passing = is_en_passant(at.layout, at.mover, at.step.target)
    return not (is_passing and at.origin in at.layout.late_pawns)


LANDING_CHECKS = {
    within_reach: Rule.NO_SUCH_MOVE,
    no_jumping: Rule.BLOCKED,
    no_pawn_capture_ahead: Rule.BLOCKED,
    no_own_capture: Rule.OWN_CAPTURE,
    pawn_diagonal_only_on_capture: Rule.PAWN_DIAGONAL,
    no_king_capture: Rule.KING_CAPTURE,
    no_late_en_passant: Rule.EN_PASSANT,
}


def obstacle(layout: Layout, mover: Piece, origin: Position, step: Step) -> Rule | None:
    """The stop rule: the first thing that keeps `mover` from ending its move with `step`."""
    landing = Landing(layout, mover, origin, step, piece_at(layout, step.target))
    for check, rule in LANDING_CHECKS.items():
        if not check(landing):
            return rule
    return None


def promotions(layout: Layout, mover: Piece, target: Position) -> tuple[Kind | None, ...]:
    """What `mover` may become on `target`. None is no promotion, as when a pawn takes the king."""
    on_last_rank = mover.kind is PAWN and target.rank == LAST_RANK[mover.color]
    promotes = on_last_rank and not holds_king(layout, target)
    return (BISHOP, KNIGHT, QUEEN, ROOK) if promotes else (None,)


def no_empty_origin(board: Board, move: Move) -> bool:
    return piece_at(board, move.origin) is not None


def own_piece_only(board: Board, move: Move) -> bool:
    return mover_of(board, move).color is board.side


def die_for_the_piece(board: Board, move: Move) -> bool:
    """Castling is the king's move. A begun turn with no dice left has had all its moves."""
    if is_begun(board) and not board.dice:
        return False
    if castle_of(board, move):
        return has_die(board.dice, board.rules, KING)
    return can_pay(board.dice, board, move)


def no_self_check(layout: Layout, move: Move) -> bool:
    """Where this rule holds, a move may not leave its own king attacked, unless it wins."""
    applies = layout.rules.self_check and not holds_king(layout, move.target)
    return not (applies and in_check(after(layout, move)))


def not_ready(board: Board) -> Rule | None:
    """Nothing moves once a king is taken, or before the roll."""
    if is_over(board):
        return Rule.GAME_OVER
    return Rule.NOT_ROLLED if awaits_roll(board) else None


def wrong_target(board: Board, move: Move) -> Rule | None:
    mover, step = mover_of(board, move), vectors.step_toward(move.origin, move.target)
    if castle := castle_of(board, move):
        return Rule.CASTLING if hindrance(board, castle) else None
    if not vectors.can_make(mover, move.origin, step):
        return Rule.NO_SUCH_MOVE
    if rule := obstacle(board, mover, move.origin, step):
        return rule
    return None if move.promotion in promotions(board, mover, move.target) else Rule.PROMOTION


def broken_rule(board: Board, move: Move) -> Rule | None:
    """The first rule that `move` breaks, on a board that is ready."""
    if not no_empty_origin(board, move):
        return Rule.EMPTY_ORIGIN
    if not own_piece_only(board, move):
        return Rule.NOT_YOUR_PIECE
    if not die_for_the_piece(board, move):
        return Rule.NO_DIE
    if rule := wrong_target(board, move):
        return rule
    if not can_pay(board.dice, board, move):
        return Rule.CASTLING
    return None if no_self_check(board, move) else Rule.SELF_CHECK


@dataclass(frozen=True)
class Verdict:
    """True if the move is accepted. `rule` names what refused it, or `king-capture` if it wins."""

    accepted: bool
    rule: Rule | None = None
    sentence: str = ""

    def __bool__(self) -> bool:
        return self.accepted


def validate(board: Board, move: Move) -> Verdict:
    """Accept exactly the dice moves; under `self-check`, the legal ones.

    >>> validate(dc.roll(dc.START, "P"), dc.parse_move("e2e4"))
    Verdict(accepted=True, rule=None, sentence='')
    >>> verdict = validate(dc.roll(dc.START, "R"), dc.parse_move("a1a4"))
    >>> bool(verdict), verdict.rule, verdict.sentence
    (False, 'blocked', 'The rook on a1 cannot reach a4: a2 is not empty.')
    """
    move = real(Move, move)
    if rule := not_ready(board) or broken_rule(board, move):
        return Verdict(False, rule, text.why_refused(board, move, rule))
    if holds_king(board, move.target):
        return Verdict(True, Rule.KING_CAPTURE, f"{move} takes the king and wins.")
    return Verdict(True)
