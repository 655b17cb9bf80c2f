"""Is this one micro-move allowed? The verdict is the first check that it fails.

Each check is true when its rule is kept, and may rely on those above it in the table. Those of
`laws/landing.py` look at the square where the move lands: they are the ones that cut each ray.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dicechess.errors import IllegalMove
from dicechess.laws.castling import castle_tried, hindrance
from dicechess.laws.chance import awaits_roll
from dicechess.laws.landing import (
    LANDING_CHECKS,
    no_jumping,
    no_king_capture,
    no_late_en_passant,
    no_own_capture,
    no_pawn_capture_ahead,
    pawn_diagonal_only_on_capture,
    promotions,
    within_reach,
)
from dicechess.laws.listing import allowed_moves, no_self_check
from dicechess.laws.payment import can_pay, has_die
from dicechess.laws.victory import is_over
from dicechess.slide import landing, ways_to
from dicechess.state.board import Board, is_spent
from dicechess.state.layout import mover_of, piece_at
from dicechess.state.move import Move, MoveLike
from dicechess.support.values import converted
from dicechess.terms.amendment import amended
from dicechess.terms.names import HOUSE_RULE, Rule
from dicechess.terms.piece import KING
from dicechess.wording.refusals import remark_on, why_refused

__all__ = ["Verdict", "validate"]


def game_goes_on(board: Board, move: Move) -> bool:
    return not is_over(board)


def dice_are_rolled(board: Board, move: Move) -> bool:
    return not awaits_roll(board)


def no_empty_origin(board: Board, move: Move) -> bool:
    return piece_at(board, move.origin) is not None


def own_piece_only(board: Board, move: Move) -> bool:
    return mover_of(board, move).color is board.side


def die_for_the_piece(board: Board, move: Move) -> bool:
    """Castling is the king's move."""
    if castle_tried(board, move):
        return not is_spent(board) and has_die(board.rules, board.dice, KING)
    return not is_spent(board) and can_pay(board.dice, board, move)


def promotes_as_it_must(board: Board, move: Move) -> bool:
    return move.promotion in promotions(board, mover_of(board, move), move.target)


def may_castle(board: Board, move: Move) -> bool:
    castle = castle_tried(board, move)
    return not castle or (not hindrance(board, castle) and can_pay(board.dice, board, move))


def is_listed(board: Board, move: Move) -> bool:
    """The generator has the last word."""
    return move in allowed_moves(board, board.dice)


CHECKS: dict[Callable[..., bool], str] = {
    game_goes_on: Rule.GAME_OVER,
    dice_are_rolled: Rule.NOT_ROLLED,
    no_empty_origin: Rule.EMPTY_ORIGIN,
    own_piece_only: Rule.NOT_YOUR_PIECE,
    die_for_the_piece: Rule.NO_DIE,
    within_reach: Rule.NO_SUCH_MOVE,
    no_jumping: Rule.BLOCKED,
    no_pawn_capture_ahead: Rule.BLOCKED,
    no_own_capture: Rule.OWN_CAPTURE,
    pawn_diagonal_only_on_capture: Rule.PAWN_DIAGONAL,
    no_king_capture: Rule.KING_CAPTURE,
    promotes_as_it_must: Rule.PROMOTION,
    may_castle: Rule.CASTLING,
    no_late_en_passant: Rule.EN_PASSANT,
    no_self_check: Rule.SELF_CHECK,
    is_listed: HOUSE_RULE,
}


def passes(check: Callable[..., bool], board: Board, move: Move) -> bool:
    """A move lands by any of its piece's rays that come to its target. Castling goes by none."""
    if check not in LANDING_CHECKS:
        return check(board, move)
    mover = mover_of(board, move)
    ways = ways_to(board.rules, mover, move.origin, move.target)
    landings = (landing(board, mover, move.origin, way[-1]) for way in ways)
    return any(map(check, landings)) or castle_tried(board, move) is not None


@amended("broken")
def broken_rules(board: Board, move: Move) -> Iterator[str]:
    return (rule for check, rule in CHECKS.items() if not passes(check, board, move))


def broken_rule(board: Board, move: Move) -> str | None:
    return next(broken_rules(board, move), None)


@dataclass(frozen=True)
class Verdict:
    """True if the move is accepted. `rule` names what refused it, added it, or ends play."""

    accepted: bool
    rule: str | None = None
    sentence: str = ""

    def __bool__(self) -> bool:
        return self.accepted


def _meant(board: Board, move: MoveLike) -> Move:
    from dicechess.text.san import read_move

    return read_move(board, move) if isinstance(move, str) else converted(Move, move)


def validate(board: Board, move: MoveLike) -> Verdict:
    """Accept exactly the dice moves that `self-check` and any house rules allow.

    >>> validate(dc.roll(dc.START, "P"), "e2e4")
    Verdict(accepted=True, rule=None, sentence='')
    >>> verdict = validate(dc.roll(dc.START, "R"), "a1a4")
    >>> bool(verdict), verdict.rule, verdict.sentence
    (False, 'blocked', 'The rook on a1 cannot reach a4: a2 is not empty.')
    """
    board = converted(Board, board)
    try:
        move = _meant(board, move)
    except IllegalMove as error:  # no piece could make a move that is written so
        return Verdict(False, error.rule, error.sentence)
    if rule := broken_rule(board, move):
        return Verdict(False, rule, why_refused(board, move, rule))
    return Verdict(True, *remark_on(board, move))
