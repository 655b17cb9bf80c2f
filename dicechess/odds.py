"""Exact odds over the next roll. They ignore any dice on the board."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from dicechess.board import Board, king_square, with_dice
from dicechess.dice import Roll, rolls
from dicechess.maximum import turn_groups
from dicechess.move import Turn
from dicechess.turns import must_pass

__all__ = ["king_capture_odds", "pass_odds"]


def winning_turns(board: Board) -> Iterator[Turn]:
    """The turns of a rolled board that take the king, lazily and in order."""
    king = king_square(board, board.side.other)
    for played, _, lasts in turn_groups(board):
        yield from (Turn((*played, last)) for last in lasts if last.target == king)


def _rolls_where(holds: Callable[[Board], bool], board: Board) -> tuple[Roll, ...]:
    return tuple(roll for roll in rolls(board.rules) if holds(with_dice(board, roll)))


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    return _rolls_where(lambda rolled: any(winning_turns(rolled)), board)


def passing_rolls(board: Board) -> tuple[Roll, ...]:
    return _rolls_where(must_pass, board)


def chance_of(some: Iterable[Roll]) -> Fraction:
    return sum((roll.probability for roll in some), Fraction(0))


def king_capture_odds(board: Board) -> Fraction:
    """The chance that the side to move can take the king in this turn.

    >>> king_capture_odds(dc.parse("k7/8/8/8/8/8/8/R6K w"))
    Fraction(91, 216)
    """
    return chance_of(winning_rolls(board))


def pass_odds(board: Board) -> Fraction:
    """The chance that the side to move must pass.

    >>> pass_odds(dc.START)
    Fraction(8, 27)
    """
    return chance_of(passing_rolls(board))
