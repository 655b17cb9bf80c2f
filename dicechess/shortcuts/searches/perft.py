"""Count a whole turn at a time, and a position that many lines reach once."""

from dicechess import tree
from dicechess.board import awaits_roll
from dicechess.dice import NO_DICE
from dicechess.shortcuts.memories.facts import Facts
from dicechess.shortcuts.searches.known import Known, know
from dicechess.shortcuts.searches.plies import Plies, ends, plies_below, rolls_of
from dicechess.shortcuts.searches.tallies import can_tally, count_all_rolls
from dicechess.shortcuts.searches.turns import Start, count, start_of, start_with
from dicechess.shortcuts.swapping import speeds_up

MOST_COUNTS = 4096
_counts: dict[tuple[Facts, Plies], int] = {}


@speeds_up(tree.count_lines, when=plies_below)
def count_each_position_once(node: tree.GameTree) -> int:
    if awaits_roll(node.board):
        return _before_the_roll(know(node.board), plies_below(node))
    return _after_the_roll(start_of(node.board), plies_below(node)[1:])


def _before_the_roll(known: Known, plies: Plies) -> int:
    total = _counts.get(key := (known.facts, plies))
    if total is None:
        rolls = rolls_of(known, plies[0]) if known.rules.dice else [NO_DICE]
        if len(plies) == 1 and len(rolls) > 1 and can_tally(known.rules):
            total = count_all_rolls(known, rolls)
        else:
            total = sum(_after_the_roll(start_with(known, roll), plies[1:]) for roll in rolls)
        if len(_counts) >= MOST_COUNTS:
            _counts.clear()
        _counts[key] = total
    return total


def _after_the_roll(start: Start, later: Plies) -> int:
    if not later:
        return count(start)
    return sum(_before_the_roll(end, later) for _, end in ends(start) if not end.is_over)
