"""Is this one micro-move allowed? If not, which rule says so, and why?

The CHECKS run in order, and each returns a refusal or None. Those on the square where a piece lands
(no own capture, no king capture, pawn diagonals) are in `landing.py`, shared with the generator.
"""

from dataclasses import dataclass
from typing import NamedTuple

from dicechess.attacks import all_attackers
from dicechess.board import Board, awaits_roll, is_begun, is_over, king_square, piece_at
from dicechess.castling import castle_of, hindrance
from dicechess.effects import move_pieces, mover_of
from dicechess.landing import OBSTACLES, holds_king, obstacle, promotions
from dicechess.move import Move
from dicechess.piece import ROOK
from dicechess.rules import Rule
from dicechess.selfcheck import exposes_king
from dicechess.slide import path

__all__ = ["Verdict", "validate"]


@dataclass(frozen=True)
class Verdict:
    """True if the move is accepted. `rule` names what refused it, or `king-capture` if it wins."""

    accepted: bool
    rule: Rule | None = None
    sentence: str = ""

    def __bool__(self) -> bool:
        return self.accepted


class Refusal(NamedTuple):
    rule: Rule
    sentence: str


def validate(board: Board, move: Move) -> Verdict:
    """Accept exactly the dice moves; under `self-check`, the legal ones.

    >>> validate(dc.roll(dc.START, "P"), dc.parse_move("e2e4"))
    Verdict(accepted=True, rule=None, sentence='')
    >>> verdict = validate(dc.roll(dc.START, "R"), dc.parse_move("a1a4"))
    >>> bool(verdict), verdict.rule, verdict.sentence
    (False, 'blocked', 'The rook on a1 cannot reach a4: a2 is not empty.')
    """
    for check in CHECKS:
        if refusal := check(board, move):
            return Verdict(False, refusal.rule, refusal.sentence)
    if holds_king(board, move.target):
        return Verdict(True, Rule.KING_CAPTURE, f"{move} takes the king and wins.")
    return Verdict(True)


def ready_to_move(board: Board, _move: Move | None = None) -> Refusal | None:
    if is_over(board):
        return Refusal(Rule.GAME_OVER, "The game is over: a king has been captured.")
    if awaits_roll(board):
        return Refusal(Rule.NOT_ROLLED, "Nothing moves before the dice are rolled.")
    return None


def no_empty_origin(board: Board, move: Move) -> Refusal | None:
    if piece_at(board, move.origin):
        return None
    return Refusal(Rule.EMPTY_ORIGIN, f"No piece stands on {move.origin} to go to {move.target}.")


def own_piece_only(board: Board, move: Move) -> Refusal | None:
    if mover_of(board, move).color is board.side:
        return None
    why = f"it is {board.side.other}, and {board.side.title()} is to move"
    return _cannot(Rule.NOT_YOUR_PIECE, board, move, why)


def has_a_die(board: Board, move: Move) -> Refusal | None:
    if not board.rules.dice:
        return _cannot(Rule.NO_DIE, board, move, "a turn is one move") if is_begun(board) else None
    if (kind := mover_of(board, move).kind) in board.dice:
        return None
    why = f"the unspent dice ({board.dice}) show no {kind}" if board.dice else "every die is spent"
    return _cannot(Rule.NO_DIE, board, move, why)


def along_a_valid_ray(board: Board, move: Move) -> Refusal | None:
    if castle_of(piece := mover_of(board, move), move):
        return None
    if not (steps := path(piece, move)):
        return _cannot(Rule.NO_SUCH_MOVE, board, move, f"no {piece.kind} moves like that")
    for crossed in steps[:-1]:
        if piece_at(board, crossed.target):
            return _cannot(Rule.BLOCKED, board, move, f"{crossed.target} is not empty")
    rule = obstacle(board, piece, move.origin, steps[-1], piece_at(board, move.target))
    return _cannot(rule, board, move, OBSTACLES[rule]) if rule else None


def promotes_rightly(board: Board, move: Move) -> Refusal | None:
    allowed = promotions(board, mover_of(board, move), move.target)
    if move.promotion in allowed:
        return None
    if None in allowed:
        why = "only a pawn that reaches the last rank, and takes no king there, promotes"
        return Refusal(Rule.PROMOTION, f"{move} has a suffix, but {why}.")
    why = f"a knight, bishop, rook or queen, as in {move.origin}{move.target}q"
    return Refusal(Rule.PROMOTION, f"A pawn that reaches {move.target} becomes {why}.")


def may_castle(board: Board, move: Move) -> Refusal | None:
    if not (castle := castle_of(mover_of(board, move), move)):
        return None
    is_paid = ROOK in board.dice or not board.rules.dice
    why = hindrance(board, castle) or (None if is_paid else "that needs a rook die too")
    attempt = f"The king on {move.origin} cannot castle to {move.target}"
    return Refusal(Rule.CASTLING, f"{attempt}: {why}.") if why else None


def no_self_check(board: Board, move: Move) -> Refusal | None:
    if not (board.rules.self_check and exposes_king(board, move)):
        return None
    after = move_pieces(board, move)
    king = king_square(after, board.side)
    assert king
    attacker = min(all_attackers(after, king, board.side.other))
    return Refusal(Rule.SELF_CHECK, f"{move} leaves the king on {king} attacked from {attacker}.")


CHECKS = (
    ready_to_move,
    no_empty_origin,
    own_piece_only,
    has_a_die,
    along_a_valid_ray,
    promotes_rightly,
    may_castle,
    no_self_check,
)


def _cannot(rule: Rule, board: Board, move: Move, why: str) -> Refusal:
    kind = mover_of(board, move).kind
    return Refusal(rule, f"The {kind} on {move.origin} cannot reach {move.target}: {why}.")
