"""The one place that chooses between a plain function of `laws/` and the search that equals it.

With DICECHESS_PLAIN=1 in the environment, it is always the plain function.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeVar, cast

from dicechess.laws import folds, listing, maximum
from dicechess.laws.folds import Evaluate, Tree, is_settled
from dicechess.search.cutoffs import best_with_cutoffs, value_with_cutoffs
from dicechess.search.lifetimes import OF_THIS_CALL, Recent, Shelf, memory, new_shelf
from dicechess.search.perft import count_each_position_once
from dicechess.search.turns import (
    as_rolled,
    count_in_bulk,
    finishes_in_bulk,
    first_moves_in_bulk,
    moves_from_memory,
    wins,
)
from dicechess.search.wins import hunt_for_all_rolls
from dicechess.state.board import Board, is_begun, with_dice
from dicechess.state.layout import Layout
from dicechess.state.move import Moves, Turn
from dicechess.state.victory import is_over
from dicechess.support.values import OnProgress
from dicechess.terms.dice import NO_DICE, Roll
from dicechess.terms.rules import Rules

F = TypeVar("F", bound=Callable[..., Any])
PLAIN = os.environ.get("DICECHESS_PLAIN", "").strip().lower() not in ("", "0", "no", "false")


@contextmanager
def one_call(shelf: Shelf | None = None) -> Iterator[None]:
    """Within this block or function, what a house rule has said is trusted."""
    token = OF_THIS_CALL.set(OF_THIS_CALL.get() or shelf or (None if PLAIN else new_shelf()))
    try:
        yield
    finally:
        OF_THIS_CALL.reset(token)


def one_run(work: F) -> F:
    """All uses of what this returns count as one call."""
    return work if PLAIN else one_call(new_shelf())(work)


def remembered_in(rules: Rules, function: F) -> F:
    """`function` with its last few answers, for as long as those of `rules` may be trusted."""
    return function if PLAIN else cast(F, memory(Recent, rules)[function])


def _is_plain(board: Layout) -> bool:
    """A search does not begin with a game that a house rule has ended."""
    return PLAIN or (bool(board.rules.house) and is_over(board))


def allowed_moves(layout: Layout, dice: Roll) -> Moves:
    chosen = listing.allowed_moves if _is_plain(layout) else moves_from_memory
    return tuple(chosen(layout, dice))


def spare_dice(board: Board) -> int:
    is_plain = is_begun(board) or _is_plain(board)
    return maximum.spare_dice(board) if is_plain else as_rolled(board).spare


def finishes(board: Board) -> Iterator[Turn]:
    return maximum.finishes(board) if _is_plain(board) else finishes_in_bulk(board)


def count_finishes(board: Board) -> int:
    if _is_plain(board):
        return sum(1 for _ in maximum.finishes(board))
    return count_in_bulk(as_rolled(board))


def first_moves(board: Board) -> Moves:
    return maximum.first_moves(board) if _is_plain(board) else first_moves_in_bulk(board)


def winning_turns(board: Board) -> Iterator[Turn]:
    return maximum.winning_turns(board) if _is_plain(board) else wins(as_rolled(board))


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    is_plain = _is_plain(with_dice(board, NO_DICE))
    return maximum.winning_rolls(board) if is_plain else hunt_for_all_rolls(board)


def count_lines(node: Tree) -> int:
    is_plain = _is_plain(node.board) or node.kind == "leaf"
    return folds.count_lines(node) if is_plain else count_each_position_once(node)


def value_of(
    node: Tree, evaluate: Evaluate = None, on_progress: OnProgress | None = None
) -> Fraction:
    if _is_plain(node.board) or is_settled(node):
        return folds.value_of(node, evaluate)
    return value_with_cutoffs(node, evaluate, on_progress)


def best_turns(
    node: Tree,
    count: int,
    evaluate: Evaluate = None,
    *,
    tied: bool = False,
    on_progress: OnProgress | None = None,
) -> list[tuple[Turn, Fraction]]:
    if _is_plain(node.board):
        return folds.best_turns(node, count, evaluate, tied)
    return best_with_cutoffs(node, count, evaluate, tied, on_progress)
