"""The one place that chooses between a plain function and the search that equals it.

With DICECHESS_PLAIN=1 in the environment, it is always the plain function.
"""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar, cast

from dicechess import plain as by_the_laws
from dicechess.errors import FaultyRule
from dicechess.model.dice import ONE_OF_EACH, Roll
from dicechess.model.layout import Layout
from dicechess.model.move import Moves, Turn
from dicechess.model.rule_set import Rules
from dicechess.rules import attack, effects, ending, generation, maximum
from dicechess.rules.victory import is_over
from dicechess.search import counting, cutoffs, ranking, turns, wins
from dicechess.search.house import tables_of
from dicechess.search.lifetimes import as_users_code as as_users_code
from dicechess.search.lifetimes import kept
from dicechess.search.lifetimes import with_house_rule_cache as with_house_rule_cache
from dicechess.search.options import dice_of
from dicechess.search.tables import Tables
from dicechess.support.caches import SEARCHES
from dicechess.tree import count_lines

F = TypeVar("F", bound=Callable[..., Any])
PLAIN = os.environ.get("DICECHESS_PLAIN", "").strip().lower() not in ("", "0", "no", "false")
fast_expectimax = cutoffs.expectimax
fast_best_turns = ranking.best_turns


def plain_or_fast(plain: F, search: Callable[..., Any]) -> F:
    """Make a function that calls `search`, or else `plain`.

    `search` gets the tables and the bits of a board or a node, and then the same arguments.

    It may ask a house rule about a layout that no legal line reaches. So if a rule fails there,
    the plain function decides. That also answers where play has stopped.
    """

    def chosen(subject: Any, *given: Any, **named: Any) -> Any:
        board = getattr(subject, "board", subject)
        if PLAIN or (board.rules.house and (board.ended_by or is_over(board))):
            return plain(subject, *given, **named)
        tables = tables_of(board.rules)
        if Tables.winner(tables, bits := tables.packer.pack(board)):
            return plain(subject, *given, **named)
        try:
            found = search(tables, bits, subject, *given, **named)
        except FaultyRule:
            return plain(subject, *given, **named)
        is_lazy = board.rules.house and isinstance(found, Iterator)
        return _or_else(found, lambda: plain(subject, *given)) if is_lazy else found

    SEARCHES[plain] = chosen
    return cast(F, chosen)


def _or_else(found: Iterator[Turn], plain: Callable[[], Iterator[Turn]]) -> Iterator[Turn]:
    given = 0
    try:
        for turn in found:
            yield turn
            given += 1
    except FaultyRule:
        yield from islice(plain(), given, None)


def _of_a_roll(plain: F, search: Callable[..., Any]) -> F:
    return plain_or_fast(plain, lambda *given: search(turns.as_rolled(*given[:3]), *given[3:]))


def _allowed_moves(layout: Layout, dice: Roll) -> Moves:
    return tuple(generation.allowed_moves(layout, dice))


def _moves_in_tables(tables: Tables, bits: int, layout: Layout, dice: Roll) -> Moves:
    return tables.moves(bits, dice_of(layout.rules, dice))


def _pseudo_moves(tables: Tables, bits: int, layout: Layout, dice: Roll = ONE_OF_EACH) -> Moves:
    """The pseudo-legal moves. Where no rule takes one away, these are the allowed ones."""
    is_usual = not (layout.rules.self_check or layout.rules.house)
    return (
        _moves_in_tables(tables, bits, layout, dice)
        if is_usual
        else generation.pseudo_moves(layout, dice)
    )


def _is_stuck(tables: Tables, bits: int, layout: Layout) -> bool:
    return layout.rules.self_check and not tables.options(bits, tables.any_dice)


allowed_moves = plain_or_fast(_allowed_moves, _moves_in_tables)
pseudo_moves = plain_or_fast(generation.pseudo_moves, _pseudo_moves)
has_no_turn = plain_or_fast(ending.has_no_turn, _is_stuck)
all_attackers = plain_or_fast(attack.all_attackers, turns.all_attackers)
in_check = plain_or_fast(attack.in_check, turns.in_check)
spare_dice = _of_a_roll(maximum.spare_dice, lambda rolled: rolled.spare)
must_pass = _of_a_roll(maximum.must_pass, turns.must_pass)
legal_turns = _of_a_roll(maximum.legal_turns, turns.legal_turns)
count_turns = _of_a_roll(maximum.count_turns, turns.count_turns)
first_moves = _of_a_roll(maximum.first_moves, turns.first_moves)
is_legal = _of_a_roll(maximum.is_legal, turns.is_legal)
random_turn = _of_a_roll(by_the_laws.random_turn, turns.random_turn)
advance = plain_or_fast(maximum.advance, turns.advance)
after_turn = plain_or_fast(effects.after_turn, turns.after_turn)
successors = plain_or_fast(maximum.successors, turns.successors)
winning_turns = plain_or_fast(by_the_laws.winning_turns, wins.winning_turns)
winning_rolls = plain_or_fast(by_the_laws.winning_rolls, wins.winning_rolls)
lines_below = plain_or_fast(count_lines, counting.count_lines)
# The plain expectimax stands above this module, so `analysis/expectimax.py` names its searches.


def _recent(rules: Rules) -> Callable[[F], F]:
    return cast(Callable[[F], F], lru_cache(16)(lru_cache(64)))


def cached_under(rules: Rules, function: F) -> F:
    """`function` with its last few answers, for as long as those of `rules` may be trusted."""
    return function if PLAIN else kept(_recent, rules)(function)
