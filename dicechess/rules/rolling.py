"""A turn begins with a roll. This says which can be thrown."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from dicechess.model.amendment import amended
from dicechess.model.board import Board, is_begun, with_dice
from dicechess.model.dice import NO_DICE, ONE_OF_EACH, Die, Roll, chances_of
from dicechess.model.layout import mover_of
from dicechess.model.piece import LETTERS, PAWN
from dicechess.model.rule_set import Rules
from dicechess.rules.generation import allowed_moves
from dicechess.rules.victory import is_over

KIND_OF = {letter: kind for kind, letter in LETTERS.items()}
ONLY_A_PAWN: Die = (PAWN,)


def awaits_roll(board: Board) -> bool:
    """Whether the dice must be thrown before anything can move."""
    return bool(board.rules.dice) and not (board.dice or is_begun(board) or is_over(board))


def faces_under(rules: Rules) -> Die:
    return tuple([KIND_OF[letter] for letter in rules.faces])


def live_faces(board: Board) -> Die:
    """The faces that count. Under `redraw`, only the kinds that have a move, if any has."""
    faces = faces_under(board.rules)
    if not board.rules.redraw:
        return faces
    moves = allowed_moves(with_dice(board, NO_DICE), ONE_OF_EACH)
    movers = {mover_of(board, move).kind for move in moves}
    return tuple(face for face in faces if face in movers) or faces


@amended("throw")
def dice_to_throw(board: Board) -> tuple[Die, ...]:
    """The dice, each as its faces. Under `opening-pawn`, one shows a pawn on move 1."""
    dice = (live_faces(board),) * board.rules.dice
    is_opening = board.rules.opening_pawn and board.move_number == 1
    return (ONLY_A_PAWN, *dice[1:]) if is_opening else dice


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """Each roll that can be thrown next, with its chance."""
    return chances_of(dice_to_throw(board))


def can_be_thrown(board: Board, dice: Roll) -> bool:
    """Whether some roll has these dice. A position may give just a part of one."""
    return any(Counter(dice) <= Counter(roll) for roll in chances(board))
