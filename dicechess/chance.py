"""What can be thrown. No other module knows the faces of the dice."""

from collections.abc import Mapping
from fractions import Fraction

from dicechess.board import Board
from dicechess.dice import FAIR_DIE, Die, Roll, chances_of
from dicechess.rules import Rules


def dice_to_throw(board: Board) -> tuple[Die, ...]:
    return (FAIR_DIE,) * board.rules.dice


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """Each roll that can be thrown next, with its chance. With no dice, that is the empty roll."""
    return chances_of(dice_to_throw(board))


def rolls(rules: Rules) -> tuple[Roll, ...]:
    """Every roll that the rule set can show on some board."""
    return tuple(chances_of((FAIR_DIE,) * rules.dice))
