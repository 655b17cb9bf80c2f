"""Sequences and trees whose parts are computed when they are read."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from itertools import islice
from typing import Any, Self, TypeVar, cast

from dicechess.plumbing.values import whole

T = TypeVar("T")
SHALLOW = 20  # levels of a fold that any stack has room for
DEEP_FRAMES = 4000
MOST_COUNTED = 400
_AS_IT_IS = nullcontext()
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

    def __getitem__(self, index: int | slice) -> Any:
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


class Node:
    """A node says what its edges are, and where each leads. It keeps no children."""

    def _edges(self) -> Any:
        """A tuple; or a view, where they are too many to keep."""
        raise NotImplementedError

    def _follow(self, edge: Any) -> Any:
        raise NotImplementedError

    def _edge_meant(self, key: object, edges: Any) -> Any:
        """The edge that `key` stands for, when it is none of them itself."""
        raise NotImplementedError

    @property
    def children(self) -> Mapping[Any, Self]:
        return Children(self)

    def __getitem__(self, key: object) -> Self:
        return self.children[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.children)

    def __contains__(self, key: object) -> bool:
        return key in self.children

    def _ipython_key_completions_(self) -> list[str]:
        return [str(edge) for edge in islice(self, 1000)]


class Children(Mapping[Any, Any]):
    """The child along each edge. The node decides them all, so comparing unfolds nothing."""

    node: Node

    def __init__(self, node: Node) -> None:
        vars(self).update(node=node)

    @cached_property
    def _edges(self) -> Any:
        edges = self.node._edges()
        return {edge: edge for edge in edges} if isinstance(edges, tuple) else edges

    def __getitem__(self, key: object) -> Any:
        try:
            edge = self._edges.get(key)
        except (AttributeError, TypeError):  # the edges are a view, or the key has no hash
            edge = None
        return self.node._follow(self.node._edge_meant(key, self._edges) if edge is None else edge)

    def __iter__(self) -> Iterator[Any]:
        return iter(cast(Iterable[Any], self._edges))

    def __len__(self) -> int:
        return len(self._edges)

    def __eq__(self, other: object) -> bool:
        return self.node == other.node if isinstance(other, Children) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.node)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a tree is immutable")

    def __repr__(self) -> str:
        return f"<children of {self.node!r}>"

    def _ipython_key_completions_(self) -> list[str]:
        return self.node._ipython_key_completions_()


class Results(Mapping[Any, T]):
    """The fold of each child, computed when first read. It calls `f` itself to spare the stack."""

    def __init__(self, f: Callable[[Any, Mapping[Any, T]], T], node: Any, level: int = 0) -> None:
        self._f, self._level = f, level
        self._children: Mapping[Any, Any] = node.children
        self._known: dict[Any, T] = {}

    def __getitem__(self, key: Any) -> T:
        if key not in self._known:
            child = self._children[key]
            results = Results(self._f, child, self._level + 1)
            with _room_on_the_stack() if self._level == SHALLOW else _AS_IT_IS:
                self._known[key] = self._f(child, results)
        return self._known[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._children)

    def __len__(self) -> int:
        return len(self._children)

    def __contains__(self, key: object) -> bool:
        return key in self._children
