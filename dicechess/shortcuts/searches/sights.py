"""What one piece can do. Most moves are made out of its sight, and then that has not changed."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from dicechess.layout import Layout
from dicechess.moves import castlings, moves_along
from dicechess.piece import Piece
from dicechess.rules import Rules
from dicechess.shortcuts.memories.facts import DECODED, Facts, facts_of
from dicechess.shortcuts.memories.reads import MOST_READS, Memory
from dicechess.shortcuts.searches.options import Man, Option, option_for
from dicechess.vectors import SQUARES, MovingVector, Position, moving_vectors

MOST_VIEWS = 24  # remembered for each man
Options = tuple[Option, ...]


def _options_along(
    layout: Layout, piece: Piece, origin: Position, vector: MovingVector | None
) -> Options:
    """With no vector, those of castling."""
    moves = moves_along(layout, piece, origin, vector) if vector else castlings(layout, origin)
    return tuple([option_for(facts_of(layout), move) for move in moves])


along = Memory(_options_along, most=25_000)


class Offer:
    """Some options, in order, with their moves and prices at hand."""

    __slots__ = ("moves", "options", "prices")

    def __init__(self, options: Iterable[Option]) -> None:
        self.options = tuple(options)
        self.moves = tuple([option.move for option in self.options])
        self.prices = tuple({option.price for option in self.options})


@lru_cache(maxsize=4096)
def _joined(*rays: Options) -> Offer:
    by_text = {option.text: option for ray in rays for option in ray}
    return Offer([by_text[text] for text in sorted(by_text)])


class Sight:
    """One man's options, filed under a view of all the facts that its rays have ever read."""

    __slots__ = ("_by_view", "_seen", "_view", "rays")

    def __init__(self, rules: Rules, man: Man) -> None:
        piece, index = DECODED[man // 64], man % 64
        vectors = (*moving_vectors(piece, rules), None)
        self.rays = [(piece, SQUARES[index], vector) for vector in vectors]
        self._seen = {index}
        self._view: Callable[[Facts], Any] = itemgetter(index)
        self._by_view: dict[Any, Offer] = {}

    def offer(self, facts: Facts) -> Offer:
        return self._by_view.get(self._view(facts)) or self._learn(facts)

    def _learn(self, facts: Facts) -> Offer:
        rays, reads = zip(*[along.recall(facts, ray) for ray in self.rays], strict=True)
        offer, seen = _joined(*rays), self._seen.union(*reads)
        if len(seen) <= MOST_READS:
            if len(seen) > len(self._seen) or len(self._by_view) == MOST_VIEWS:
                self._seen, self._view, self._by_view = seen, itemgetter(*seen), {}
            self._by_view[self._view(facts)] = offer
        return offer


class Sights(dict[Man, Sight]):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, man: Man) -> Sight:
        return self.setdefault(man, Sight(self._rules, man))


sights_under = lru_cache(maxsize=4)(Sights)
