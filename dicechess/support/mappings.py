"""Bases for collections: mappings that can be hashed, and an `in` that takes text."""

from collections.abc import Container, ItemsView, Iterator, Mapping, ValuesView
from typing import TYPE_CHECKING, Any, TypeVar

K = TypeVar("K")
T = TypeVar("T")


if TYPE_CHECKING:
    _OfAnything = Container[object]
else:
    _OfAnything = object


class TakesText(_OfAnything):
    """As a first base, it tells a type checker that `in` takes text too. It does nothing."""

    __slots__ = ()


class FrozenMapping(TakesText, Mapping[K, T]):
    """It keeps its order, and prints as a dict."""

    _items: dict[K, T]

    def __init__(self, items: Mapping[K, T] | None = None) -> None:
        vars(self)["_items"] = dict(items or {})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("this mapping is immutable")

    def __getitem__(self, key: K) -> T:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, T]:
        return self._items.items()

    def values(self) -> ValuesView[T]:
        return self._items.values()

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class FrozenDict(dict[K, T]):
    """An immutable mapping for pandas and JSON, which take no other kind than a dict."""

    def _refuse(self, *given: object, **named: object) -> Any:
        raise TypeError("this mapping is immutable")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self),)
