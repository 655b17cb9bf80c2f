"""Count the turns of all rolls at once: tally sequences by their prices, and see who can pay."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter

from toolz import concat, isdistinct

from dicechess.search.dice_left import dice_left
from dicechess.search.differences import differences_after
from dicechess.search.interned import Interned
from dicechess.search.options import Option
from dicechess.slide import rays
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.piece import KINDS, WHITE, Piece
from dicechess.terms.rules import Rules, remembered_by_rules
from dicechess.vectors import SQUARES

Prices = tuple[int, ...]
Tally = Counter[tuple[Prices, bool]]  # by the prices of the moves, and whether the king is taken
_price_of = attrgetter("price")


def can_tally(rules: Rules) -> bool:
    """The maximum alone must decide a turn, and no move may lie on two rays and so count twice."""
    by_maximum = rules.max_dice and rules.dice > 1 and not (rules.one_move or rules.house)
    return by_maximum and _has_distinct_rays(rules)


@remembered_by_rules
def _has_distinct_rays(rules: Rules) -> bool:
    each = (rays(rules, Piece(WHITE, kind), SQUARES[0]) for kind in KINDS)
    return all(isdistinct([step.target for step in concat(of_one)]) for of_one in each)


def count_all_rolls(layout: Interned, rolls: Iterable[Roll]) -> int:
    """It equals the sum of `len(legal_turns)`: it restates the maximum, and the forced pass."""
    _tally(layout, (), tally := Tally())
    by_roll = defaultdict(list)
    for (prices, wins), number in (+tally).items():
        for roll, left in layout.memories.payers[prices].items():
            by_roll[roll].append((len(left), wins, number))
    total = 0
    for found in (by_roll[roll] for roll in rolls):
        spare = min((left for left, _, _ in found), default=None)
        total += sum(number for left, wins, number in found if wins or left == spare) or 1
    return total


def _tally(layout: Interned, paid: Prices, tally: Tally) -> None:
    options = layout.options(dice_left(layout.rules, ONE_OF_EACH))
    tally.update(((*paid, option.price), option.takes_king) for option in options)
    going_on = [option for option in options if not option.takes_king]
    if len(paid) + 2 == layout.rules.dice:
        for (price, last), number in _with_a_last_move(layout, going_on).items():
            tally[(*paid, price, last), False] += number
        return
    for option in going_on:
        _tally(layout.after(option), (*paid, option.price), tally)


def _with_a_last_move(layout: Interned, options: list[Option]) -> Counter[tuple[int, int]]:
    gained = defaultdict[int, list[Option]](list)
    lost = defaultdict[int, list[Option]](list)
    for option, more, fewer in differences_after(layout, options):
        gained[option.price] += more
        lost[option.price] += fewer
    pairs = Counter[tuple[int, int]]()
    usual_prices = Counter(map(_price_of, layout.options(dice_left(layout.rules, ONE_OF_EACH))))
    for price, times in Counter(map(_price_of, options)).items():
        more_of, fewer_of = (Counter(map(_price_of, each[price])) for each in (gained, lost))
        for last in {*usual_prices, *more_of}:
            pairs[price, last] = times * usual_prices[last] + more_of[last] - fewer_of[last]
    return pairs
