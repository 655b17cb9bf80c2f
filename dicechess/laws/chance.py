"""What can be thrown. No other module knows the faces of the dice."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from dicechess.laws.listing import allowed_moves
from dicechess.state.board import Board, with_dice
from dicechess.state.layout import mover_of
from dicechess.support.values import remembered
from dicechess.terms.dice import NO_DICE, ONE_OF_EACH, Die, Roll, chances_of
from dicechess.terms.piece import KINDS, PAWN, parse_kind
from dicechess.terms.rules import Rules

ONLY_A_PAWN: Die = (PAWN,)


@remembered
def faces(rules: Rules) -> Die:
    return tuple(map(parse_kind, rules.faces))


def live_faces(board: Board) -> Die:
    """Under `redraw`, a die is thrown again while it shows a kind that has no move, if any has."""
    if not board.rules.redraw:
        return faces(board.rules)
    moves = allowed_moves(with_dice(board, NO_DICE), ONE_OF_EACH)
    movers = {mover_of(board, move).kind for move in moves}
    return tuple(face for face in faces(board.rules) if face in movers) or faces(board.rules)


def dice_to_throw(board: Board) -> tuple[Die, ...]:
    """Under `opening-pawn`, one die shows a pawn while the move number is 1."""
    dice = (live_faces(board),) * board.rules.dice
    return (ONLY_A_PAWN, *dice[1:]) if board.rules.opening_pawn and board.move_number == 1 else dice


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """Each roll that can be thrown next, with its chance. Games and the odds both ask this."""
    return chances_of(dice_to_throw(board))


def can_be_thrown(board: Board, dice: Roll) -> bool:
    """A position may give just some of the dice of a roll."""
    return any(Counter(dice) <= Counter(roll) for roll in chances(board))


@remembered
def rolls(rules: Rules) -> tuple[Roll, ...]:
    """Every roll that the rule set can show on some board."""
    dice = (faces(rules),) * rules.dice
    opening = chances_of((ONLY_A_PAWN, *dice[1:])) if rules.opening_pawn else {}
    shown = {*chances_of(dice), *opening}
    return tuple(sorted(shown, key=lambda roll: [KINDS.index(kind) for kind in roll]))
