"""What a move costs. No other module knows."""

from collections import Counter

from dicechess.castling import castle_of
from dicechess.dice import NO_DICE, Roll
from dicechess.layout import Layout, mover_of
from dicechess.move import Move
from dicechess.piece import KING, ROOK, Kind
from dicechess.plumbing import shortcut
from dicechess.rules import Rules

Price = tuple[Kind, ...]
CASTLING_PRICE: dict[str, Price] = {"both": (KING, ROOK), "king": (KING,), "either": (KING, ROOK)}


def price(layout: Layout, move: Move) -> Price:
    """A move costs a die of its piece's kind. Castling has a price of its own."""
    is_castling = castle_of(layout, move) is not None
    return CASTLING_PRICE[layout.rules.castling] if is_castling else (mover_of(layout, move).kind,)


@shortcut("memo.remembered")
def spend(dice: Roll, rules: Rules, cost: Price) -> Roll | None:
    """The dice that are left after `cost`, or None if they fall short. No dice, no cost."""
    unspent, owed = Counter(dice), Counter(cost)
    is_free = not rules.dice or (rules.wild_doubles and 2 in unspent.values())
    is_paid = bool(owed & unspent) if rules.castling == "either" else owed <= unspent
    if not (is_free or is_paid):
        return None
    return NO_DICE if rules.one_move else Roll((unspent - owed).elements())


def has_die(dice: Roll, rules: Rules, kind: Kind) -> bool:
    """Whether `dice` let a piece of `kind` move at all, if only by castling."""
    costs = [(kind,), CASTLING_PRICE[rules.castling]] if kind is KING else [(kind,)]
    return any(spend(dice, rules, cost) is not None for cost in costs)


def can_pay(dice: Roll, layout: Layout, move: Move) -> bool:
    return spend(dice, layout.rules, price(layout, move)) is not None


def pay(dice: Roll, layout: Layout, move: Move) -> Roll:
    """The dice that are left after a move that they can pay for."""
    left = spend(dice, layout.rules, price(layout, move))
    assert left is not None
    return left
