"""Bases for collections: immutable ones that can be hashed, and whose `in` takes text."""

from collections.abc import Container, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from dicechess.support.text import bounded_list
from dicechess.support.values import converted, read_or_none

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


class TupleOf(TakesText, tuple[T, ...]):
    """A tuple of one kind of `item`. Each may be given as text, also after `in`."""

    __slots__ = ()
    item: ClassVar[type]

    def __new__(cls, items: Iterable[object] = ()) -> Self:
        given = bounded_list(items, cls.__name__.lower())
        return tuple.__new__(cls, [converted(cls.item, each) for each in given])

    def __contains__(self, item: object) -> bool:
        return tuple.__contains__(self, _meant(self.item, item))


class SetOf(TakesText, frozenset[T]):
    """A sorted set of one kind of `item`. `in` takes text too."""

    __slots__ = ()
    item: ClassVar[type]

    def __iter__(self) -> Iterator[T]:
        return iter(sorted(frozenset.__iter__(self)))  # type: ignore[type-var]

    def __contains__(self, item: object) -> bool:
        return frozenset.__contains__(self, _meant(self.item, item))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "frozenset()"


def _meant(kind: type, item: object) -> object:
    return item if type(item) is kind else read_or_none(partial(converted, kind), item)
