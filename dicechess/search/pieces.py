"""The options of one placed piece. They rest on a few facts, which most moves leave alone."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from dicechess.laws.listing import castlings, moves_along
from dicechess.search.facts import DECODED, Facts, facts_of
from dicechess.search.lifetimes import memory
from dicechess.search.options import Option
from dicechess.search.placed import CODES, Placed
from dicechess.search.reads import MOST_READS, Memory
from dicechess.state.layout import Layout
from dicechess.state.move import Move, Moves
from dicechess.terms.amendment import amend
from dicechess.terms.piece import Piece
from dicechess.terms.rules import Rules, without_house
from dicechess.vectors import SQUARES, MovingVector, Position, moving_vectors

MOST_VIEWS = 24  # remembered for each placed piece
Options = tuple[Option, ...]


class PieceOptions(NamedTuple):
    """In order, with their moves and their distinct prices at hand."""

    options: Options
    moves: Moves
    prices: tuple[int, ...]


def _joined(*rays: Options) -> PieceOptions:
    by_move = {option.move: option for ray in rays for option in ray}
    moves = tuple(sorted(by_move))
    options = tuple([by_move[move] for move in moves])
    return PieceOptions(options, moves, tuple({option.price for option in options}))


class PieceMemory:
    """It files the options under a *view*: the values of all facts that the rays have ever read."""

    __slots__ = ("_along", "_by_view", "_ever_read", "_join", "_view", "rays")

    def __init__(
        self, rules: Rules, by_ray: Memory, join: Callable[..., PieceOptions], placed: Placed
    ) -> None:
        self._along = by_ray.recall
        self._join = join
        cell, code = divmod(placed, CODES)
        vectors = (*moving_vectors(DECODED[code], rules), None)
        self.rays = [(DECODED[code], SQUARES[cell], vector) for vector in vectors]
        self._ever_read = {cell}
        self._view: Callable[[Facts], object] = itemgetter(cell)
        self._by_view: dict[object, PieceOptions] = {}

    def recall(self, facts: Facts) -> PieceOptions:
        return self._by_view.get(self._view(facts)) or self._learn(facts)

    def _learn(self, facts: Facts) -> PieceOptions:
        rays, reads = zip(*[self._along(facts, ray) for ray in self.rays], strict=True)
        found = self._join(*rays)
        read = self._ever_read.union(*reads)
        if len(read) <= MOST_READS:
            if read != self._ever_read or len(self._by_view) == MOST_VIEWS:
                self._ever_read = read
                self._view = itemgetter(*read)
                self._by_view = {}
            self._by_view[self._view(facts)] = found
        return found


class OptionMemory:
    """The options of one rule set: by move, by ray and by placed piece."""

    def __init__(self, rules: Rules) -> None:
        self._by_move = Memory(rules, Option, most=15_000)
        self._by_ray = Memory(rules, self._along, most=25_000)
        self._usual = memory(OptionMemory, without_house(rules)) if rules.house else None
        self.along = self._by_ray.recall
        joined = lru_cache(maxsize=4096)(_joined)
        self.of_piece = cache(partial(PieceMemory, rules, self._by_ray, joined))

    def of_move(self, facts: Facts, move: Move) -> Option:
        option: Option = self._by_move.recall(facts, (move,)).value
        return option

    def _along(
        self, layout: Layout, piece: Piece, origin: Position, vector: MovingVector | None
    ) -> Options:
        """With no vector, those of castling and of house rules."""
        facts = facts_of(layout)
        if not vector:
            moves = amend("moves", castlings(layout, origin), layout, piece, origin)
        elif self._usual:  # no house rule changes a ray, and that memory lasts
            moves = tuple(
                [each.move for each in self._usual.along(facts, (piece, origin, vector)).value]
            )
        else:
            moves = moves_along(layout, piece, origin, vector)
        options = [self.of_move(facts, move) for move in moves]
        return tuple([option for option in options if not option.loses_king])
