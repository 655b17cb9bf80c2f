"""Sequences and trees whose parts are computed when they are read."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from dicechess.support.values import whole

T = TypeVar("T")
E = TypeVar("E")
SHALLOW = 20  # levels of a fold that any stack has room for
DEEP_FRAMES = 4000
MOST_COUNTED = 400
_limits: list[int] = []  # Python's limit as each deep fold found it


@contextmanager
def _room_on_the_stack() -> Iterator[None]:
    """Fifty plies are 200 levels, and Python's usual limit leaves each only four frames."""
    _limits.append(sys.getrecursionlimit())
    sys.setrecursionlimit(max(*_limits, DEEP_FRAMES))
    try:
        yield
    finally:
        found = _limits.pop()
        if not _limits:
            sys.setrecursionlimit(found)


def first_few(items: Iterable[object], most: int) -> str:
    """For the end of a repr, which should not count a million turns."""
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


class Node(Generic[E]):
    """A node says what its edges are, and where each leads. It keeps no children."""

    def _edges(self) -> Sequence[E]:
        """A tuple; or a view, where they are too many to keep."""
        raise NotImplementedError

    def _follow(self, edge: E) -> "Node[E]":
        raise NotImplementedError

    def _edge_meant(self, key: object, edges: Iterable[E]) -> E:
        """The one of `edges` that `key` stands for."""
        raise NotImplementedError

    @property
    def children(self) -> Mapping[Any, Self]:
        return Children(self)

    def __getitem__(self, key: object) -> Self:
        return self.children[key]

    def __iter__(self) -> Iterator[E]:
        return iter(self.children)

    def __contains__(self, key: object) -> bool:
        return key in self.children

    def _ipython_key_completions_(self) -> list[str]:
        return [str(edge) for edge in islice(self, 1000)]


@dataclass(frozen=True, repr=False)
class Children(Mapping[object, Any]):
    """The child along each edge. The node decides them all, so comparing unfolds nothing."""

    node: Node[Any]
    _last_listed: ClassVar[object] = object()

    @cached_property
    def _edges(self) -> Sequence[object]:
        return self.node._edges()

    def __getitem__(self, key: object) -> Any:
        """An edge that has just been listed need not be read and checked again."""
        is_an_edge = key is self._last_listed
        return self.node._follow(key if is_an_edge else self.node._edge_meant(key, self._edges))

    def __iter__(self) -> Iterator[object]:
        for edge in self._edges:
            vars(self)["_last_listed"] = edge
            yield edge

    def __reduce__(self) -> tuple[object, ...]:
        return Children, (self.node,)

    def __len__(self) -> int:
        return len(self._edges)

    def __eq__(self, other: object) -> bool:
        return self.node == other.node if isinstance(other, Children) else super().__eq__(other)

    def __repr__(self) -> str:
        return f"<children of {self.node!r}>"

    def _ipython_key_completions_(self) -> list[str]:
        return self.node._ipython_key_completions_()


N = TypeVar("N", bound=Node[Any])


class Results(Mapping[Any, T]):
    """The fold of each child, computed when first read. It calls `f` itself to spare the stack."""

    def __init__(self, f: Callable[[N, Mapping[Any, T]], T], node: N, level: int = 0) -> None:
        self._f, self._level = f, level
        self._children, self._known = node.children, dict[object, T]()

    def __getitem__(self, key: object) -> T:
        if key not in self._known:
            child = self._children[key]
            results = Results(self._f, child, self._level + 1)
            with _room_on_the_stack() if self._level == SHALLOW else nullcontext():
                self._known[key] = self._f(child, results)
        return self._known[key]

    def __iter__(self) -> Iterator[object]:
        return iter(self._children)

    def __len__(self) -> int:
        return len(self._children)

    def __contains__(self, key: object) -> bool:
        return key in self._children
