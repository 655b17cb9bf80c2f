"""Turns that take the king."""

from collections.abc import Iterator
from itertools import combinations

from dicechess.board import Board, with_dice
from dicechess.dice import Roll
from dicechess.layout import king_square
from dicechess.maximum import finishes
from dicechess.move import Turn
from dicechess.shortcuts import shortcut


@shortcut("search.winning_turns")
def winning_turns(board: Board) -> Iterator[Turn]:
    """The turns of a rolled board that take the king, lazily and in order."""
    king = king_square(board, board.side.other)
    return (turn for turn in finishes(board) if turn[-1].target == king)


def short_win(board: Board) -> Turn:
    """A win with the fewest of the dice. Any such win is legal with all of them too."""
    some = (Roll(dice) for n in range(1, len(board.dice)) for dice in combinations(board.dice, n))
    boards = (with_dice(board, dice) for dice in (*some, board.dice))
    return next(turn for each in boards for turn in winning_turns(each))
