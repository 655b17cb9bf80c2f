"""The plies that are left below a node, and the rolls of each."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from dicechess.laws.chance import chances
from dicechess.laws.folds import Tree
from dicechess.search.interned import Interned
from dicechess.search.turns import (
    Rolled,
    groups,
    has_no_turn,
)
from dicechess.state.board import Board, board_with, without_clocks
from dicechess.state.move import Moves
from dicechess.support.values import changed
from dicechess.terms.dice import Roll
from dicechess.terms.piece import BLACK
from dicechess.terms.rules import Rules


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
    if layout.rules.redraw:
        return _weights(layout.board(ply.move_number))
    return _weights_on_any_board(layout.rules, ply.move_number)


@lru_cache(maxsize=16)
def _weights_on_any_board(rules: Rules, move_number: int) -> tuple[dict[Roll, int], int]:
    return _weights(board_with([], rules=rules, move_number=move_number))


def _weights(board: Board) -> tuple[dict[Roll, int], int]:
    found = chances(board)
    whole = lcm(*[chance.denominator for chance in found.values()])
    return {roll: each.numerator * whole // each.denominator for roll, each in found.items()}, whole


def ends(rolled: Rolled) -> Iterator[tuple[Moves, Interned]]:
    """Each turn, and the layout that it hands over."""
    if not (any(groups(*rolled)) or has_no_turn(rolled.layout)):
        yield (), rolled.layout.end(None)
    for played, before, lasts in groups(*rolled):
        for last in lasts:
            yield (*played, last), before.end(last)
