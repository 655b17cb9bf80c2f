"""Invent a rule: decorate a pure function, and give it to `dc.Rules(house=[...])`.

Its name is the rule's name, and its docstring the rule's sentence. It sees a board without dice or
clocks.
"""

from collections.abc import Callable, Iterable

from dicechess import effects
from dicechess.house_rule import HouseRule
from dicechess.layout import Layout
from dicechess.move import Move, MoveLike, Moves
from dicechess.piece import Color, Piece
from dicechess.plumbing.values import real
from dicechess.vectors import Position

__all__ = ["after", "allows", "keeps", "moved", "taken", "wins"]


def keeps(function: Callable[[Layout, Moves], Iterable[MoveLike]]) -> HouseRule:
    """`function(board, moves)` gives those of the moves on offer that may be played.

    >>> @keeps
    ... def must_capture(board, moves):
    ...     return [move for move in moves if taken(board, move)] or moves
    >>> rules = dc.Rules(house=[must_capture])
    >>> dc.legal_moves(dc.parse("7k/8/8/8/8/8/1K6/R3n3 w - - 0 1 R", rules=rules))
    (dc.parse_move('a1e1'),)
    """
    return HouseRule("keeps", function)


def allows(function: Callable[[Layout, Move], object]) -> HouseRule:
    """`function(board, move)` says whether this move may be played."""
    return HouseRule("allows", function)


def wins(function: Callable[[Layout, Color], object]) -> HouseRule:
    """`function(board, color)` says whether that side has won."""
    return HouseRule("wins", function)


def taken(board: Layout, move: MoveLike) -> Piece | None:
    """The piece that `move` captures, en passant too."""
    return effects.captured(board, real(Move, move))


def after(board: Layout, move: MoveLike) -> Layout:
    """The board after `move`, with the same side to move."""
    return effects.after(board, real(Move, move))


def moved(board: Layout) -> frozenset[Position]:
    """The squares of the pieces that have moved in this turn."""
    return board.moved
