"""How a game ends."""

from dataclasses import dataclass

from dicechess.model.amendment import amended
from dicechess.model.board import Board, is_begun, layout_of
from dicechess.model.dice import ONE_OF_EACH
from dicechess.model.layout import Layout
from dicechess.model.piece import Color
from dicechess.rules.attack import in_check
from dicechess.rules.generation import allowed_moves
from dicechess.rules.victory import is_over, victory
from dicechess.support.values import checked, value

DRAWING_CLOCK = 100


@value
@dataclass(frozen=True, repr=False)
class Outcome:
    """How a game has ended. `winner` is None in a draw."""

    winner: Color | None
    reason: str  # king-capture, checkmate, stalemate, clock, a house rule, or what a record says


STALEMATE = Outcome(None, "stalemate")


def can_move(layout: Layout) -> bool:
    """Whether any roll allows a move."""
    return any(allowed_moves(layout, ONE_OF_EACH))


def has_no_turn(board: Layout) -> bool:
    """Whether play has stopped for good. The clock does not stop it: engines ignore that draw."""
    return is_over(board) or (board.rules.self_check and not can_move(board))


def is_out_of_time(board: Board) -> bool:
    """Whether a turn has ended with the clock at 100 or more, which draws the game."""
    return board.clock >= DRAWING_CLOCK and not is_begun(board)


@checked
@amended("outcome")
def outcome(board: Board) -> Outcome | None:
    """The result, or None while the game goes on.

    >>> print(outcome(dc.play(dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 R"), "a1a8")))
    White wins (king-capture)
    """
    if won := victory(board):
        return Outcome(won.winner, won.rule)
    if has_no_turn(board):
        is_mate = board.rules.self_check and in_check(board) and not can_move(layout_of(board))
        return Outcome(board.side.other, "checkmate") if is_mate else STALEMATE
    return Outcome(None, "clock") if is_out_of_time(board) else None
