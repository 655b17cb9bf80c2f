"""Is this one micro-move allowed? If not, which rule says so?

A move is accepted exactly when the generator lists it. The rest of this file names the first rule
that kept it off the list, by asking the checks that the generator asked.
"""

from dataclasses import dataclass

from dicechess.errors import IllegalMove
from dicechess.laws.castling import castle_tried, hindrance
from dicechess.laws.effects import after, usual_changes
from dicechess.laws.listing import (
    added_moves,
    allowed_moves,
    keeps_its_king,
    no_self_check,
    own_piece_only,
    paid_moves,
    safe_moves,
)
from dicechess.laws.payment import can_pay, has_die
from dicechess.laws.refusals import house_remarks, how_it_ends, why_refused
from dicechess.slide import landing, obstacle_on, ways_to
from dicechess.state.answers import changes_by, kept_by
from dicechess.state.board import Board, awaits_roll, is_begun
from dicechess.state.landing import promotions
from dicechess.state.layout import mover_of, piece_at, pieces
from dicechess.state.move import Move, MoveLike
from dicechess.state.victory import is_over, victory
from dicechess.support.values import real
from dicechess.terms.names import HOUSE_RULE, Rule
from dicechess.terms.piece import KING
from dicechess.terms.rules import marked

__all__ = ["Verdict", "validate"]


def not_ready(board: Board) -> Rule | None:
    """Nothing moves once the game is over, or before the roll."""
    if is_over(board):
        return Rule.GAME_OVER
    return Rule.NOT_ROLLED if awaits_roll(board) else None


def is_spent(board: Board) -> bool:
    """A begun turn with no dice left has had all its moves."""
    return is_begun(board) and not board.dice


def die_for_the_piece(board: Board, move: Move) -> bool:
    """Castling is the king's move."""
    if castle_tried(board, move):
        return has_die(board.rules, board.dice, KING)
    return can_pay(board.dice, board, move)


def wrong_target(board: Board, move: Move) -> Rule | None:
    """A move may go by any of its piece's rays that is open."""
    mover, origin = mover_of(board, move), move.origin
    if added := [each for each in added_moves(board, mover, origin) if each.target == move.target]:
        return None if move in added else Rule.PROMOTION
    if castle := castle_tried(board, move):
        return Rule.CASTLING if hindrance(board, castle) else None
    if not (ways := ways_to(board.rules, mover, origin, move.target)):
        return Rule.NO_SUCH_MOVE
    obstacles = [obstacle_on(way, landing(board, mover, origin, way[-1])) for way in ways]
    if all(obstacles):
        return next((rule for rule in obstacles if rule is not Rule.BLOCKED), Rule.BLOCKED)
    return None if move.promotion in promotions(board, mover, move.target) else Rule.PROMOTION


def why_unlisted(board: Board, move: Move) -> str:
    if board.ended_by:
        return board.ended_by
    if not (mover := piece_at(board, move.origin)):
        return Rule.EMPTY_ORIGIN
    if not own_piece_only(board, mover):
        return Rule.NOT_YOUR_PIECE
    if is_spent(board) or not die_for_the_piece(board, move):
        return Rule.NO_DIE
    if rule := wrong_target(board, move):
        return rule
    if not can_pay(board.dice, board, move):
        return Rule.CASTLING
    if not keeps_its_king(board, move):
        return changing_rule(board, move)
    return refusing_house_rule(board, move) if no_self_check(board, move) else Rule.SELF_CHECK


def changing_rule(board: Board, move: Move) -> str:
    """The last one that writes on a square where the mover's king would stand."""
    squares = dict(pieces(board)) | usual_changes(board, move)
    rules = reversed(marked(board.rules, "changes"))
    writes = ((rule, at) for rule in rules for at in changes_by(rule, board, move))
    return next(rule.name for rule, at in writes if squares.get(at) == (board.side, KING))


def refusing_house_rule(board: Board, move: Move) -> str:
    moves = tuple(safe_moves(board, paid_moves(board, board.dice)))
    for rule in marked(board.rules, "keeps", "allows"):
        if move in moves and move not in (moves := kept_by(rule, board, moves)):
            return rule.name
    return HOUSE_RULE


def broken_rule(board: Board, move: Move) -> str | None:
    """The first rule that `move` breaks."""
    if rule := not_ready(board):
        return rule
    is_listed = not is_spent(board) and move in allowed_moves(board, board.dice)
    return None if is_listed else why_unlisted(board, move)


def refusal(board: Board, move: Move) -> IllegalMove:
    """For a move that is not listed."""
    rule = not_ready(board) or why_unlisted(board, move)
    return IllegalMove(str(rule), why_refused(board, move, rule))


@dataclass(frozen=True)
class Verdict:
    """True if the move is accepted. `rule` names what refused it, added it, or ends play."""

    accepted: bool
    rule: str | None = None
    sentence: str = ""

    def __bool__(self) -> bool:
        return self.accepted


def verdict_on(board: Board, move: Move) -> Verdict:
    if rule := broken_rule(board, move):
        return Verdict(False, rule, why_refused(board, move, rule))
    if won := victory(after(board, move)):
        return Verdict(True, won.rule, f"{move} {how_it_ends(board, won)}")
    remarks = house_remarks(board, move)
    return Verdict(True, next(iter(remarks), None), " ".join(remarks.values()))


def validate(board: Board, move: MoveLike) -> Verdict:
    """Accept exactly the dice moves that `self-check` and any house rules allow.

    >>> validate(dc.roll(dc.START, "P"), "e2e4")
    Verdict(accepted=True, rule=None, sentence='')
    >>> verdict = validate(dc.roll(dc.START, "R"), "a1a4")
    >>> bool(verdict), verdict.rule, verdict.sentence
    (False, 'blocked', 'The rook on a1 cannot reach a4: a2 is not empty.')
    """
    return verdict_on(real(Board, board), real(Move, move))
