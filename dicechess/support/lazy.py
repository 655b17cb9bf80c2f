"""Sequences and mappings whose parts are computed when they are read."""

import sys
from collections.abc import (
    Callable,
    Collection,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    ValuesView,
)
from functools import partial, wraps
from itertools import islice
from types import MappingProxyType
from typing import Any, TypeVar, cast, overload

from dicechess.errors import LimitError
from dicechess.support.values import whole

T = TypeVar("T")
K = TypeVar("K")
F = TypeVar("F", bound=Callable[..., Any])
DEEP_FRAMES = 4000
NOTHING: Mapping[Any, Any] = MappingProxyType({})
MOST_COUNTED = 400
_limits: list[int] = []  # Python's limit, as each call that is under way found it


def with_room_on_the_stack(function: F) -> F:
    """Raise Python's recursion limit during each call.

    Fifty plies are 200 levels, and Python's usual limit leaves each only four frames.
    """

    @wraps(function)
    def roomy(*given: Any, **named: Any) -> Any:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_limits[0], DEEP_FRAMES))
        try:
            return function(*given, **named)
        except RecursionError as error:
            why = "the fold went too deep: give the tree a depth, or prune it"
            raise LimitError("depth", why) from error.with_traceback(None)
        finally:
            found = _limits.pop()
            if not _limits:
                sys.setrecursionlimit(found)

    return cast(F, roomy)


def first_few(items: Iterable[object], most: int) -> str:
    """The first few items and how many more, for a repr. It never counts a million."""
    seen = list(islice(items, MOST_COUNTED))
    rest = "many" if len(seen) == MOST_COUNTED else len(seen[most:])
    more = f" and {rest} more" if rest else ""
    return f": {' '.join(map(str, seen[:most]))}{more}" if seen else ""


class LazySequence(Sequence[T]):
    """It keeps no items: each use iterates afresh, and no further than it must."""

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            if min(index.start or 0, index.stop or 0, index.step or 1) >= 0:
                return tuple(islice(self, index.start, index.stop, index.step))
            return tuple(iter(self))[index]
        place = whole(index, "index") + (len(self) if index < 0 else 0)
        if place < 0 or not (found := self[place : place + 1]):
            raise IndexError("there are not that many")
        return found[0]

    def __reversed__(self) -> Iterator[T]:
        return reversed(tuple(iter(self)))


class _Items(ItemsView[K, T]):
    def __iter__(self) -> Iterator[tuple[K, T]]:
        return self._mapping.pairs()  # type: ignore[attr-defined,no-any-return]


class _Values(ValuesView[T]):
    def __iter__(self) -> Iterator[T]:
        return (value for _, value in self._mapping.pairs())  # type: ignore[attr-defined]


class LazyMapping(Mapping[K, T]):
    """Going through all of it uses `pairs`, so its own keys need not be read and checked again."""

    edges: Collection[K]

    def pairs(self) -> Iterator[tuple[K, T]]:
        raise NotImplementedError

    def __iter__(self) -> Iterator[K]:
        return iter(self.edges)

    def __len__(self) -> int:
        return len(self.edges)

    def items(self) -> ItemsView[K, T]:
        return _Items(self)

    def values(self) -> ValuesView[T]:
        return _Values(self)


class MappedOnce(LazyMapping[K, T]):
    def __init__(self, f: Callable[[Any], T], source: Mapping[K, Any]) -> None:
        self.edges = self._source = source
        self._f = f
        self._known: dict[K, T] = {}

    def __getitem__(self, key: K) -> T:
        if key not in self._known:
            self._known[key] = self._f(self._source[key])
        return self._known[key]

    def pairs(self) -> Iterator[tuple[K, T]]:
        for key, value in self._source.items():
            if key not in self._known:
                self._known[key] = self._f(value)
            yield key, self._known[key]

    def __contains__(self, key: object) -> bool:
        return key in self._source


def lazy_results(f: Callable[[Any], T], source: Mapping[K, Any]) -> Mapping[K, T]:
    """`f` of each value of a mapping, computed when it is first read. Most have no values."""
    return NOTHING if getattr(source, "edges", None) == () else MappedOnce(f, source)


class Lazily(LazySequence[T]):
    """The items of `iterate(subject)`, of which there are `count(subject)`."""

    def __init__(
        self, iterate: Callable[[K], Iterator[T]], count: Callable[[K], int], subject: K
    ) -> None:
        self._iterate = partial(iterate, subject)
        self._count = partial(count, subject)

    def __iter__(self) -> Iterator[T]:
        return self._iterate()

    def __len__(self) -> int:
        return self._count()
