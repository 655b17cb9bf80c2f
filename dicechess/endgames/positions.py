"""Every position of two kings and one white piece, and where the rules let each move lead.

A position is three cells: the white king's, the black king's, and the piece's or GONE. Without
pawns or castling the board has eight symmetries, so one image of each position stands for all.
"""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicechess.laws.payment import Price, price
from dicechess.search.choice import allowed_moves
from dicechess.state.board import Board, board_with
from dicechess.state.layout import cell, placed
from dicechess.support.values import changed
from dicechess.terms.dice import ONE_OF_EACH
from dicechess.terms.piece import BLACK, KING, WHITE, Color, Kind, Piece
from dicechess.terms.rules import Rules
from dicechess.vectors import SQUARES

Numbers = NDArray[np.intp]
GONE = 64
SHAPE = (64, 64, 65)
_GRID = np.arange(64).reshape(8, 8)
KING_TAKEN, NO_MOVE = -2, -1  # in place of a position's number


class Mover(NamedTuple):
    price: Price
    successors: Numbers  # a column for each position, with a row for each move


class Positions:
    def __init__(self, rules: Rules, kind: Kind | None) -> None:
        self._pieces = Piece(WHITE, KING), Piece(BLACK, KING), Piece(WHITE, kind or KING)
        self._empty = board_with([], rules=rules, move_number=2)
        white, black, other = cells = np.indices(SHAPE)
        grids = [np.rot90(grid, turns) for grid in (_GRID, _GRID.T) for turns in range(4)]
        images = (np.append(grid, GONE)[cells] for grid in grids)
        first_image = np.min([np.ravel_multi_index(tuple(each), SHAPE) for each in images], axis=0)
        exists = (white != black) & (white != other) & (black != other)
        kept = np.unique(first_image[exists if kind else exists & (other == GONE)])
        self.number_of: Numbers = np.searchsorted(kept, first_image)  # by its three cells
        self.cells: Numbers = np.array(np.unravel_index(kept, SHAPE))

    def __len__(self) -> int:
        return len(self.cells[0])

    def board(self, number: int, side: Color) -> Board:
        standing = zip(self.cells[:, number].tolist(), self._pieces, strict=True)
        squares = {SQUARES[at]: piece for at, piece in standing if at != GONE}
        return changed(self._empty, cells=placed(self._empty, squares), side=side)

    def movers(self, side: Color, on_progress: Callable[[float], object]) -> list[Mover]:
        """The pieces of `side` that ever move. Here a price rests on nothing but the piece."""
        targets = np.full((len(self._pieces), GONE, len(self)), NO_MOVE, np.int8)
        prices: dict[int, Price] = {}
        for number, cells in enumerate(self.cells.T.tolist()):
            board = self.board(number, side)
            for origin, moves in groupby(allowed_moves(board, ONE_OF_EACH), attrgetter("origin")):
                which, own = cells.index(cell(origin)), list(moves)
                targets[which, : len(own), number] = [cell(move.target) for move in own]
                prices[which] = prices.get(which) or price(board, own[0])
            if number % 1000 == 0:
                on_progress(number / len(self))
        return [Mover(each, self._reached(which, targets[which])) for which, each in prices.items()]

    def _reached(self, which: int, targets: NDArray[np.int8]) -> Numbers:
        targets = targets[(targets != NO_MOVE).any(axis=1)]
        white, black, other = self.cells
        reached = [white, black, np.where(targets == other, GONE, other)]
        reached[which] = targets
        takes_king = (targets == white) | (targets == black)
        found = np.where(takes_king, KING_TAKEN, self.number_of[tuple(reached)])
        return np.where(targets == NO_MOVE, NO_MOVE, found)
