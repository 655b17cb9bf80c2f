"""The *facts* of a layout are a tuple of numbers. A *spy* notes which of them a rule reads."""

from collections.abc import Hashable
from dataclasses import fields
from functools import lru_cache
from itertools import count, product, starmap
from operator import attrgetter, itemgetter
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
ALL_CELLS = dict.fromkeys(range(64))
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


def _field(index: int) -> property:
    return property(lambda spy: spy.in_cell(index))


class Spy:
    """It passes for a layout. Any use but of one square or field counts as reading everything."""

    __slots__ = ("__weakref__", "facts", "read", "rules")
    __dataclass_fields__ = Layout.__dataclass_fields__
    __eq__ = Layout.__eq__
    __hash__ = Layout.__hash__
    __repr__ = Layout.__repr__
    __reduce__ = Layout.__reduce__
    vars().update({name: _field(index) for index, name in enumerate(FIELDS, 64)})

    def __init__(self, facts: Facts, rules: Rules) -> None:
        self.facts = facts
        self.rules = rules
        self.read: dict[int, None] = {}  # the indexes of those facts, in order

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return Layout

    def in_cell(self, index: int) -> Any:
        self.read[index] = None
        return DECODED[self.facts[index]]

    @property
    def cells(self) -> PVector[Piece | None]:
        self.read.update(ALL_CELLS)
        return _cells_from(self.facts[:64])

    def __getattr__(self, name: str) -> Any:
        self.read.update(dict.fromkeys(range(HAS_HOUSE)))
        return getattr(layout_from(self.facts, self.rules), name)


_last: tuple[object, Facts] = None, ()  # the same cells are mostly asked about again


def facts_of(layout: Layout) -> Facts:
    global _last
    cells, codes = _last
    if cells is not layout.cells:
        codes = tuple(map(CODE.__getitem__, layout.cells))
        _last = layout.cells, codes
    return (*codes, *map(CODE.__getitem__, _other_fields(layout)), bool(layout.rules.house))


@lru_cache(maxsize=4)
def _cells_from(codes: Facts) -> PVector[Piece | None]:
    return pvector(itemgetter(*codes)(DECODED))


def layout_from(facts: Facts, rules: Rules) -> Layout:
    global _last
    cells = _cells_from(facts[:64])
    _last = cells, facts[:64]
    side, *history = map(DECODED.__getitem__, facts[SIDE:HAS_HOUSE])
    return Layout(cells, side, rules, *history)
