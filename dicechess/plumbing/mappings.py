"""Bases for collections: mappings that can be hashed, and an `in` that takes text."""

from collections.abc import Container, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

K = TypeVar("K")
T = TypeVar("T")


if TYPE_CHECKING:
    _OfAnything = Container[object]
else:
    _OfAnything = object


class TakesText(_OfAnything):
    """As a first base, it tells a type checker that `in` takes text too. It does nothing."""

    __slots__ = ()


class HashableMapping(TakesText, Mapping[K, T]):
    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))


class FrozenMapping(HashableMapping[K, T]):
    """It keeps its order, and prints as a dict."""

    def __init__(self, items: Mapping[K, T] | None = None) -> None:
        self._items = dict(items or {})

    def __getitem__(self, key: K) -> T:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __repr__(self) -> str:
        return repr(self._items)

    def __setstate__(self, state: dict[str, dict[K, T]]) -> None:
        (self._items,) = state.values()  # an earlier release stored them under another name
