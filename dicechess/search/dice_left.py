"""The *dice left* in a turn, as one shared object that remembers what each price leaves of them."""

from typing import Any

from dicechess.house.kinds import all_rolls
from dicechess.laws.payment import has_die, spend
from dicechess.search.facts import DECODED
from dicechess.search.placed import anywhere
from dicechess.terms.dice import Roll
from dicechess.terms.piece import KINDS, Color
from dicechess.terms.rules import Rules, remembered_by_rules


class DiceLeft(dict[int, Any]):
    """`dice[option.price]` is what is left after paying, or None if these dice fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, roll: Roll) -> None:
        self.rules = rules
        self.roll = roll
        self.size = len(roll)
        self.kinds = kinds = tuple(kind for kind in KINDS if has_die(rules, roll, kind))
        self.movers = {side: anywhere(side, kinds) for side in Color}  # those that have a die

    def __missing__(self, price: int) -> "DiceLeft | None":
        left = spend(self.rules, self.roll, DECODED[price])
        self[price] = found = None if left is None else dice_left(self.rules, left)
        return found


@remembered_by_rules
def dice_left(rules: Rules, roll: Roll) -> DiceLeft:
    return DiceLeft(rules, roll)


class Payers(dict[tuple[int, ...], dict[Roll, Roll]]):
    """`payers[prices]` are the rolls that can pay those in turn, each with what it has left."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self[()] = {roll: roll for roll in all_rolls(rules)}

    def __missing__(self, prices: tuple[int, ...]) -> dict[Roll, Roll]:
        earlier = self[prices[:-1]].items()
        price = DECODED[prices[-1]]
        lefts = {roll: spend(self._rules, dice, price) for roll, dice in earlier if dice}
        self[prices] = {roll: left for roll, left in lefts.items() if left is not None}
        return self[prices]
