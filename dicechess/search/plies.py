"""The plies that are left below a node, and the rolls of each."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicechess.evaluation.leaves import Tree, rolls_left, without_clocks
from dicechess.laws.chance import chances
from dicechess.search.interned import Interned
from dicechess.state.board import Board
from dicechess.support.values import changed
from dicechess.terms.dice import Roll
from dicechess.terms.piece import BLACK


class Ply(NamedTuple):
    roll: Roll | None  # if it is fixed
    move_number: int  # as far as it matters


Plies = tuple[Ply, ...]


def plies_below(node: Tree) -> Plies:
    numbered = enumerate(rolls_left(node))
    return tuple(Ply(roll, move_number_after(node.board, n)) for n, roll in numbered)


def move_number_after(board: Board, plies: int) -> int:
    number = board.move_number + (plies + 1 if board.side is BLACK else plies) // 2
    return without_clocks(changed(board, move_number=number)).move_number


def rolls_of(layout: Interned, ply: Ply) -> Mapping[Roll, Fraction]:
    if ply.roll is not None:
        return {ply.roll: Fraction(1)}
    return chances(layout.board(move_number=ply.move_number))
