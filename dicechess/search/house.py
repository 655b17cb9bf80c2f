"""The tables under house rules: the usual ones, and what the rules have said about them."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from inspect import unwrap

from dicechess.house.answers import marked
from dicechess.house.kinds import drawing_rule, ending_rule, kings_gained
from dicechess.model.amendment import amend
from dicechess.model.layout import Layout
from dicechess.model.move import Moves
from dicechess.model.piece import Color
from dicechess.model.rule_set import Rules
from dicechess.rules.effects import changes, end_turn
from dicechess.search.bits import (
    BLACK_TO_MOVE,
    HISTORY,
    RIGHTS,
    everywhere,
    history_of,
    piece_and_square,
)
from dicechess.search.lifetimes import kept
from dicechess.search.options import (
    EVERYTHING,
    PRICES,
    Dice,
    Offer,
    Option,
    at_price,
    offer_of,
    one_move_at,
    option_of,
)
from dicechess.search.pieces import EMPTY, Table
from dicechess.search.tables import MOST_LINEUPS, Tables
from dicechess.search.watching import Answer, Memory, Watched
from dicechess.support.caches import without_house
from dicechess.support.values import changed

MOST_RESTRICTED = 16_384  # lists of moves that are remembered
ENDS_WITH_A_TURN = HISTORY ^ everywhere(RIGHTS)
usual_changes = unwrap(changes)


class HouseTables(Tables):
    def __init__(self, rules: Rules) -> None:
        self._usual = kept(Tables, without_house(rules))
        vars(self).update(
            vars(self._usual), rules=rules, _blank=changed(self._usual._blank, rules=rules)
        )
        self.counts = {}
        self.last_rolled = None
        self.has_goals = bool(marked(rules, "wins"))
        self.has_usual_moves = not marked(rules, "adds", "changes")
        self.has_usual_prices = not marked(rules, "pays")
        self.may_stop_early |= self.has_goals
        self.goals_read_the_turn = False  # then handing over may end the game
        self._alters = bool(marked(rules, "changes", "ends"))
        self._restricts = bool(marked(rules, "keeps", "allows"))
        self._draws = bool(marked(rules, "draws"))
        memory = partial(Memory, rules, self.packer)
        self._goals = memory(lambda layout, _: amend("victory", None, layout))
        self._added = memory(self._ask_added)
        self._altered = memory(self._ask_altered)
        self._priced = memory(self._ask_priced)
        self._paid = memory(self._ask_paid)
        self._offers = memory(self._ask_offer)
        self._restricted = lru_cache(MOST_RESTRICTED)(self._ask_restricted)
        if self._alters or marked(rules, "adds"):
            self.table = cache(self._table)
            self.lineup = lru_cache(MOST_LINEUPS)(self._lineup)

    def _table(self, bit: int) -> Table:
        view, usual = self._usual.table(bit)
        recall = self._offers.recall
        return EVERYTHING, lambda bits: recall((bit, usual(bits & view)), bits)[0]

    def _ask_offer(self, layout: Watched, question: tuple[int, Offer]) -> Offer:
        bit, usual = question
        options = (*self._added.within(layout, bit), *usual.options)
        if self._alters:
            options = tuple(filter(None, [self._altered.within(layout, each) for each in options]))
        return usual if options == usual.options else offer_of(*options)

    def _ask_added(self, layout: Watched, bit: int) -> list[Option]:
        moves: Moves = amend("moves", (), layout, *piece_and_square(bit))
        return [option_of(layout, move, usual_changes(layout, move)) for move in moves]

    def _ask_altered(self, layout: Watched, usual: Option) -> Option | None:
        """The option with its other changes, or None if those remove the mover's king."""
        before = usual_changes(layout, usual.move)
        squares = amend("changes", before, layout, usual.move)
        if squares != before and kings_gained(layout, squares, layout.side):
            return None
        ends = ending_rule(layout, usual.move)
        if squares == before and not ends:
            return usual
        option = option_of(layout, usual.move, squares)
        option.stops |= bool(ends)
        return option

    def _ask_priced(self, layout: Watched, question: tuple[Option, Dice]) -> Option | None:
        """The option at the price that the rules set for these dice, or None if it is not paid."""
        usual, dice = question
        owed = amend("price", PRICES[usual.price], layout, usual.move, dice.roll)
        return None if dice[price := one_move_at(owed)] is None else at_price(usual, price)

    def _ask_paid(self, layout: Watched, question: tuple[Offer, Dice]) -> Offer:
        offer, dice = question
        found = [self._priced.within(layout, (each, dice)) for each in offer.options]
        return offer_of(*filter(None, found))

    def _paid_offers(self, bits: int, dice: Dice) -> list[Offer]:
        lineup = self.lineup(bits & self.any_dice.movers[bits & BLACK_TO_MOVE])
        recall = self._paid.recall
        return [recall((lookup(bits & view), dice), bits)[0] for view, lookup in lineup]

    def offered(self, bits: int, dice: Dice) -> Sequence[Option]:
        if self.has_usual_prices or dice is self.any_dice:
            return Tables.options(self, bits, dice)
        found = [each for offer in self._paid_offers(bits, dice) for each in offer.options]
        return self.safe(bits, found) if self.rules.self_check else found

    def allowed_among(self, bits: int, dice: Dice, offered: Sequence[Option]) -> Sequence[Option]:
        """Those that the house rules pay for and keep, at their prices."""
        if not self.has_usual_prices:
            offered = [*filter(None, [self._priced.recall((o, dice), bits)[0] for o in offered])]
        if self._restricts:
            offered = [each for each in offered if each.move in self.moves(bits, dice)]
        return offered

    def _ask_restricted(self, bits: int, dice: Dice) -> tuple[Sequence[Option], Moves]:
        offered = {option.move: option for option in self.offered(bits, dice)}
        moves = amend("allowed", tuple(offered), self.layout(bits), dice.roll) if offered else ()
        return [offered[move] for move in moves], moves

    def layout(self, bits: int) -> Layout:
        return changed(
            EMPTY, cells=self.packer.cells(bits), rules=self.rules, **history_of(bits & HISTORY)
        )

    def options(self, bits: int, dice: Dice) -> Sequence[Option]:
        return self._restricted(bits, dice)[0] if self._restricts else self.offered(bits, dice)

    def moves(self, bits: int, dice: Dice) -> Moves:
        if self._restricts:
            return self._restricted(bits, dice)[1]
        if self.has_usual_prices:
            return Tables.moves(self, bits, dice)
        return tuple([option.move for option in self.offered(bits, dice)])

    def goal(self, bits: int) -> Answer:
        """Who has won by a house rule, and the bits that this rests on."""
        won, reads = self._goals.recall(None, bits)
        if not won and reads & ENDS_WITH_A_TURN:
            self.goals_read_the_turn = True
        return won and won.winner, reads

    def winner(self, bits: int) -> Color | None:
        return Tables.winner(self, bits) or (self.goal(bits)[0] if self.has_goals else None)

    def stops_early(self, bits: int, left: Dice) -> bool:
        return bool(self.has_goals and self.goal(bits)[0]) or Tables.stops_early(self, bits, left)

    def end(self, bits: int, last: Option | None) -> int:
        if self.has_goals and last and self.winner(bits):  # what has moved may outlast the turn
            return self.packer.pack(end_turn(self.board(bits, spare=0)))
        return Tables.end(self, bits, last)

    def has_no_turn(self, bits: int) -> bool:
        return Tables.has_no_turn(self, bits) or bool(
            self._draws and drawing_rule(self.layout(bits))
        )


def tables_of(rules: Rules) -> Tables:
    return kept(HouseTables if rules.house else Tables, rules)
