"""The plies that are left below a node, and the rolls of each."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dicechess.board import Board, board_of, without_clocks
from dicechess.chance import chances, dice_to_throw
from dicechess.dice import Die, Roll, chances_of
from dicechess.move import Moves
from dicechess.piece import BLACK
from dicechess.plumbing.values import changed
from dicechess.rules import Rules
from dicechess.shortcuts.searches.known import Known
from dicechess.shortcuts.searches.turns import Start, groups, has_no_turn
from dicechess.tree import GameTree


class Ply(NamedTuple):
    roll: Roll | None  # if it is fixed
    move_number: int  # as far as it matters


Plies = tuple[Ply, ...]


def plies_below(node: GameTree) -> Plies:
    rolls = (node.rolls or (None,) * (node.depth or 0))[node.ply : node.depth]
    return tuple(Ply(roll, move_number_after(node.board, n)) for n, roll in enumerate(rolls))


def move_number_after(board: Board, plies: int) -> int:
    number = board.move_number + (plies + (board.side is BLACK)) // 2
    return without_clocks(changed(board, move_number=number)).move_number


def rolls_of(known: Known, ply: Ply) -> Mapping[Roll, Fraction]:
    return chances(known.board(ply.move_number)) if ply.roll is None else {ply.roll: Fraction(1)}


def weights_of(known: Known, ply: Ply) -> tuple[dict[Roll, int], int]:
    """How many throws show each roll, and how many there are. Fractions are slow to add."""
    if known.rules.redraw:
        return _weights(dice_to_throw(known.board(ply.move_number)))
    return _weights_on_any_board(known.rules, ply.move_number)


@lru_cache(maxsize=16)
def _weights_on_any_board(rules: Rules, move_number: int) -> tuple[dict[Roll, int], int]:
    return _weights(dice_to_throw(board_of([], rules=rules, move_number=move_number)))


@lru_cache(maxsize=256)
def _weights(dice: tuple[Die, ...]) -> tuple[dict[Roll, int], int]:
    throws = prod(map(len, dice))
    return {roll: int(chance * throws) for roll, chance in chances_of(dice).items()}, throws


def ends(start: Start) -> Iterator[tuple[Moves, Known]]:
    """Each turn, and the layout that it hands over."""
    if not (any(groups(*start)) or has_no_turn(start.known)):
        yield (), start.known.end(None)
    for played, before, lasts in groups(*start):
        for last in lasts:
            yield (*played, last), before.end(last)
