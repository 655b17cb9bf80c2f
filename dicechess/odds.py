"""Exact odds over the next roll. Dice on the board are ignored."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from dicechess.model.board import Board, with_dice
from dicechess.model.dice import Roll
from dicechess.model.move import Turn
from dicechess.rules.rolling import chances
from dicechess.search.choice import must_pass, winning_rolls, winning_turns, with_house_rule_cache
from dicechess.support.values import checked
from dicechess.turns import Turns

__all__ = ["king_capture_odds", "pass_odds"]


def passing_rolls(board: Board) -> tuple[Roll, ...]:
    return tuple(roll for roll in chances(board) if must_pass(with_dice(board, roll)))


def chance_of(board: Board, some: Iterable[Roll]) -> Fraction:
    return sum(map(chances(board).__getitem__, some), Fraction(0))


@checked
def king_capture_odds(board: Board) -> Fraction:
    """The chance that the side to move can take the king in this turn, or win by a house rule.

    It equals `winning_rolls` in `dicechess/plain.py`.

    >>> king_capture_odds(dc.parse("k7/8/8/8/8/8/8/R6K w"))
    Fraction(91, 216)
    """
    return chance_of(board, winning_rolls(board))


@checked
@with_house_rule_cache
def pass_odds(board: Board) -> Fraction:
    """The chance that the side to move must pass.

    >>> pass_odds(dc.START)
    Fraction(8, 27)
    """
    return chance_of(board, passing_rolls(board))


def short_wins(board: Board) -> dict[Roll, Turn]:
    """Each roll that wins, with a turn that shows how."""
    return {roll: _short_win(with_dice(board, roll)) for roll in winning_rolls(board)}


def _short_win(board: Board) -> Turn:
    """A legal win with the fewest of the dice, on a board that has one."""
    some = (dice for size in range(4) for dice in combinations(board.dice, size))
    wins = (win for dice in some for win in winning_turns(with_dice(board, Roll(dice))))
    return next(win for win in wins if win in Turns(board))
