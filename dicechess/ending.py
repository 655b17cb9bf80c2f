"""How a game ends."""

from dataclasses import dataclass

from dicechess.attacks import in_check
from dicechess.board import Board, is_begun
from dicechess.dice import ONE_OF_EACH
from dicechess.layout import Layout
from dicechess.moves import allowed_moves
from dicechess.piece import Color
from dicechess.plumbing.values import real, value
from dicechess.rules import moves_a_turn
from dicechess.victory import is_over, victory

DRAWING_CLOCK = 100


@value
@dataclass(frozen=True, repr=False)
class Outcome:
    """`winner` is None in a draw."""

    winner: Color | None
    reason: str  # king-capture, checkmate, stalemate, clock, a house rule, or what a record says

    def __str__(self) -> str:
        return f"{self.winner.title() + ' wins' if self.winner else 'Draw'} ({self.reason})"

    def __repr__(self) -> str:
        return f"dc.Outcome(winner={self.winner!r}, reason={self.reason!r})"


def has_no_turn(board: Layout) -> bool:
    """Whether play has stopped for good. The clock does not stop it: engines ignore that draw."""
    return is_over(board) or (board.rules.self_check and not allowed_moves(board, ONE_OF_EACH))


def is_out_of_time(board: Board) -> bool:
    """A turn that ends with the clock at 100 or more draws the game."""
    return board.clock >= DRAWING_CLOCK and not is_begun(board)


def clock_that_counts(board: Board, plies: int) -> int | None:
    """None, if it cannot draw the game within so many plies."""
    may_draw = board.clock + plies * moves_a_turn(board.rules) >= DRAWING_CLOCK
    return board.clock if may_draw else None


def outcome(board: Board) -> Outcome | None:
    """The result, or None while the game goes on.

    >>> print(outcome(dc.play(dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 R"), "a1a8")))
    White wins (king-capture)
    """
    if won := victory(real(Board, board)):
        return Outcome(won.winner, won.rule)
    if has_no_turn(board):
        mated = in_check(board)
        return Outcome(board.side.other, "checkmate") if mated else Outcome(None, "stalemate")
    return Outcome(None, "clock") if is_out_of_time(board) else None


def is_drawn(board: Board) -> bool:
    ending = outcome(board)
    return ending is not None and ending.winner is None
