"""Count a whole turn at a time, and a position that many lines reach once."""

from collections.abc import Callable

from dicechess.evaluation.leaves import Tree
from dicechess.laws.chance import awaits_roll
from dicechess.search.interned import Interned, interned
from dicechess.search.plies import Plies, plies_below, rolls_of
from dicechess.search.tallies import can_tally, count_all_rolls
from dicechess.search.turns import Rolled, as_rolled, count_turns, ends, has_no_turn, rolled_with
from dicechess.terms.dice import NO_DICE

MOST_COUNTS = 4096
Tick = Callable[[], object]  # it is called often, and may raise to stop the count


def count_each_position_once(node: Tree, tick: Tick = int) -> int:
    """It equals `tree.count_lines`."""
    if node.kind == "leaf":
        return int(node.ply == node.depth)
    if awaits_roll(node.board):
        return _before_the_roll(interned(node.board), plies_below(node), tick)
    return _after_the_roll(as_rolled(node.board), plies_below(node)[1:], tick)


def _before_the_roll(layout: Interned, plies: Plies, tick: Tick) -> int:
    counts = layout.memories.counts
    total = counts.get(key := (layout.facts, plies))
    if total is None:
        tick()
        rolls = rolls_of(layout, plies[0]) if layout.rules.dice else [NO_DICE]
        if layout.rules.house and has_no_turn(layout):
            total = 0
        elif len(plies) == 1 and len(rolls) > 1 and can_tally(layout.rules):
            total = count_all_rolls(layout, rolls)
        else:
            total = sum(
                _after_the_roll(rolled_with(layout, roll), plies[1:], tick) for roll in rolls
            )
        if len(counts) >= MOST_COUNTS:
            counts.clear()
        counts[key] = total
    return total


def _after_the_roll(rolled: Rolled, later: Plies, tick: Tick) -> int:
    if not later:
        return count_turns(rolled)
    return sum(_before_the_roll(end, later, tick) for _, end in ends(rolled) if not end.winner)
