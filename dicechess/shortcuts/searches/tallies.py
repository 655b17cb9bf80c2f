"""Count the turns of all rolls at once: tally sequences by their prices, and see who can pay."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from toolz import concat, isdistinct

from dicechess.dice import ONE_OF_EACH, Roll
from dicechess.piece import KINDS, WHITE, Piece
from dicechess.rules import Rules
from dicechess.shortcuts.searches.known import Known
from dicechess.shortcuts.searches.options import Option, facts_after, history_changes
from dicechess.shortcuts.searches.purses import payers_of, purse_of
from dicechess.shortcuts.searches.sights import along
from dicechess.slide import rays
from dicechess.vectors import SQUARES

Prices = tuple[int, ...]
Tally = Counter[tuple[Prices, bool]]  # by the prices of the moves, and whether the king is taken
_price_of = attrgetter("price")


@lru_cache(maxsize=16)
def can_tally(rules: Rules) -> bool:
    """A turn must have a maximum, and no move may lie on two rays, or it would count twice."""
    each = (rays(rules, Piece(WHITE, kind), SQUARES[0]) for kind in KINDS)
    is_simple = all(isdistinct([step.target for step in concat(of_one)]) for of_one in each)
    return is_simple and rules.max_dice and rules.dice > 1 and not rules.one_move


def count_all_rolls(known: Known, rolls: Iterable[Roll]) -> int:
    _tally(known, (), tally := Tally())
    by_roll = defaultdict(list)
    for (prices, wins), number in (+tally).items():
        for roll, left in payers_of(known.rules, prices).items():
            by_roll[roll].append((len(left), wins, number))
    total = 0
    for found in (by_roll[roll] for roll in rolls):
        spare = min((left for left, _, _ in found), default=None)
        total += sum(number for left, wins, number in found if wins or left == spare) or 1
    return total


def _tally(known: Known, paid: Prices, tally: Tally) -> None:
    options = known.options(purse_of(known.rules, ONE_OF_EACH))
    tally.update(((*paid, option.price), option.takes_king) for option in options)
    going_on = [option for option in options if not option.takes_king]
    if len(paid) + 2 == known.rules.dice:
        for (price, last), number in _with_a_last_move(known, going_on).items():
            tally[(*paid, price, last), False] += number
        return
    for option in going_on:
        _tally(known.after(option), (*paid, option.price), tally)


def _with_a_last_move(known: Known, options: list[Option]) -> Counter[tuple[int, int]]:
    """After each of `options`, only the rays that read a changed fact are asked again."""
    facts, purse = known.facts, purse_of(known.rules, ONE_OF_EACH)
    own, sights = purse.men[known.side], purse.sights
    asked = [(man, ray) for man in known.men & own for ray in sights[man].rays]
    usual = [along.recall(facts, ray) for _, ray in asked]
    watchers = defaultdict(list)
    for number, answer in enumerate(usual):
        for index in answer.reads:
            watchers[index].append(number)
    gained, lost = defaultdict[int, list[Option]](list), defaultdict[int, list[Option]](list)
    for option in options:
        then, more, fewer = facts_after(facts, option), gained[option.price], lost[option.price]
        changed = (*option.writes, *history_changes(facts, then))
        for number in {number for index in changed for number in watchers[index]}:
            man, ray = asked[number]
            fewer += usual[number].value
            more += () if man in option.flips else along.recall(then, ray).value
        for newcomer in own.intersection(option.flips) - known.men:
            for ray in sights[newcomer].rays:
                more += along.recall(then, ray).value
    pairs = Counter[tuple[int, int]]()
    usual_prices = Counter(option.price for answer in usual for option in answer.value)
    for price, times in Counter(map(_price_of, options)).items():
        more_of, fewer_of = (Counter(map(_price_of, each[price])) for each in (gained, lost))
        for last in {*usual_prices, *more_of}:
            pairs[price, last] = times * usual_prices[last] + more_of[last] - fewer_of[last]
    return pairs
