"""The options of one placed piece. They rest on a few facts, which most moves leave alone."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from dicechess.house.answers import marked
from dicechess.house.kinds import ending_rule
from dicechess.laws.effects import changes
from dicechess.laws.listing import castlings, moves_along
from dicechess.search.facts import DECODED, Facts, Spy
from dicechess.search.lifetimes import memory
from dicechess.search.options import Option
from dicechess.search.placed import CODES, Placed
from dicechess.search.reads import MOST_READS, Answer, Memory
from dicechess.state.move import Move, Moves
from dicechess.terms.amendment import amend
from dicechess.terms.piece import Piece
from dicechess.terms.rules import Rules, without_house
from dicechess.vectors import SQUARES, MovingVector, Position, moving_vectors

MOST_VIEWS = 48  # remembered for each placed piece
Options = tuple[Option, ...]
Ray = tuple[Piece, Position, MovingVector | None]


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
        self,
        rules: Rules,
        along: Callable[..., Answer],
        join: Callable[..., PieceOptions],
        placed: Placed,
    ) -> None:
        self._along = along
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
        rays, reads = zip(*map(self._along, repeat(facts), self.rays), strict=True)
        found = self._join(*rays)
        read = self._ever_read.union(*reads)
        if len(read) <= MOST_READS:
            if len(read) > len(self._ever_read) or len(self._by_view) == MOST_VIEWS:
                self._ever_read = read
                self._view = itemgetter(*read)
                self._by_view = {}
            self._by_view[self._view(facts)] = found
        return found


class OptionMemory:
    """The options of one rule set: by move, by ray and by placed piece."""

    def __init__(self, rules: Rules) -> None:
        # What no house rule amends comes from the usual game, whose memory lasts.
        self._usual = memory(OptionMemory, without_house(rules)) if rules.house else None
        self._without_check = replace(without_house(rules), self_check=False)
        self._by_move = Memory(rules, self._option)
        self._by_ray = Memory(rules, self._along)
        self.along: Callable[[Facts, Ray], Answer] = self._by_ray.recall
        if self._usual and not marked(rules, "changes", "ends"):
            self._by_move = self._usual._by_move
            self.along = self._usual_or_own
        self.of_piece = cache(partial(PieceMemory, rules, self.along, lru_cache(4096)(_joined)))

    def of_move(self, facts: Facts, move: Move) -> Option:
        option: Option = self._by_move.recall(facts, (move,)).value
        return option

    def _usual_or_own(self, facts: Facts, ray: Ray) -> Answer:
        return ((ray[2] and self._usual) or self)._by_ray.recall(facts, ray)

    def _option(self, spy: Any, move: Move) -> Option:
        squares = changes(spy, move)
        ended_by = ending_rule(spy, move)
        if self._usual and not ended_by:
            usual: Option = self._usual._by_move.asked_by(spy, move)
            if usual.squares == squares:
                return usual
        return Option(spy, move, squares, ended_by)

    def _along(
        self, spy: Any, piece: Piece, origin: Position, vector: MovingVector | None
    ) -> Options:
        """With no vector, those of castling and of house rules."""
        if not vector:
            unthreatened: Any = Spy(spy.facts, self._without_check)  # `offered` looks for attacks
            unthreatened.read = spy.read
            moves = amend("moves", castlings(unthreatened, origin), spy, piece, origin)
        elif self._usual:
            moves = tuple(
                [each.move for each in self._usual._by_ray.asked_by(spy, piece, origin, vector)]
            )
        else:
            moves = moves_along(spy, piece, origin, vector)
        options = [self._by_move.asked_by(spy, move) for move in moves]
        return tuple([option for option in options if not option.loses_king])
