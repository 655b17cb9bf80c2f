"""Some dice as one shared object, which remembers what each price leaves of them."""

from functools import lru_cache
from typing import Any

from dicechess.chance import rolls
from dicechess.dice import Roll
from dicechess.payment import has_die, spend
from dicechess.piece import KINDS, Color
from dicechess.rules import Rules
from dicechess.shortcuts.memories.facts import DECODED
from dicechess.shortcuts.searches.options import all_men
from dicechess.shortcuts.searches.sights import sights_under


class Purse(dict[int, Any]):
    """`purse[option.price]` is the purse that is left, or None if these dice fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, dice: Roll) -> None:
        self.rules, self.dice, self.size = rules, dice, len(dice)
        kinds = tuple(kind for kind in KINDS if has_die(dice, rules, kind))
        self.men = {side: all_men(side, kinds) for side in Color}  # those that it has a die for
        self.sights = sights_under(rules)

    def __missing__(self, price: int) -> Any:
        left = spend(self.dice, self.rules, DECODED[price])
        return self.setdefault(price, None if left is None else purse_of(self.rules, left))


purse_of = lru_cache(maxsize=1024)(Purse)


@lru_cache(maxsize=2048)
def payers_of(rules: Rules, prices: tuple[int, ...]) -> dict[Roll, Roll]:
    """The rolls that can pay `prices` in turn, each with what it has left."""
    if not prices:
        return {roll: roll for roll in rolls(rules)}
    earlier = payers_of(rules, prices[:-1]).items()
    lefts = {roll: spend(dice, rules, DECODED[prices[-1]]) for roll, dice in earlier if dice}
    return {roll: left for roll, left in lefts.items() if left is not None}
