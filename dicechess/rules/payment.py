"""What a move costs, and what is left of the dice."""

from collections import Counter

from dicechess.model.amendment import amend, amended
from dicechess.model.dice import NO_DICE, Roll
from dicechess.model.layout import Layout, mover_of
from dicechess.model.move import PROMOTIONS, Move
from dicechess.model.piece import KING, PAWN, ROOK, Kind
from dicechess.model.rule_set import Rules
from dicechess.rules.castling import castle_of
from dicechess.support.caches import cached_by_rules
from dicechess.vectors import LAST_RANK

Cost = tuple[Kind, ...]  # dice that are spent together
Price = tuple[Cost, ...]  # any one of these costs pays for the move
CASTLING_PRICE: dict[str, Price] = {
    "both": ((KING, ROOK),),
    "king": ((KING,),),
    "either": ((KING,), (ROOK,)),
}


def any_of(*kinds: Kind) -> Price:
    return tuple((kind,) for kind in kinds)


def price(layout: Layout, move: Move) -> Price:
    """What a move costs: a die of its piece's kind, or the price of castling.

    Under `die-promotes`, the kind that a pawn becomes also pays for its move.
    """
    if castle_of(layout, move):
        return CASTLING_PRICE[layout.rules.castling]
    color, kind = mover_of(layout, move)
    if layout.rules.die_promotes and kind is PAWN and move.target.rank == LAST_RANK[color]:
        return any_of(PAWN, move.promotion) if move.promotion else any_of(PAWN, *PROMOTIONS)
    return any_of(kind)


def cost_paid(dice: Roll, owed: Price) -> Cost | None:
    """The first of the costs that `dice` show."""
    return next((cost for cost in owed if Counter(cost) <= Counter(dice)), None)


@cached_by_rules
def spend(rules: Rules, dice: Roll, owed: Price) -> Roll | None:
    """The dice that are left after paying, or None if they fall short. No dice, no cost."""
    if not rules.dice or (owed and rules.wild_doubles and 2 in Counter(dice).values()):
        return NO_DICE
    if (cost := cost_paid(dice, owed)) is None:
        return None
    return NO_DICE if rules.one_move else Roll((Counter(dice) - Counter(cost)).elements())


@amended("die")
def has_die(layout: Layout, dice: Roll, kind: Kind) -> bool:
    """Whether `dice` let a piece of `kind` move at all, if only by castling or promoting."""
    rules = layout.rules
    castling = CASTLING_PRICE[rules.castling] if kind is KING else ()
    promoting = any_of(*PROMOTIONS) if kind is PAWN and rules.die_promotes else ()
    return spend(rules, dice, (*any_of(kind), *castling, *promoting)) is not None


def left_by(dice: Roll, layout: Layout, move: Move) -> Roll | None:
    return spend(layout.rules, dice, amend("price", price(layout, move), layout, move, dice))


def can_pay(dice: Roll, layout: Layout, move: Move) -> bool:
    return left_by(dice, layout, move) is not None


def pay(dice: Roll, layout: Layout, move: Move) -> Roll:
    """The dice that are left after a move that they can pay for."""
    left = left_by(dice, layout, move)
    assert left is not None
    return left
