"""May a piece end its move on this square? Each check is true when its rule is kept."""

from typing import NamedTuple

from dicechess.laws.enpassant import is_en_passant
from dicechess.state.layout import Layout, blocker, holds_king
from dicechess.state.move import PROMOTIONS
from dicechess.terms.piece import KING, PAWN, Kind, Piece
from dicechess.vectors import LAST_RANK, Position, Step, crossed, reach


class Landing(NamedTuple):
    """`mover` tries to go from `origin` by `step`, to where `occupant` stands."""

    layout: Layout
    mover: Piece
    origin: Position
    step: Step
    occupant: Piece | None


def within_reach(at: Landing) -> bool:
    most = reach(at.layout.rules, at.mover, at.origin, at.step.vector)
    return len(crossed(at.origin, at.step)) < most


def no_jumping(at: Landing) -> bool:
    return not blocker(at.layout, crossed(at.origin, at.step))


def no_pawn_capture_ahead(at: Landing) -> bool:
    return not (at.mover.kind is PAWN and at.step.vector.file == 0 and at.occupant)


def no_own_capture(at: Landing) -> bool:
    return not at.occupant or at.occupant.color is not at.mover.color


def pawn_diagonal_only_on_capture(at: Landing) -> bool:
    if at.mover.kind is not PAWN or at.step.vector.file == 0:
        return True
    return bool(at.occupant) or is_en_passant(at.layout, at.mover, at.step.target)


def no_king_capture(at: Landing) -> bool:
    """Taking a king is never an ordinary capture: where it does not win, it is refused."""
    return not at.occupant or at.occupant.kind is not KING or at.layout.rules.king_capture_wins


def no_late_en_passant(at: Landing) -> bool:
    is_passing = not at.occupant and is_en_passant(at.layout, at.mover, at.step.target)
    return not (is_passing and at.origin in at.layout.late_pawns)


LANDING_CHECKS = (
    within_reach,
    no_jumping,
    no_pawn_capture_ahead,
    no_own_capture,
    pawn_diagonal_only_on_capture,
    no_king_capture,
    no_late_en_passant,
)


def may_land(at: Landing) -> bool:
    return all(check(at) for check in LANDING_CHECKS)


def promotions(layout: Layout, mover: Piece, target: Position) -> tuple[Kind | None, ...]:
    """What `mover` may become on `target`. None is no promotion, as when a pawn takes the king."""
    on_last_rank = mover.kind is PAWN and target.rank == LAST_RANK[mover.color]
    return PROMOTIONS if on_last_rank and not holds_king(layout, target) else (None,)
