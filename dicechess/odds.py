"""Exact odds over the next roll. Dice on the board are ignored."""

from collections.abc import Iterable
from fractions import Fraction

from dicechess.board import Board, with_dice
from dicechess.chance import chances
from dicechess.dice import Roll
from dicechess.maximum import winning_turns
from dicechess.turns import must_pass

__all__ = ["king_capture_odds", "pass_odds"]


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    return tuple(roll for roll in chances(board) if any(winning_turns(with_dice(board, roll))))


def passing_rolls(board: Board) -> tuple[Roll, ...]:
    return tuple(roll for roll in chances(board) if must_pass(with_dice(board, roll)))


def chance_of(board: Board, some: Iterable[Roll]) -> Fraction:
    return sum(map(chances(board).__getitem__, some), Fraction(0))


def king_capture_odds(board: Board) -> Fraction:
    """The chance that the side to move can take the king in this turn, or win by a house rule.

    >>> king_capture_odds(dc.parse("k7/8/8/8/8/8/8/R6K w"))
    Fraction(91, 216)
    """
    return chance_of(board, winning_rolls(board))


def pass_odds(board: Board) -> Fraction:
    """The chance that the side to move must pass.

    >>> pass_odds(dc.START)
    Fraction(8, 27)
    """
    return chance_of(board, passing_rolls(board))
