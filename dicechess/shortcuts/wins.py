"""Find the winning rolls in one search for all of them, and a last move by an attack query."""

from dataclasses import replace
from functools import cache, lru_cache, partial

from dicechess.attacks import all_attackers
from dicechess.board import Board, with_dice
from dicechess.dice import NO_DICE, Roll, rolls
from dicechess.layout import is_over, king_square, pieces, placed
from dicechess.maximum import is_complete
from dicechess.payment import Price, spend
from dicechess.rules import Rules
from dicechess.shortcuts.facts import Plain
from dicechess.shortcuts.known import Known, know, moved
from dicechess.shortcuts.purses import purse_of
from dicechess.shortcuts.rays import offers
from dicechess.shortcuts.threats import ANY_DICE, threatening
from dicechess.tree import Rolls
from dicechess.vectors import Position

Prices = tuple[Price, ...]  # of the moves of a sequence


@lru_cache(maxsize=2048)
def payers(rules: Rules, prices: Prices) -> dict[Roll, Roll]:
    """The rolls that can pay `prices` in turn, each with what it has left."""
    if not prices:
        return {roll: roll for roll in rolls(rules)}
    earlier = payers(rules, prices[:-1]).items()
    lefts = {roll: spend(dice, rules, prices[-1]) for roll, dice in earlier if dice}
    return {roll: left for roll, left in lefts.items() if left is not None}


class Hunt:
    """The rolls found so far that take the king. No sequence is tried that only they could pay."""

    def __init__(self, rules: Rules, king: Position) -> None:
        self.rules, self.king = rules, king
        self.won: set[Roll] = set()
        self._any = purse_of(rules, ANY_DICE, 0)
        self._payers = cache(partial(payers, rules))

    def _take(self, known: Known, prices: Prices) -> None:
        attackers = all_attackers(known, self.king, known.side)
        kinds = Roll({piece.kind for square, piece in pieces(known) if square in attackers})
        for offer in offers(known, purse_of(self.rules, kinds, 0)):
            for move, cost, _ in offer.options:
                if move.target == self.king:
                    self.won.update(self._payers((*prices, cost)))

    def go(self, known: Known, prices: Prices, moves_left: int) -> None:
        """Try the sequences that take the king with just that many more moves."""
        if moves_left == 1:
            self._take(known, prices)
            return
        offered = offers(known, self._any)
        every = (option for offer in offered for option in offer.options)
        for move, cost, _ in threatening(known, offered, known.side) if moves_left == 2 else every:
            if move.target != self.king and not self.won.issuperset(self._payers((*prices, cost))):
                self.go(moved(known, move)[0], (*prices, cost), moves_left - 1)


def winning_rolls(plain: Plain, board: Board) -> Rolls:
    king, rules = king_square(board, board.side.other), board.rules
    if not king or is_over(board) or rules.self_check or not rules.dice:
        return tuple(plain(board))
    # All that follows rests on this: a sequence that takes the king is a legal turn.
    if not is_complete(replace(board, cells=placed(board, {king: None})), ANY_DICE, 0):
        return tuple(plain(board))
    hunt, start = Hunt(rules, king), know(with_dice(board, NO_DICE))
    for length in range(1, rules.dice + 1):
        hunt.go(start, (), length)
    return tuple(roll for roll in rolls(rules) if roll in hunt.won)
