"""Invent a rule: decorate a pure function, and give it to `dc.Rules(house=[...])`.

Its name is the rule's name, and its docstring the rule's sentence. It sees a `house.Board`, which
has no dice or clocks.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from dicechess.errors import IllegalMove
from dicechess.house.rule import HouseRule
from dicechess.model.dice import Roll
from dicechess.model.layout import Layout as Board
from dicechess.model.layout import Squares, piece_at
from dicechess.model.move import Move, MoveLike, Moves
from dicechess.model.piece import Color, Piece
from dicechess.model.rule_names import Rule
from dicechess.rules import effects
from dicechess.support.values import converted
from dicechess.vectors import Position, SquareLike

__all__ = [
    "Board",
    "adds",
    "after",
    "allows",
    "changes",
    "draws",
    "ends",
    "keeps",
    "moved",
    "pays",
    "taken",
    "throws",
    "wins",
]


def keeps(function: Callable[[Board, Moves], Iterable[MoveLike]]) -> HouseRule:
    """Mark a rule that restricts a list of moves.

    `function(board, moves)` gives those of the moves on offer that may be played.
    """
    return HouseRule("keeps", function)


def allows(function: Callable[[Board, Move], object]) -> HouseRule:
    """Mark a rule that restricts each move.

    `function(board, move)` says whether this move may be played.
    """
    return HouseRule("allows", function)


def adds(function: Callable[[Board, Position], Iterable[SquareLike | None] | None]) -> HouseRule:
    """Mark a rule that adds moves.

    `function(board, square)` gives more targets for the piece that stands there.
    """
    return HouseRule("adds", function)


def changes(
    function: Callable[[Board, Move], Mapping[Any, Piece | str | None] | None],
) -> HouseRule:
    """Mark a rule that changes what a move does.

    `function(board, move)` gives squares to empty or fill, once the move is made.
    """
    return HouseRule("changes", function)


def ends(function: Callable[[Board, Move], object]) -> HouseRule:
    """Mark a rule that ends a turn.

    `function(board, move)` says whether this move ends the turn.
    """
    return HouseRule("ends", function)


def draws(function: Callable[[Board], object]) -> HouseRule:
    """Mark a rule that draws.

    `function(board)` says whether this position, between turns, is drawn.
    """
    return HouseRule("draws", function)


def throws(function: Callable[[Any, tuple[str, ...]], Iterable[str]]) -> HouseRule:
    """Mark a rule that changes the dice.

    `function(board, dice)` gives the dice to throw, each as its faces.

    It alone may read `board.move_number`.
    """
    return HouseRule("throws", function)


def pays(function: Callable[[Board, Move, Roll, Roll], object]) -> HouseRule:
    """Mark a rule that says which dice pay for a move.

    `function(board, move, dice, usual)` gives those of the unspent `dice` that the move spends,
    or nothing. `usual` is those that it would spend otherwise, and is empty if they fall short.
    """
    return HouseRule("pays", function)


def wins(function: Callable[[Board, Color], object]) -> HouseRule:
    """Mark a rule that wins. `function(board, color)` says whether that side has won."""
    return HouseRule("wins", function)


def _on(board: Board, move: MoveLike) -> Move:
    """`move`, if a piece stands on its origin."""
    if not piece_at(converted(Board, board), (made := converted(Move, move)).origin):
        raise IllegalMove(Rule.EMPTY_ORIGIN, f"No piece stands on {made.origin}.")
    return made


def taken(board: Board, move: MoveLike) -> Piece | None:
    """The piece that `move` captures: en passant too, and one of its own side."""
    return effects.captured(board, _on(board, move))


def after(board: Board, move: MoveLike) -> Board:
    """The board after `move`, with the same side to move."""
    made = _on(board, move)
    return effects.with_changes(board, made, effects.changes(board, made))


def moved(board: Board) -> Squares:
    """The squares of the pieces that have moved in this turn."""
    return board.moved
