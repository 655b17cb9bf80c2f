"""How a rule that pays sets the price of a move, and when a refusal is its doing."""

from collections.abc import Iterator
from inspect import unwrap

from dicechess.errors import FaultyRule
from dicechess.house.answers import (
    MarkedRule,
    dice_asked_by,
    marked,
)
from dicechess.model.board import Board
from dicechess.model.dice import NO_DICE, ONE_OF_EACH, Roll
from dicechess.model.layout import Layout, mover_of
from dicechess.model.move import Move
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.model.rule_set import Rules
from dicechess.rules.castling import castle_tried, castling_obstacle
from dicechess.rules.generation import piece_moves
from dicechess.rules.payment import Price, can_pay, cost_paid, has_die, price, spend
from dicechess.support.caches import cached, cached_by_rules


@cached_by_rules
def dice_spent(rules: Rules, dice: Roll, owed: Price) -> Roll:
    """The dice that pay a price, or none if they fall short. Of wild doubles, one does."""
    return Roll(cost_paid(dice, owed) or (() if spend(rules, dice, owed) is None else dice[:1]))


@cached
def _as_a_price(dice: Roll, cost: Roll) -> Price:
    return (tuple(cost),) if cost_paid(dice, (cost,)) else ()


def set_the_price(rule: MarkedRule, owed: Price, layout: Layout, move: Move, dice: Roll) -> Price:
    """One die of each kind stands for any roll, as for mate. The rule has no say in that."""
    if dice in (NO_DICE, ONE_OF_EACH):
        return owed
    try:
        cost = dice_asked_by(rule, layout, move, dice, dice_spent(layout.rules, dice, owed))
    except FaultyRule:
        if move in piece_moves(layout, mover_of(layout, move), move.origin):
            raise
        return owed  # `validate` has asked about what is no move
    return _as_a_price(dice, cost)


def payment_for(board: Board, move: Move) -> tuple[Roll, MarkedRule | None]:
    """The dice that `move` spends, and the last house rule that has made them other dice."""
    owed = price(board, move)
    spent = dice_spent(board.rules, board.dice, owed)
    payer = None
    for rule in marked(board.rules, "pays"):
        owed = set_the_price(rule, owed, board, move, board.dice)
        if spent != (spent := dice_spent(board.rules, board.dice, owed)):
            payer = rule
    return spent, payer


def blame_payment(
    rule: MarkedRule, broken: Iterator[str], board: Board, move: Move
) -> Iterator[str]:
    """Name the rule that leaves a move unpaid, where the usual rules pay for it."""
    for name in broken:
        if name not in (Rule.NO_DIE, Rule.CASTLING, HOUSE_RULE) or can_pay(board.dice, board, move):
            yield name
        elif not dice_spent(board.rules, board.dice, price(board, move)):
            has_one = unwrap(has_die)(board, board.dice, mover_of(board, move).kind)
            yield name if has_one else Rule.NO_DIE
        elif name == HOUSE_RULE and (payer := payment_for(board, move)[1]):
            yield payer.name
        elif (castle := castle_tried(board, move)) and castling_obstacle(board, castle):
            yield Rule.CASTLING
