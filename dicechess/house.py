"""Invent a rule: decorate a pure function, and give it to `dc.Rules(house=[...])`.

Its name is the rule's name, and its docstring the rule's sentence. It sees a `house.Board`, which
has no dice or clocks.
"""

from collections.abc import Callable, Iterable

from dicechess.laws import effects
from dicechess.state.layout import Layout as Board
from dicechess.state.move import Move, MoveLike, Moves
from dicechess.support.values import real
from dicechess.terms.house_rule import HouseRule
from dicechess.terms.piece import Color, Piece
from dicechess.vectors import Position

__all__ = ["Board", "after", "allows", "keeps", "moved", "taken", "wins"]


def keeps(function: Callable[[Board, Moves], Iterable[MoveLike]]) -> HouseRule:
    """`function(board, moves)` gives those of the moves on offer that may be played.

    >>> @keeps
    ... def must_capture(board, moves):
    ...     return [move for move in moves if taken(board, move)] or moves
    >>> rules = dc.Rules(house=[must_capture])
    >>> dc.legal_moves(dc.parse("7k/8/8/8/8/8/1K6/R3n3 w - - 0 1 R", rules=rules))
    (dc.parse_move('a1e1'),)
    """
    return HouseRule("keeps", function)


def allows(function: Callable[[Board, Move], object]) -> HouseRule:
    """`function(board, move)` says whether this move may be played."""
    return HouseRule("allows", function)


def wins(function: Callable[[Board, Color], object]) -> HouseRule:
    """`function(board, color)` says whether that side has won."""
    return HouseRule("wins", function)


def taken(board: Board, move: MoveLike) -> Piece | None:
    """The piece that `move` captures, en passant too."""
    return effects.captured(board, real(Move, move))


def after(board: Board, move: MoveLike) -> Board:
    """The board after `move`, with the same side to move."""
    return effects.after(board, real(Move, move))


def moved(board: Board) -> frozenset[Position]:
    """The squares of the pieces that have moved in this turn."""
    return board.moved
