"""The third step: is this one move allowed? The verdict names the first rule that it breaks.

Each check is true when its rule is kept, and may rely on the rules that come before it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import singledispatch

from dicechess.errors import IllegalMove
from dicechess.model.amendment import amended
from dicechess.model.board import Board, is_spent
from dicechess.model.layout import mover_of, piece_at
from dicechess.model.move import Move, MoveLike
from dicechess.model.piece import KING
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.rules.castling import castle_tried, castling_obstacle
from dicechess.rules.generation import allowed_moves, no_self_check, promotions
from dicechess.rules.payment import can_pay, has_die
from dicechess.rules.rolling import awaits_roll
from dicechess.rules.victory import is_over
from dicechess.slide import (
    LANDING_CHECKS,
    landing,
    ways_to,
)
from dicechess.support.values import converted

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
    """Whether the dice pay for the piece. Castling is the king's move."""
    if castle_tried(board, move):
        return not is_spent(board) and has_die(board, board.dice, KING)
    return not is_spent(board) and can_pay(board.dice, board, move)


def promotes_as_it_must(board: Board, move: Move) -> bool:
    return move.promotion in promotions(board, mover_of(board, move), move.target)


def may_castle(board: Board, move: Move) -> bool:
    castle = castle_tried(board, move)
    return not castle or (not castling_obstacle(board, castle) and can_pay(board.dice, board, move))


CHECKS: dict[Callable[..., bool], Rule] = {
    game_goes_on: Rule.GAME_OVER,
    dice_are_rolled: Rule.NOT_ROLLED,
    no_empty_origin: Rule.EMPTY_ORIGIN,
    own_piece_only: Rule.NOT_YOUR_PIECE,
    die_for_the_piece: Rule.NO_DIE,
    **LANDING_CHECKS,
    promotes_as_it_must: Rule.PROMOTION,
    may_castle: Rule.CASTLING,
    no_self_check: Rule.SELF_CHECK,
}
IN_ORDER = [check for rule in Rule for check in CHECKS if CHECKS[check] is rule]


def passes(check: Callable[..., bool], board: Board, move: Move) -> bool:
    """Whether `move` passes `check`. It may land by any ray of its piece; castling needs none."""
    if check not in LANDING_CHECKS:
        return check(board, move)
    mover = mover_of(board, move)
    ways = ways_to(board.rules, mover, move.origin, move.target)
    landings = (landing(board, mover, move.origin, way[-1]) for way in ways)
    return any(map(check, landings)) or castle_tried(board, move) is not None


def failed_checks(board: Board, move: Move) -> Iterator[Callable[..., bool]]:
    return (check for check in IN_ORDER if not passes(check, board, move))


@amended("broken")
def broken_rules(board: Board, move: Move) -> Iterator[str]:
    """Each rule that `move` breaks, in order. The generator has the last word."""
    yield from map(CHECKS.__getitem__, failed_checks(board, move))
    if move not in allowed_moves(board, board.dice):
        yield HOUSE_RULE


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


@singledispatch
def move_meant(board: Board, move: MoveLike) -> Move:
    """The move that was given. The notation extends this to text such as Nf3."""
    return converted(Move, move)


@singledispatch
def verdict_on(board: Board, move: Move, rule: str | None) -> Verdict:
    """The verdict on a move that breaks `rule`, or none. The notation adds a sentence."""
    return Verdict(not rule, rule)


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
        move = move_meant(board, move)
    except IllegalMove as error:  # no piece could make a move that is written so
        return Verdict(False, error.rule, error.sentence)
    return verdict_on(board, move, broken_rule(board, move))
