"""Perft: count a position that many lines reach once, and the last ply for all rolls at once."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import reduce
from operator import getitem

from dicechess.model.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from dicechess.model.rule_set import is_one_move
from dicechess.rules.rolling import awaits_roll
from dicechess.search.bits import (
    BLACK_TO_MOVE,
    SIDES,
    anywhere,
)
from dicechess.search.options import LANE, PRICES, dice_of
from dicechess.search.plies import Plies, Throw, plies_below, throw_at
from dicechess.search.tables import Tables, hand_over
from dicechess.search.turns import Rolled, as_rolled, count_turns, ends, rolled_with
from dicechess.tree import GameTree

MOST_COUNTS = 2**15  # remembered for each rule set
Tick = Callable[[], object]  # it is called often, and may raise to stop the count
Prices = tuple[int, ...]
# Two moves seldom change all of these, so each group's lineup is mostly known.
GROUPS = [
    [anywhere(side, kinds) for kinds in ([PAWN], [KNIGHT, BISHOP], [ROOK, QUEEN, KING])]
    for side in SIDES
]


def count_lines(tables: Tables, bits: int, node: GameTree, tick: Tick = int) -> int:
    """Count the lines below a node. It equals `tree.count_lines`."""
    if node.kind == "leaf":
        return int(node.ply == node.depth)
    if awaits_roll(node.board):
        return _before_the_roll(tables, bits, plies_below(node), tick)
    return _after_the_roll(as_rolled(tables, bits, node.board), plies_below(node)[1:], tick)


def _before_the_roll(tables: Tables, bits: int, plies: Plies, tick: Tick) -> int:
    if (total := tables.counts.get((bits, plies))) is not None:
        return total
    tick()
    rules = tables.rules
    throw = throw_at(tables, bits, plies[0])
    by_the_maximum = rules.max_dice and not (is_one_move(rules) or rules.self_check or rules.house)
    if rules.house and tables.has_no_turn(bits):
        total = 0
    elif len(plies) == 1 and len(throw.chances) > 1 and by_the_maximum:
        total = _of_all_rolls(tables, bits, throw)
    else:
        rolled = (rolled_with(tables, bits, dice_of(rules, roll)) for roll in throw.chances)
        total = sum(_after_the_roll(each, plies[1:], tick) for each in rolled)
    if len(tables.counts) >= MOST_COUNTS:
        tables.counts.clear()
    tables.counts[bits, plies] = total
    return total


def _after_the_roll(rolled: Rolled, later: Plies, tick: Tick) -> int:
    if not later:
        return count_turns(rolled)
    tables = rolled.tables
    if (
        len(later) == 1
        and tables.rules.self_check
        and not (tables.rules.dice or tables.rules.house)
    ):
        return _replies(rolled)
    reached = [end for _, end in ends(rolled) if not tables.winner(end)]
    return sum([_before_the_roll(tables, end, later, tick) for end in reached])


def _replies(rolled: Rolled) -> int:
    """The lines of two plies in chess, where a turn is one move and nobody passes."""
    tables, bits, dice, _ = rolled
    reached = (bits & o.keep | o.put for o in tables.options(bits, dice) if not o.takes_king)
    return sum([len(tables.options(hand_over(then), dice)) for then in reached])


def _of_all_rolls(tables: Tables, bits: int, throw: Throw) -> int:
    """The sum of `count_turns` over the rolls. It restates the maximum, and the forced pass."""
    by_roll = defaultdict[int, list[tuple[int, bool, int]]](list)
    for (prices, wins), number in _sequences(tables, bits).items():
        for roll, left in reduce(getitem, prices, throw.purse).left.items():
            by_roll[roll].append((len(left), wins, number))
    total = 0
    for found in map(by_roll.__getitem__, throw.purse.left):
        spare = min(found)[0] if found else None
        total += sum([number for left, wins, number in found if wins or left == spare]) or 1
    return total


def _sequences(tables: Tables, start: int) -> Counter[tuple[Prices, bool]]:
    """How many sequences of moves have each list of prices, and whether they take the king."""
    found = Counter[tuple[Prices, bool]]()
    level: dict[Prices, dict[int, int]] = {(): {start: 1}}  # the ways to each layout
    for _ in range(tables.rules.dice - 1):
        below = defaultdict[Prices, dict[int, int]](dict)
        for paid, layouts in level.items():
            with_each = {price: tuple(sorted((*paid, price))) for price in PRICES}
            for bits, ways in layouts.items():
                for option in tables.options(bits, tables.any_dice):
                    prices = with_each.get(option.price) or (*paid, option.price)
                    if option.takes_king:
                        found[prices, True] += ways
                    else:
                        then = bits & option.keep | option.put
                        below[prices][then] = below[prices].get(then, 0) + ways
        found.update({(prices, False): sum(below[prices].values()) for prices in below})
        level = below
    for paid, layouts in level.items():
        tally = sum([ways * _tally(tables, bits) for bits, ways in layouts.items()])
        for price in PRICES:
            found[tuple(sorted((*paid, price))), False] += tally // price % 2**LANE
    return +found


def _tally(tables: Tables, bits: int) -> int:
    """How many moves there are of each price."""
    total = 0
    for group in GROUPS[bits & BLACK_TO_MOVE]:
        for view, lookup in tables.lineup(bits & group):
            total += lookup(bits & view).tally
    return total
