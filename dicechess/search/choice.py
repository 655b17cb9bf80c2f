"""The one place that chooses between a plain function and the search that equals it.

With DICECHESS_PLAIN=1 in the environment, it is always the plain function.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from dicechess.evaluation import winning
from dicechess.laws import ending, listing, maximum
from dicechess.laws.victory import is_over
from dicechess.search import turns
from dicechess.search.cutoffs import best_with_cutoffs as best_with_cutoffs
from dicechess.search.cutoffs import value_with_cutoffs as value_with_cutoffs
from dicechess.search.lifetimes import OF_THIS_CALL, Recent, Shelf, memory, new_shelf
from dicechess.search.perft import count_each_position_once as count_each_position_once
from dicechess.search.turns import as_rolled
from dicechess.search.wins import hunt_for_all_rolls
from dicechess.state.board import Board
from dicechess.state.layout import Layout
from dicechess.state.move import Moves
from dicechess.terms.dice import Roll
from dicechess.terms.rules import Rules

F = TypeVar("F", bound=Callable[..., Any])
PLAIN = os.environ.get("DICECHESS_PLAIN", "").strip().lower() not in ("", "0", "no", "false")


def either(plain: F, search: Callable[..., Any]) -> F:
    """Of a board or a node. A search does not begin with a game that a house rule has ended."""

    def chosen(subject: Any, *given: Any, **named: Any) -> Any:
        board = getattr(subject, "board", subject)
        is_plain = PLAIN or (board.rules.house and is_over(board))
        return (plain if is_plain else search)(subject, *given, **named)

    return cast(F, chosen)


def _of_a_roll(plain: F, search: Callable[..., Any]) -> F:
    return either(plain, lambda board, *given: search(as_rolled(board), *given))


def _allowed_moves(layout: Layout, dice: Roll) -> Moves:
    return tuple(listing.allowed_moves(layout, dice))


def _count_turns(board: Board) -> int:
    return sum(1 for _ in maximum.legal_turns(board))


allowed_moves = either(_allowed_moves, turns.allowed_moves)
has_no_turn = either(ending.has_no_turn, turns.has_stopped)
spare_dice = _of_a_roll(maximum.spare_dice, lambda rolled: rolled.spare)
must_pass = _of_a_roll(maximum.must_pass, turns.must_pass)
legal_turns = _of_a_roll(maximum.legal_turns, turns.turns_in_bulk)
count_turns = _of_a_roll(_count_turns, turns.count_turns)
first_moves = _of_a_roll(maximum.first_moves, turns.first_moves)
is_legal = _of_a_roll(maximum.is_legal, turns.is_legal)
winning_turns = _of_a_roll(winning.winning_turns, turns.wins)
winning_rolls = either(winning.winning_rolls, hunt_for_all_rolls)
# Perft and expectimax are folds of the tree, so `tree` and `api/expectimax` name their searches.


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
