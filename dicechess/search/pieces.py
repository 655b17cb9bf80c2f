"""The options of one placed piece. They rest on a few facts, which most moves leave alone."""

import inspect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from dicechess.laws.listing import added_moves, castlings, moves_along
from dicechess.search.options import Option, option_for
from dicechess.search.placed import CODES, Placed
from dicechess.state.facts import DECODED, Facts, facts_of
from dicechess.state.layout import Layout
from dicechess.state.move import Moves
from dicechess.state.reads import MOST_READS, Memory
from dicechess.terms.piece import Piece
from dicechess.terms.rules import Rules
from dicechess.vectors import SQUARES, MovingVector, Position, moving_vectors

MOST_VIEWS = 24  # remembered for each placed piece
Options = tuple[Option, ...]
_plain = inspect.unwrap(moves_along)  # two memories would learn everything twice


def _options_along(
    layout: Layout, piece: Piece, origin: Position, vector: MovingVector | None
) -> Options:
    """With no vector, those of castling and of house rules."""
    if vector:
        moves = _plain(layout, piece, origin, vector)
    else:
        moves = *castlings(layout, origin), *added_moves(layout, piece, origin)
    options = [option_for(facts_of(layout), move) for move in moves]
    return tuple([option for option in options if not option.loses_king])


along_a_ray = Memory(_options_along, most=25_000)


class PieceOptions(NamedTuple):
    """In order, with their moves and their distinct prices at hand."""

    options: Options
    moves: Moves
    prices: tuple[int, ...]


@lru_cache(maxsize=4096)
def _joined(*rays: Options) -> PieceOptions:
    by_move = {option.move: option for ray in rays for option in ray}
    moves = tuple(sorted(by_move))
    options = tuple([by_move[move] for move in moves])
    return PieceOptions(options, moves, tuple({option.price for option in options}))


class PieceMemory:
    """It files the options under a *view*: the values of all facts that the rays have ever read."""

    __slots__ = ("_by_view", "_ever_read", "_view", "rays")

    def __init__(self, rules: Rules, placed: Placed) -> None:
        cell, code = divmod(placed, CODES)
        vectors = (*moving_vectors(DECODED[code], rules), None)
        self.rays = [(DECODED[code], SQUARES[cell], vector) for vector in vectors]
        self._ever_read = {cell}
        self._view: Callable[[Facts], object] = itemgetter(cell)
        self._by_view: dict[object, PieceOptions] = {}

    def recall(self, facts: Facts) -> PieceOptions:
        return self._by_view.get(self._view(facts)) or self._learn(facts)

    def _learn(self, facts: Facts) -> PieceOptions:
        rays, reads = zip(*[along_a_ray.recall(facts, ray) for ray in self.rays], strict=True)
        found, read = _joined(*rays), self._ever_read.union(*reads)
        if len(read) <= MOST_READS:
            if read != self._ever_read or len(self._by_view) == MOST_VIEWS:
                self._ever_read, self._view, self._by_view = read, itemgetter(*read), {}
            self._by_view[self._view(facts)] = found
        return found


@lru_cache(maxsize=4)
def piece_memories(rules: Rules) -> Callable[[Placed], PieceMemory]:
    return cache(partial(PieceMemory, rules))
