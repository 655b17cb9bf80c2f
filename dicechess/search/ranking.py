"""The best few turns of a choice. A turn is searched only as far as it could beat them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from toolz import partition_all

from dicechess.evaluation import SIGNS, Evaluate, clock_that_counts, merit_of, worth
from dicechess.model.move import Turn
from dicechess.model.piece import Color
from dicechess.search.bits import (
    ANYWHERE,
    PIECES,
)
from dicechess.search.cutoffs import MOST_REMEMBERED, WIDE, End, Search, distinct_ends
from dicechess.search.plies import plies_below
from dicechess.search.tables import Tables
from dicechess.search.turns import Line, as_rolled, as_turn
from dicechess.support.values import OnProgress
from dicechess.tree import GameTree

A_LITTLE = Fraction(1, 2**20)  # a window that starts so much lower lets an equal value in
Merit = tuple[bool, float, int]  # as the plain one, and then the earlier turn


class Ranked(NamedTuple):
    value: Fraction
    merit: Merit
    line: Line
    end: End


def _by_lead(
    tables: Tables, side: Color, found: Iterable[tuple[Line, End]]
) -> Iterator[tuple[Merit, Line, End]]:
    """Order the turns by the most that their merit can be, so many at a time."""
    rules = tables.rules
    signs = {side: 1, side.other: -1}
    worths = [(ANYWHERE[each], signs[each.color] * worth(rules, each.kind)) for each in PIECES]

    def at_best(end: End, number: int) -> Merit:
        bits, clock = end
        ahead = sum([(bits & pieces).bit_count() * each for pieces, each in worths])
        may_be_drawn = clock is not None or rules.self_check or rules.house
        return tables.winner(bits) is side, max(ahead, 0) if may_be_drawn else ahead, -number

    for some in partition_all(MOST_REMEMBERED, enumerate(found)):
        bounded = ((at_best(end, number), line, end) for number, (line, end) in some)
        yield from sorted(bounded, key=itemgetter(0), reverse=True)


def best_turns(
    tables: Tables,
    bits: int,
    node: GameTree,
    count: int,
    evaluate: Evaluate = None,
    tied: bool = False,
    on_progress: OnProgress | None = None,
) -> list[tuple[Turn, Fraction]]:
    """The best few turns, with their values. It equals `ranked_by_expectimax`."""
    board = node.board
    later = plies_below(node)[1:]
    search = Search(tables, node, evaluate, on_progress)
    best = list[Ranked]()
    clock = clock_that_counts(board.clock, board.rules, len(later) + 1)
    found_ends = partial(distinct_ends, as_rolled(tables, bits, board), clock, later)
    size = sum(1 for _ in found_ends()) if on_progress else 0

    def to_beat(merit: Merit) -> Fraction:
        if len(best) == count:
            return best[-1].value - A_LITTLE if merit > best[-1].merit else best[-1].value
        return best[0].value - A_LITTLE if best and tied else -WIDE

    def exactly(at_best: Merit, end: End) -> Merit:
        return *merit_of(tables.board(end[0], clock=end[1] or 0), board.side), at_best[2]

    for done, (merit, line, end) in enumerate(_by_lead(tables, board.side, found_ends())):
        search.done = done / size if size else 0
        low = to_beat(merit)
        may_be_best = tables.winner(end[0]) or low < search.best_possible(later)
        if not may_be_best or any(end == each.end for each in best):
            continue
        if (value := search.of_end(end, board.side, later, low, WIDE)) > low:
            found = Ranked(value, exactly(merit, end), line, end)
            best = nlargest(count, [*best, found], itemgetter(0, 1))
            best = [each for each in best if not tied or each.value == best[0].value]
    return [(as_turn(each.line), SIGNS[board.side] * each.value) for each in best]
