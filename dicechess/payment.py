"""What a move costs. No other module knows."""

from collections import Counter

from dicechess.castling import castle_of
from dicechess.dice import Roll
from dicechess.layout import Layout, mover_of
from dicechess.move import Move
from dicechess.piece import KING, ROOK, Kind
from dicechess.plumbing import shortcut
from dicechess.rules import Rules

Price = tuple[Kind, ...]


def price(layout: Layout, move: Move) -> Price:
    """A move costs a die of its piece's kind. Castling costs a king die and a rook die."""
    return (KING, ROOK) if castle_of(layout, move) else (mover_of(layout, move).kind,)


@shortcut("memo.remembered")
def spend(dice: Roll, rules: Rules, cost: Price) -> Roll | None:
    """The dice that are left after `cost`, or None if they fall short. No dice, no cost."""
    if not rules.dice:
        return dice
    unspent, owed = Counter(dice), Counter(cost)
    return Roll((unspent - owed).elements()) if owed <= unspent else None


def has_die(dice: Roll, rules: Rules, kind: Kind) -> bool:
    """Whether `dice` let a piece of `kind` move at all."""
    return spend(dice, rules, (kind,)) is not None


def can_pay(dice: Roll, layout: Layout, move: Move) -> bool:
    return spend(dice, layout.rules, price(layout, move)) is not None


def pay(dice: Roll, layout: Layout, move: Move) -> Roll:
    """The dice that are left after a move that they can pay for."""
    left = spend(dice, layout.rules, price(layout, move))
    assert left is not None
    return left
