"""Every position of two kings and one white piece, and where the rules let each move lead.

A position is three cells: the white king's, the black king's, and the piece's or GONE. The board
has eight symmetries, or two with a pawn, and one image of each position stands for all.
"""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import toolz
from numpy.typing import NDArray

from dicechess.analysis.material import Material, material_of
from dicechess.model.board import Board
from dicechess.model.dice import ONE_OF_EACH
from dicechess.model.layout import cell, placed
from dicechess.model.move import Move
from dicechess.model.piece import BLACK, KING, PAWN, WHITE, Color, Piece
from dicechess.model.rule_set import Rules
from dicechess.notation.boards import board_with
from dicechess.rules.payment import Price, price
from dicechess.search.choice import allowed_moves
from dicechess.support.values import changed
from dicechess.vectors import SQUARES

Numbers = NDArray[np.intp]
GONE = 64
SHAPE = (64, 64, 65)
_GRID = np.arange(64).reshape(8, 8)
# In place of a position's number:
KING_TAKEN = -2
NO_MOVE = -1


class Mover(NamedTuple):
    """The moves of one piece that have the same price, and leave the same material."""

    which: int
    price: Price
    material: Material
    targets: NDArray[np.int8]  # a column for each position, with a row for each move


class Positions:
    def __init__(self, rules: Rules, material: Material) -> None:
        kind, rank = self.material = material
        self._pieces = Piece(WHITE, KING), Piece(BLACK, KING), Piece(WHITE, kind or KING)
        self._empty = board_with([], rules=rules, move_number=2)
        white, black, other = cells = np.indices(SHAPE)
        grids = [np.rot90(grid, turns) for grid in (_GRID, _GRID.T) for turns in range(4)]
        grids = [_GRID, _GRID[::-1]] if rank else grids
        images = (np.append(grid, GONE)[cells] for grid in grids)
        first_image = np.min([np.ravel_multi_index(tuple(each), SHAPE) for each in images], axis=0)
        exists = (white != black) & (white != other) & (black != other)
        homes = [cell(at) for at in SQUARES if kind and rank in (None, at.rank)]
        kept = np.unique(first_image[exists & np.isin(other, [*homes, GONE])])
        self.number_of: Numbers = np.searchsorted(kept, first_image)  # by its three cells
        self.cells: Numbers = np.array(np.unravel_index(kept, SHAPE))

    def __len__(self) -> int:
        return len(self.cells[0])

    def board(self, number: int, side: Color) -> Board:
        standing = zip(self.cells[:, number].tolist(), self._pieces, strict=True)
        squares = {SQUARES[at]: piece for at, piece in standing if at != GONE}
        return changed(self._empty, cells=placed(self._empty, squares), side=side)

    def movers(self, side: Color, on_progress: Callable[[float], object]) -> list[Mover]:
        found: dict[object, Mover] = {}
        for number, cells in enumerate(self.cells.T.tolist()):
            board = self.board(number, side)
            for origin, own in groupby(allowed_moves(board, ONE_OF_EACH), attrgetter("origin")):
                which = cells.index(cell(origin))
                for material, moves in self._by_material(which, list(own)).items():
                    if (key := (which, material)) not in found:
                        targets = np.full((GONE, len(self)), NO_MOVE, np.int8)
                        found[key] = Mover(which, price(board, moves[0]), material, targets)
                    found[key].targets[: len(moves), number] = [cell(move.target) for move in moves]
            if number % 1000 == 0:
                on_progress(number / len(self))
        return list(found.values())

    def _by_material(self, which: int, moves: list[Move]) -> dict[Material, list[Move]]:
        if self._pieces[which].kind is not PAWN:
            return {self.material: moves}
        return toolz.groupby(lambda move: material_of(move.promotion or PAWN, move.target), moves)  # type: ignore[no-any-return]

    def successors(self, mover: Mover, into: "Positions") -> Numbers:
        """Its targets, as numbers of positions."""
        targets = mover.targets[(mover.targets != NO_MOVE).any(axis=1)]
        white, black, other = self.cells
        reached = [white, black, np.where(targets == other, GONE, other)]
        reached[mover.which] = targets
        takes_king = (targets == white) | (targets == black)
        found = np.where(takes_king, KING_TAKEN, into.number_of[tuple(reached)])
        return np.where(targets == NO_MOVE, NO_MOVE, found)
