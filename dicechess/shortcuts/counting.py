"""Count turns without listing them: tally the last two moves by price, for all rolls alike."""

from collections import Counter
from typing import NamedTuple, cast

from toolz import concat, groupby

from dicechess.layout import cell
from dicechess.move import Move
from dicechess.payment import Price
from dicechess.piece import Kind
from dicechess.shortcuts.edits import edit_of
from dicechess.shortcuts.facts import Plain
from dicechess.shortcuts.known import KING_CODES, Known, moved
from dicechess.shortcuts.purses import Purse, men_of
from dicechess.shortcuts.rays import Key, keys_of, rays
from dicechess.shortcuts.search import completes, onward, playable, start
from dicechess.turns import Turns, must_pass

Kinds = tuple[Kind, ...]


class Tally(NamedTuple):
    """Of the moves that have one price."""

    on_kings: list[Move]  # these may end the game
    quiet: int  # how many others there are
    lasts: dict[Price, int]  # how many moves of each price can follow those


def count(known: Known, purse: Purse, kinds: Kinds) -> int:
    """The ways to complete a turn. Tallies cover `kinds`, so that more rolls can share them."""
    if purse.is_last:
        return len(playable(known, purse))
    if known.is_over:
        return 0
    if len(purse.dice) > purse.spare + 2 or not purse.rules.max_dice:
        return sum(_count_on(reached, left, kinds) for _, reached, left in onward(known, purse))
    total = 0
    for cost, (on_kings, quiet, lasts) in _tallies(known, kinds).items():
        if (left := purse[cost]) is None:
            continue
        for move in on_kings:
            total += _count_on(moved(known, move)[0], left, kinds)
        if completes(known, left):
            total += quiet
        else:
            total += sum([number for last, number in lasts.items() if left[last] is not None])
    return total


def _count_on(reached: Known, left: Purse, kinds: Kinds) -> int:
    return 1 if completes(reached, left) else count(reached, left, kinds)


def _tallies(known: Known, kinds: Kinds) -> dict[Price, Tally]:
    """After a move, only the rays that read a change are asked again."""
    if (tallies := known.found.get(("tallies", kinds))) is not None:
        return cast(dict[Price, Tally], tallies)
    facts, wanted, recall = known.facts, men_of(known.side, kinds), rays.recall
    base = {key: recall(facts, key) for man in known.men & wanted for key in keys_of(man, False)}
    watchers: dict[int, list[Key]] = {}
    for key, (_, reads) in base.items():
        for index in reads:
            watchers.setdefault(index, []).append(key)
    tallies, usual = {}, Counter(concat([ray.prices for ray, _ in base.values()]))
    for cost, options in groupby(1, concat([ray.options for ray, _ in base.values()])).items():
        on_kings, gained, lost = [], list[Price](), list[Price]()
        for move, _, _ in options:
            if facts[cell(move[1])] in KING_CODES:
                on_kings.append(move)
                continue
            edit = edit_of(facts, move)
            then = edit.on(facts)
            for key in {key for index in edit.changed for key in watchers.get(index, ())}:
                lost += base[key][0].prices
                if then[key[1]] == key[0]:
                    gained += recall(then, key)[0].prices
            for man in (edit.flips & wanted) - known.men:
                for key in keys_of(man, False):
                    gained += recall(then, key)[0].prices
        quiet = len(options) - len(on_kings)
        more, fewer = Counter(gained), Counter(lost)
        lasts = {last: quiet * usual[last] + more[last] - fewer[last] for last in {*usual, *more}}
        tallies[cost] = Tally(on_kings, quiet, lasts)
    known.found["tallies", kinds] = tallies
    return tallies


def count_turns(plain: Plain, turns: Turns) -> int:
    known, purse = start(turns.board)
    return count(known, purse, purse.kinds) or int(must_pass(turns.board))
