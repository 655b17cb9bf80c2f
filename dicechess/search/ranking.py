"""The best few turns of a choice. A turn is searched only as far as it could beat them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from toolz import partition_all

from dicechess.evaluation.leaves import (
    SIGNS,
    Evaluate,
    Tree,
    clock_that_counts,
    merit_of,
)
from dicechess.evaluation.worth import lead
from dicechess.search.cutoffs import MOST_REMEMBERED, WIDE, End, Search, distinct_ends
from dicechess.search.plies import (
    plies_below,
)
from dicechess.search.turns import (
    as_rolled,
)
from dicechess.state.move import Moves, Turn
from dicechess.support.values import OnProgress
from dicechess.terms.piece import Color

A_LITTLE = Fraction(1, 2**20)  # a window that starts so much lower lets an equal value in


Merit = tuple[bool, float, int]  # as the plain one, and then the earlier turn


class Ranked(NamedTuple):
    value: Fraction
    merit: Merit
    turn: Moves
    end: End


def _by_lead(side: Color, found: Iterable[tuple[Moves, End]]) -> Iterator[tuple[Merit, Moves, End]]:
    """With the most that its merit can be. So many at a time, and of those the best first."""

    def at_best(end: End, number: int) -> Merit:
        ahead = lead(end.layout.layout, side)
        rules = end.layout.rules
        may_be_drawn = end.clock is not None or rules.self_check or rules.house
        return end.layout.winner is side, max(ahead, 0) if may_be_drawn else ahead, -number

    for some in partition_all(MOST_REMEMBERED, enumerate(found)):
        bounded = ((at_best(end, number), turn, end) for number, (turn, end) in some)
        yield from sorted(bounded, key=itemgetter(0), reverse=True)


def best_with_cutoffs(
    node: Tree,
    count: int,
    evaluate: Evaluate = None,
    tied: bool = False,
    on_progress: OnProgress | None = None,
) -> list[tuple[Turn, Fraction]]:
    """It equals `ranked_by_expectimax`."""
    rolled = as_rolled(node.board)
    later = plies_below(node)[1:]
    side = node.board.side
    search = Search(node, evaluate, on_progress)
    best = list[Ranked]()
    clock = clock_that_counts(node.board, len(later) + 1)
    found_ends = partial(distinct_ends, rolled, clock, later)
    size = sum(1 for _ in found_ends()) if on_progress else 0

    def to_beat(merit: Merit) -> Fraction:
        if len(best) == count:
            return best[-1].value - A_LITTLE if merit > best[-1].merit else best[-1].value
        return best[0].value - A_LITTLE if best and tied else -WIDE

    def exactly(at_best: Merit, end: End) -> Merit:
        return *merit_of(end.layout.board(clock=end.clock or 0), side), at_best[2]

    for done, (merit, turn, end) in enumerate(_by_lead(side, found_ends())):
        search.done = done / size if size else 0
        if len(best) == count and merit > best[-1].merit:
            merit = exactly(merit, end)
        low = to_beat(merit)
        is_listed = any(end.key == each.end.key for each in best)
        if is_listed or low >= search.best_possible(end.layout, later):
            continue
        if (value := search.of_end(end, side, later, low, WIDE)) > low:
            found = Ranked(value, exactly(merit, end), turn, end)
            best = nlargest(count, [*best, found], itemgetter(0, 1))
            best = [each for each in best if not tied or each.value == best[0].value]
    return [(Turn(each.turn), SIGNS[side] * each.value) for each in best]
