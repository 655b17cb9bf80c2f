"""The *facts* of a layout are a tuple of numbers. A *spy* notes which of them a rule reads."""

from collections.abc import Hashable
from dataclasses import fields
from functools import lru_cache
from itertools import count, product, starmap
from operator import attrgetter
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.state.layout import Layout
from dicechess.terms.piece import Color, Kind, Piece
from dicechess.terms.rules import Rules

# A code for each cell, and then one for each other field. Numbers are quick to hash and to collect.
# The rule set is no fact, since each has memories of its own. The last says if it has house rules.
Facts = tuple[int, ...]
FIELDS = [each.name for each in fields(Layout) if each.name not in ("cells", "rules")]
SIDE, RIGHTS, TARGETS, LATE_PAWNS, MOVED, ENDED_BY, HAS_HOUSE = range(64, 65 + len(FIELDS))
_other_fields = attrgetter(*FIELDS)


class Codes(dict[Hashable, int]):
    """Each value gets its code when it is first met."""

    def __missing__(self, value: Hashable) -> int:
        DECODED[code := next(_unused)] = value
        return self.setdefault(value, code)


# An empty cell and the pieces come first, so their codes are small.
DECODED: dict[int, Any] = dict(enumerate([None, *starmap(Piece, product(Color, Kind))]))
CODE = Codes({value: code for code, value in DECODED.items()})
_unused = count(len(CODE))


class Watched:
    """It passes for facts, and notes those that are read, in order."""

    def __init__(self, facts: "Facts | Watched") -> None:
        self.facts = facts
        self.read: dict[int, int] = {}

    def __getitem__(self, index: int) -> int:
        fact = self.read[index] = self.facts[index]
        return fact

    def whole(self, count: int | None) -> Facts:
        """Read the first so many at once, or else all."""
        facts = self.facts.whole(count) if isinstance(self.facts, Watched) else self.facts
        self.read.update(enumerate(facts[:count]))
        return facts


def _field(index: int) -> property:
    return property(lambda spy: DECODED[spy.watched[index]])


class Spy:
    """It passes for a layout. Any use but of one square or field counts as reading everything."""

    __slots__ = ("__weakref__", "rules", "watched")
    __dataclass_fields__ = Layout.__dataclass_fields__
    __eq__ = Layout.__eq__
    __hash__ = Layout.__hash__
    __repr__ = Layout.__repr__
    __reduce__ = Layout.__reduce__
    vars().update({name: _field(index) for index, name in enumerate(FIELDS, 64)})

    def __init__(self, facts: Facts, rules: Rules) -> None:
        self.watched = Watched(facts)
        self.rules = rules

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return Layout

    def in_cell(self, index: int) -> Any:
        return DECODED[self.watched[index]]

    def __getattr__(self, name: str) -> Any:
        if name == "cells":
            return _cells_from(self.watched.whole(64)[:64])
        return getattr(layout_from(self.watched.whole(None), self.rules), name)


def facts_of(layout: Any) -> Facts:
    """A memory that is asked by another one reads through that one's spy."""
    if type(layout) is Spy:
        return layout.watched  # type: ignore[return-value]
    codes = map(CODE.__getitem__, (*layout.cells, *_other_fields(layout)))
    return (*codes, bool(layout.rules.house))


@lru_cache(maxsize=4)
def _cells_from(codes: Facts) -> PVector[Piece | None]:
    return pvector(map(DECODED.__getitem__, codes))


def layout_from(facts: Facts, rules: Rules) -> Layout:
    side, *history = map(DECODED.__getitem__, facts[SIDE:HAS_HOUSE])
    return Layout(_cells_from(facts[:64]), side, rules, *history)
