"""The *facts* of a layout are a tuple of numbers. A *spy* notes which of them a rule reads."""

from collections.abc import Hashable, Iterator
from dataclasses import fields
from itertools import count, product, starmap
from operator import attrgetter
from typing import Any

from pyrsistent import pvector

from dicechess.layout import Layout
from dicechess.piece import Color, Kind, Piece

# A code for each cell, and then one for each other field. Numbers are quick to hash and to collect.
Facts = tuple[int, ...]
FIELDS = [each.name for each in fields(Layout) if each.name != "cells"]
INDEX = {name: index for index, name in enumerate(FIELDS, 64)}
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

    def whole(self) -> Facts:
        """Read them all at once."""
        facts = self.facts.whole() if isinstance(self.facts, Watched) else self.facts
        if len(self.read) < len(facts):
            self.read.update(enumerate(facts))
        return facts


class Cells:
    """It passes for the vector of cells."""

    __eq__ = None  # type: ignore[assignment]

    def __init__(self, watched: Watched) -> None:
        self._facts, self._read = watched.facts, watched.read

    def __getitem__(self, index: int) -> Any:
        if not 0 <= index < 64:
            raise LookupError("only the real vector knows what that means")
        fact = self._read[index] = self._facts[index]
        return DECODED[fact]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(64))


class Spy(Layout):
    """It passes for a layout. Any use that it could not note is an error, never a wrong answer."""

    watched: Watched
    __eq__ = None  # type: ignore[assignment]

    def __init__(self, facts: Facts) -> None:
        watched = Watched(facts)
        vars(self).update(watched=watched, cells=Cells(watched))

    def __getattr__(self, name: str) -> Any:
        raise LookupError(f"a layout has no {name}, though a board may")


def _watched_field(index: int) -> property:
    return property(lambda spy: DECODED[spy.watched[index]])


for _name, _index in INDEX.items():
    setattr(Spy, _name, _watched_field(_index))


def facts_of(layout: Layout) -> Facts:
    """A memory that is asked by another one reads through that one's spy."""
    if type(layout) is Spy:
        return layout.watched  # type: ignore[return-value]
    return tuple(map(CODE.__getitem__, (*layout.cells, *_other_fields(layout))))


def layout_from(facts: Facts) -> Layout:
    values = list(map(DECODED.__getitem__, facts))
    return Layout(pvector(values[:64]), *values[64:])
