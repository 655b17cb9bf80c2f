"""The plies that are left below a node, and the rolls of each."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dicechess.laws.chance import chances, dice_to_throw
from dicechess.laws.folds import Tree
from dicechess.search.interned import Interned
from dicechess.state.board import Board, board_with, without_clocks
from dicechess.support.values import changed, remembered
from dicechess.terms.dice import Die, Roll, chances_of
from dicechess.terms.piece import BLACK
from dicechess.terms.rules import Rules, marked


class Ply(NamedTuple):
    roll: Roll | None  # if it is fixed
    move_number: int  # as far as it matters


Plies = tuple[Ply, ...]


def plies_below(node: Tree) -> Plies:
    numbered = enumerate(node.rolls_left)
    return tuple(Ply(roll, move_number_after(node.board, n)) for n, roll in numbered)


def move_number_after(board: Board, plies: int) -> int:
    number = board.move_number + (plies + 1 if board.side is BLACK else plies) // 2
    return without_clocks(changed(board, move_number=number)).move_number


def rolls_of(layout: Interned, ply: Ply) -> Mapping[Roll, Fraction]:
    return chances(layout.board(ply.move_number)) if ply.roll is None else {ply.roll: Fraction(1)}


def weights_of(layout: Interned, ply: Ply) -> tuple[dict[Roll, int], int]:
    """Each roll's chance as a whole number, and their sum. Fractions are slow to add."""
    if layout.rules.redraw or marked(layout.rules, "throws"):
        return _weights(dice_to_throw(layout.board(ply.move_number)))
    return _weights(_dice_on_any_board(layout.rules, ply.move_number))


@remembered
def _dice_on_any_board(rules: Rules, move_number: int) -> tuple[Die, ...]:
    return dice_to_throw(board_with([], rules=rules, move_number=move_number))


@lru_cache(maxsize=256)
def _weights(dice: tuple[Die, ...]) -> tuple[dict[Roll, int], int]:
    throws = prod(map(len, dice))
    return {roll: int(chance * throws) for roll, chance in chances_of(dice).items()}, throws
