"""The plies that are left below a node, and the rolls of each."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from dicechess.evaluation import rolls_left, without_clocks
from dicechess.house.answers import marked
from dicechess.model.board import Board
from dicechess.model.dice import Die, Roll, chances_of
from dicechess.model.piece import BLACK
from dicechess.model.rule_set import Rules
from dicechess.rules.payment import spend
from dicechess.rules.rolling import dice_to_throw
from dicechess.search.options import PRICES
from dicechess.search.tables import Tables
from dicechess.support.caches import without_house
from dicechess.support.values import changed
from dicechess.tree import GameTree


class RollSet(dict[int, Any]):
    """Some rolls at once. `purse[price]` has those that can pay that too, and what each has left.

    A set of rolls is an integer, with a bit for each roll of the throw.
    """

    def __init__(self, rules: Rules, left: Mapping[int, Roll]) -> None:
        self._rules = rules
        self.left = left
        self.rolls = sum(left)

    def __missing__(self, price: int) -> "RollSet":
        owed = PRICES[price]
        left = {bit: spend(self._rules, dice, owed) for bit, dice in self.left.items() if dice}
        paid = {bit: dice for bit, dice in left.items() if dice is not None}
        found: RollSet = self.setdefault(price, RollSet(self._rules, paid))
        return found


class AnyPrice(RollSet):
    """Rolls that may pay for any move, since a house rule sets the prices."""

    def __missing__(self, price: int) -> RollSet:
        return self


class Throw:
    """The rolls of some dice, in order."""

    def __init__(self, rules: Rules, dice: tuple[Die, ...]) -> None:
        self.chances = chances = chances_of(dice)
        self.purse = RollSet(rules, {1 << number: roll for number, roll in enumerate(chances)})
        self.likeliest_first = sorted(chances, key=chances.__getitem__, reverse=True)
        self.probability = lru_cache(1024)(self._probability)

    def rolls_in(self, rolls: int) -> list[Roll]:
        return [roll for bit, roll in self.purse.left.items() if bit & rolls]

    def _probability(self, rolls: int) -> Fraction:
        return sum(map(self.chances.__getitem__, self.rolls_in(rolls)), Fraction(0))


_throws = lru_cache(maxsize=128)(Throw)
Ply = Throw | int  # where the dice depend on the layout, the move number, as far as it matters
Plies = tuple[Ply, ...]


def throw_of(board: Board) -> Throw:
    return _throws(without_house(board.rules), dice_to_throw(board))


def throw_at(tables: Tables, bits: int, ply: Ply) -> Throw:
    return ply if isinstance(ply, Throw) else throw_of(tables.board(bits, move_number=ply))


def move_number_after(board: Board, plies: int) -> int:
    number = board.move_number + (plies + 1 if board.side is BLACK else plies) // 2
    return without_clocks(changed(board, move_number=number)).move_number


def plies_below(node: GameTree) -> Plies:
    rules = node.board.rules

    def ply(number: int, fixed: Roll | None) -> Ply:
        if fixed is not None:
            return _throws(without_house(rules), tuple(zip(fixed)))
        move_number = move_number_after(node.board, number)
        if rules.redraw or marked(rules, "throws"):
            return move_number
        return throw_of(changed(node.board, move_number=move_number))

    return tuple(ply(number, fixed) for number, fixed in enumerate(rolls_left(node)))
