"""The *dice left* in a turn, as one shared object that remembers what each price leaves of them."""

from functools import lru_cache
from typing import Any

from dicechess.laws.chance import rolls
from dicechess.laws.payment import has_die, spend
from dicechess.search.pieces import piece_memories
from dicechess.search.placed import anywhere
from dicechess.state.facts import DECODED
from dicechess.terms.dice import Roll
from dicechess.terms.piece import KINDS, Color
from dicechess.terms.rules import Rules


class DiceLeft(dict[int, Any]):
    """`dice[option.price]` is what is left after paying, or None if these dice fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, roll: Roll) -> None:
        self.rules, self.roll, self.size = rules, roll, len(roll)
        kinds = tuple(kind for kind in KINDS if has_die(roll, rules, kind))
        self.movers = {side: anywhere(side, kinds) for side in Color}  # those that have a die
        self.piece_memories = piece_memories(rules)

    def __missing__(self, price: int) -> "DiceLeft | None":
        left = spend(self.roll, self.rules, DECODED[price])
        self[price] = found = None if left is None else dice_left(self.rules, left)
        return found


dice_left = lru_cache(maxsize=1024)(DiceLeft)


@lru_cache(maxsize=2048)
def payers_of(rules: Rules, prices: tuple[int, ...]) -> dict[Roll, Roll]:
    """The rolls that can pay `prices` in turn, each with what it has left."""
    if not prices:
        return {roll: roll for roll in rolls(rules)}
    earlier = payers_of(rules, prices[:-1]).items()
    lefts = {roll: spend(dice, rules, DECODED[prices[-1]]) for roll, dice in earlier if dice}
    return {roll: left for roll, left in lefts.items() if left is not None}
