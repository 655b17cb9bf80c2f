"""The one place that chooses between a plain function and the search that equals it.

With DICECHESS_PLAIN=1 in the environment, it is always the plain function.
"""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from dicechess.evaluation import sampling, winning
from dicechess.laws import attack, effects, ending, listing, maximum
from dicechess.laws.victory import is_over
from dicechess.search import rollouts, turns
from dicechess.search.cutoffs import value_with_cutoffs as value_with_cutoffs
from dicechess.search.lifetimes import OF_THIS_CALL, Recent, Shelf, memory, new_shelf
from dicechess.search.perft import count_each_position_once as count_each_position_once
from dicechess.search.ranking import best_with_cutoffs as best_with_cutoffs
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
pseudo_moves = either(listing.pseudo_moves, turns.pseudo_moves)
has_no_turn = either(ending.has_no_turn, turns.has_stopped)
spare_dice = _of_a_roll(maximum.spare_dice, lambda rolled: rolled.spare)
must_pass = either(maximum.must_pass, rollouts.must_pass)
random_turn = either(sampling.random_turn, rollouts.random_turn)
after_turn = either(effects.after_turn, rollouts.after_turn)
in_check = either(attack.in_check, rollouts.in_check)
legal_turns = _of_a_roll(maximum.legal_turns, turns.turns_in_bulk)
count_turns = _of_a_roll(_count_turns, turns.count_turns)
first_moves = _of_a_roll(maximum.first_moves, turns.first_moves)
is_legal = _of_a_roll(maximum.is_legal, turns.is_legal)
winning_turns = either(winning.winning_turns, rollouts.winning_turns)
winning_rolls = either(winning.winning_rolls, hunt_for_all_rolls)
# Perft and expectimax are folds of the tree, so `tree` and `api/expectimax` name their searches.


def one_call(work: F, shelf: Shelf | None = None) -> F:
    """During each call of `work`, what a house rule has said is trusted."""

    @wraps(work)
    def trusting(*given: Any, **named: Any) -> Any:
        if PLAIN or OF_THIS_CALL.get():
            return work(*given, **named)
        token = OF_THIS_CALL.set(shelf or new_shelf())
        try:
            return work(*given, **named)
        finally:
            OF_THIS_CALL.reset(token)

    return cast(F, trusting)


def one_run(work: F) -> F:
    """All calls of what this returns count as one."""
    return one_call(work, None if PLAIN else new_shelf())


def as_users_code(function: F) -> F:
    """`function` may change what a house rule reads, so no answer of one lasts into or past it."""

    def call(*given: Any, **named: Any) -> Any:
        token = OF_THIS_CALL.set(None)
        try:
            return function(*given, **named)
        finally:
            OF_THIS_CALL.reset(token)
            if shelf := OF_THIS_CALL.get():
                vars(shelf)["clear"]()

    call.__name__ = str(getattr(function, "__name__", function))
    return cast(F, call)


def remembered_in(rules: Rules, function: F) -> F:
    """`function` with its last few answers, for as long as those of `rules` may be trusted."""
    return function if PLAIN else cast(F, memory(Recent, rules)[function])
