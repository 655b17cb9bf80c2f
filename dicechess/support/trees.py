"""What any lazy tree needs: children that are made when they are read, by keys that may be text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import islice
from typing import Any, Self, TypeVar

from dicechess.errors import ParseError
from dicechess.support.lazy import LazyMapping
from dicechess.support.text import quoted
from dicechess.support.values import Drawn, show_repr

T = TypeVar("T")


class Node(Drawn):
    """A base for what has `children`: `node[edge]` is a child."""

    @property
    def children(self) -> Mapping[Any, Self]:
        raise NotImplementedError

    def __getitem__(self, key: object) -> Self:
        return self.children[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.children)

    def __contains__(self, key: object) -> bool:
        return key in self.children

    def __repr__(self) -> str:
        return show_repr(self)

    def _ipython_key_completions_(self) -> list[str]:
        return [str(edge) for edge in islice(self, 1000)]


@singledispatch
def edge_meant(node: object, key: object, edges: Sequence[Any]) -> Any:
    """The one of `edges` that `key` stands for. A kind of node registers how it reads keys."""
    raise NotImplementedError


class Children(LazyMapping[Any, Any]):
    """The edges of a node, each with the child that `follow` makes when it is read.

    The node decides them all, so comparing them unfolds nothing.
    """

    node: Node
    edges: Sequence[Any]
    follow: Callable[[Any], Any]

    def __init__(self, node: Node, edges: Sequence[Any], follow: Callable[[Any], Any]) -> None:
        vars(self).update(node=node, edges=edges, follow=follow)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("the children of a node are immutable")

    def __getitem__(self, key: object) -> Any:
        return self.follow(edge_meant(self.node, key, self.edges))

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        return ((edge, self.follow(edge)) for edge in self.edges)

    def __eq__(self, other: object) -> bool:
        return self.node == other.node if isinstance(other, Children) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.node)

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (self.node, "children")

    def __repr__(self) -> str:
        return f"<children of {self.node!r}>"

    def _ipython_key_completions_(self) -> list[str]:
        return self.node._ipython_key_completions_()


def as_node(node: T) -> T:
    if not hasattr(node, "children"):
        raise ParseError("node", f"{quoted(node)} is not a node of a tree: dc.unfold makes one")
    return node


def as_function(f: T) -> T:
    if not callable(f):
        raise ParseError("f", f"{quoted(f)} is not a function: it comes first, and then the node")
    return f
