"""Exact odds over the next roll, read off one ply of the tree. Dice on the board are ignored."""

from collections.abc import Iterable
from fractions import Fraction

from dicechess.board import Board, with_dice
from dicechess.dice import Roll, rolls
from dicechess.layout import is_over
from dicechess.plumbing import shortcut
from dicechess.tree import GameTree, Rolls, unfold
from dicechess.turns import must_pass

__all__ = ["king_capture_odds", "pass_odds"]


def leads_to_the_king(node: GameTree) -> bool:
    """Whether some line below `node` takes the king."""
    return any(is_over(child.board) or leads_to_the_king(child) for child in node.children.values())


@shortcut("wins.winning_rolls")
def winning_rolls(board: Board) -> Rolls:
    plies = {roll: unfold(with_dice(board, roll), depth=1) for roll in rolls(board.rules)}
    return tuple(roll for roll, ply in plies.items() if leads_to_the_king(ply))


def passing_rolls(board: Board) -> Rolls:
    return tuple(roll for roll in rolls(board.rules) if must_pass(with_dice(board, roll)))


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
