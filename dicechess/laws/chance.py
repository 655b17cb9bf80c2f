"""What can be thrown. No other module knows the faces of the dice."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from dicechess.laws.listing import allowed_moves
from dicechess.state.answers import Numbered, dice_thrown_by
from dicechess.state.board import Board, with_dice
from dicechess.state.layout import layout_of, mover_of
from dicechess.terms.dice import NO_DICE, ONE_OF_EACH, Die, Roll, chances_of, die_of
from dicechess.terms.piece import KINDS, PAWN
from dicechess.terms.rules import Rules, marked, remembered_by_rules

ONLY_A_PAWN: Die = (PAWN,)


def live_faces(board: Board) -> Die:
    """Under `redraw`, a die is thrown again while it shows a kind that has no move, if any has."""
    faces = die_of(board.rules.faces)
    if not board.rules.redraw:
        return faces
    moves = allowed_moves(with_dice(board, NO_DICE), ONE_OF_EACH)
    movers = {mover_of(board, move).kind for move in moves}
    return tuple(face for face in faces if face in movers) or faces


def dice_to_throw(board: Board) -> tuple[Die, ...]:
    """Under `opening-pawn`, one die shows a pawn while the move number is 1."""
    dice = (live_faces(board),) * board.rules.dice
    if board.rules.opening_pawn and board.move_number == 1:
        dice = (ONLY_A_PAWN, *dice[1:])
    for rule in marked(board.rules, "throws"):
        seen = Numbered(**vars(layout_of(with_dice(board, NO_DICE))), move_number=board.move_number)
        dice = dice_thrown_by(rule, seen, dice)
    return dice


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """Each roll that can be thrown next, with its chance. Games and the odds both ask this."""
    return chances_of(dice_to_throw(board))


def can_be_thrown(board: Board, dice: Roll) -> bool:
    """A position may give just some of the dice of a roll."""
    return any(Counter(dice) <= Counter(roll) for roll in chances(board))


def rolls(rules: Rules) -> tuple[Roll, ...]:
    """Every roll that the rule set can show on some board."""
    return _rolls(rules, bool(marked(rules, "throws")))


@remembered_by_rules
def _rolls(rules: Rules, any_dice: bool) -> tuple[Roll, ...]:
    dice = (die_of(rules.faces),) * rules.dice
    opening = chances_of((ONLY_A_PAWN, *dice[1:])) if rules.opening_pawn else {}
    shown = {*chances_of(dice), *opening}
    for count in range(rules.dice if any_dice else 0):
        shown |= {*chances_of((KINDS,) * (count + 1))}
    return tuple(sorted(shown, key=lambda roll: [KINDS.index(kind) for kind in roll]))
