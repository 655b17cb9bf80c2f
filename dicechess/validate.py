"""Is this one micro-move allowed? If not, which rule says so, and why?

Each check returns a refusal or None. The checks on the square where a piece lands (no own capture,
no king capture, pawn diagonals only on capture) are in `landing.py`, shared with the generator.
"""

from dataclasses import dataclass

from dicechess.attacks import all_attackers
from dicechess.board import Board, awaits_roll, is_begun, is_over, king_square, piece_at
from dicechess.castling import Castle, castle_of, hindrance
from dicechess.effects import move_pieces
from dicechess.landing import holds_king, obstacle, promotions
from dicechess.move import Move
from dicechess.piece import ROOK, Piece
from dicechess.rules import Rule
from dicechess.selfcheck import exposes_king
from dicechess.slide import Ray, rays_of

__all__ = ["Verdict", "validate"]


@dataclass(frozen=True)
class Verdict:
    """True if the move is accepted. `rule` names what refused it, or `king-capture` if it wins."""

    accepted: bool
    rule: Rule | None = None
    sentence: str = ""

    def __bool__(self) -> bool:
        return self.accepted


@dataclass(frozen=True)
class Refusal:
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
    if refused := refusal(board, move):
        return Verdict(False, refused.rule, refused.sentence)
    if holds_king(board, move.target):
        return Verdict(True, Rule.KING_CAPTURE, f"{move} takes the king and wins.")
    return Verdict(True)


def refusal(board: Board, move: Move) -> Refusal | None:
    """The first rule that `move` breaks."""
    piece = piece_at(board, move.origin)
    if piece is None:
        return ready_to_move(board) or no_empty_origin(move)
    castle = castle_of(piece, move)
    return (
        ready_to_move(board)
        or own_piece_only(board, piece, move)
        or has_a_die(board, piece, move)
        or (None if castle else along_a_valid_ray(board, piece, move))
        or promotes_rightly(board, piece, move)
        or (may_castle(board, castle) if castle else None)
        or no_self_check(board, move)
    )


def ready_to_move(board: Board) -> Refusal | None:
    if is_over(board):
        return Refusal(Rule.GAME_OVER, "The game is over: a king has been captured.")
    if awaits_roll(board):
        return Refusal(Rule.NOT_ROLLED, "Nothing moves before the dice are rolled.")
    return None


def no_empty_origin(move: Move) -> Refusal:
    return Refusal(Rule.EMPTY_ORIGIN, f"No piece stands on {move.origin} to go to {move.target}.")


def own_piece_only(board: Board, piece: Piece, move: Move) -> Refusal | None:
    if piece.color is board.side:
        return None
    why = f"it is {piece.color}, and {board.side.title()} is to move"
    return _cannot(Rule.NOT_YOUR_PIECE, piece, move, why)


def has_a_die(board: Board, piece: Piece, move: Move) -> Refusal | None:
    if not board.rules.dice:
        return _cannot(Rule.NO_DIE, piece, move, "a turn is one move") if is_begun(board) else None
    if piece.kind in board.dice:
        return None
    why = f"the unspent dice ({board.dice}) show no {piece.kind}"
    return _cannot(Rule.NO_DIE, piece, move, why if board.dice else "every die is spent")


def path(piece: Piece, move: Move) -> Ray:
    """The steps from the origin to the target, if a vector of `piece` leads there."""
    rays = rays_of(piece, move.origin)
    paths = (ray[:length] for ray in rays for length in range(1, len(ray) + 1))
    return next((steps for steps in paths if steps[-1].target == move.target), ())


OBSTACLES = {
    Rule.BLOCKED: "that square is not empty, and a pawn captures only diagonally",
    Rule.OWN_CAPTURE: "a piece of its own colour stands there",
    Rule.PAWN_DIAGONAL: "a pawn moves diagonally only to capture",
    Rule.KING_CAPTURE: "this rule set does not let a king be taken",
    Rule.EN_PASSANT: "a pawn that has moved in this turn may not capture en passant",
}


def along_a_valid_ray(board: Board, piece: Piece, move: Move) -> Refusal | None:
    steps = path(piece, move)
    if not steps:
        return _cannot(Rule.NO_SUCH_MOVE, piece, move, f"no {piece.kind} moves like that")
    for crossed in steps[:-1]:
        if piece_at(board, crossed.target):
            return _cannot(Rule.BLOCKED, piece, move, f"{crossed.target} is not empty")
    rule = obstacle(board, piece, move.origin, steps[-1], piece_at(board, move.target))
    return _cannot(rule, piece, move, OBSTACLES[rule]) if rule else None


def promotes_rightly(board: Board, piece: Piece, move: Move) -> Refusal | None:
    allowed = promotions(board, piece, move.target)
    if move.promotion in allowed:
        return None
    if None in allowed:
        why = "only a pawn that reaches the last rank, and takes no king there, promotes"
        return Refusal(Rule.PROMOTION, f"{move} has a suffix, but {why}.")
    why = f"a knight, bishop, rook or queen, as in {move.origin}{move.target}q"
    return Refusal(Rule.PROMOTION, f"A pawn that reaches {move.target} becomes {why}.")


def may_castle(board: Board, castle: Castle) -> Refusal | None:
    is_paid = ROOK in board.dice or not board.rules.dice
    why = hindrance(board, castle) or (None if is_paid else "that needs a rook die too")
    attempt = f"The king on {castle.king.origin} cannot castle to {castle.king.target}"
    return Refusal(Rule.CASTLING, f"{attempt}: {why}.") if why else None


def no_self_check(board: Board, move: Move) -> Refusal | None:
    if not (board.rules.self_check and exposes_king(board, move)):
        return None
    after = move_pieces(board, move)
    king = king_square(after, board.side)
    assert king, "only a king that is on the board is exposed"
    attacker = min(all_attackers(after, king, board.side.other))
    return Refusal(Rule.SELF_CHECK, f"{move} leaves the king on {king} attacked from {attacker}.")


def _cannot(rule: Rule, piece: Piece, move: Move, why: str) -> Refusal:
    return Refusal(rule, f"The {piece.kind} on {move.origin} cannot reach {move.target}: {why}.")
