"""Some dice as one shared object, which remembers what each price leaves of them."""

from functools import cache, lru_cache
from typing import Any

from dicechess.dice import Roll
from dicechess.payment import Price, has_die, spend
from dicechess.piece import KINDS, Color, Kind
from dicechess.rules import Rules
from dicechess.shortcuts.facts import CODES


@cache
def men_of(side: Color, kinds: tuple[Kind, ...]) -> frozenset[int]:
    return frozenset(16 * at + CODES[side, kind] for kind in kinds for at in range(64))


class Purse(dict[Price, Any]):
    """`purse[price]` is the purse that is left, or None if these dice fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, dice: Roll, spare: int) -> None:
        self.rules, self.dice, self.spare = rules, dice, spare
        self.kinds = tuple(kind for kind in KINDS if has_die(dice, rules, kind))
        self.is_careful = rules.self_check  # then what each move changes is worked out with it
        self.men = {side: men_of(side, self.kinds) for side in Color}
        self._affordable: set[Price] = set()
        self.affords = self._affordable.issuperset  # of the prices that were asked so far
        self.is_enough: bool | None = None  # whether leaving these completes a turn, once known
        # If any move leaves only the spare dice, no layout need be built after it.
        lefts = (spend(dice, rules, (kind,)) for kind in KINDS)
        self.is_last = all(len(left or ()) <= spare for left in lefts)

    def __missing__(self, cost: Price) -> Any:
        left = spend(self.dice, self.rules, cost)
        self[cost] = None if left is None else purse_of(self.rules, left, self.spare)
        self._affordable.update([] if left is None else [cost])
        return self[cost]


purse_of = lru_cache(maxsize=4096)(Purse)
