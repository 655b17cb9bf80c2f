"""What can be thrown. No other module knows the faces of the dice."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from dicechess.laws.listing import allowed_moves
from dicechess.laws.victory import is_over
from dicechess.state.board import Board, is_begun, with_dice
from dicechess.state.layout import mover_of
from dicechess.terms.amendment import amended
from dicechess.terms.dice import NO_DICE, ONE_OF_EACH, Die, Roll, chances_of, die_of, in_order
from dicechess.terms.piece import PAWN
from dicechess.terms.rules import Rules, remembered_by_rules

ONLY_A_PAWN: Die = (PAWN,)


def awaits_roll(board: Board) -> bool:
    """A turn begins with a roll, where there are dice and the game goes on."""
    return bool(board.rules.dice) and not (board.dice or is_begun(board) or is_over(board))


def live_faces(board: Board) -> Die:
    """Under `redraw`, a die is thrown again while it shows a kind that has no move, if any has."""
    faces = die_of(board.rules.faces)
    if not board.rules.redraw:
        return faces
    moves = allowed_moves(with_dice(board, NO_DICE), ONE_OF_EACH)
    movers = {mover_of(board, move).kind for move in moves}
    return tuple(face for face in faces if face in movers) or faces


@amended("throw")
def dice_to_throw(board: Board) -> tuple[Die, ...]:
    """Under `opening-pawn`, one die shows a pawn while the move number is 1."""
    dice = (live_faces(board),) * board.rules.dice
    is_opening = board.rules.opening_pawn and board.move_number == 1
    return (ONLY_A_PAWN, *dice[1:]) if is_opening else dice


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """Each roll that can be thrown next, with its chance. Games and the odds both ask this."""
    return chances_of(dice_to_throw(board))


def can_be_thrown(board: Board, dice: Roll) -> bool:
    """A position may give just some of the dice of a roll."""
    return any(Counter(dice) <= Counter(roll) for roll in chances(board))


@remembered_by_rules
def rolls(rules: Rules) -> tuple[Roll, ...]:
    """Every roll that the rule set can show on some board."""
    dice = (die_of(rules.faces),) * rules.dice
    opening = chances_of((ONLY_A_PAWN, *dice[1:])) if rules.opening_pawn else {}
    return tuple(sorted({*chances_of(dice), *opening}, key=in_order))
