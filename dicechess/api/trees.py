"""Trees as an explorer derives them: mapped and pruned, both lazily."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar, cast

from dicechess.errors import ParseError
from dicechess.pictures.nodes import draw_node
from dicechess.support.lazy import Node
from dicechess.support.tidy import quoted
from dicechess.support.values import changed, whole
from dicechess.tree import Edge, GameTree

T = TypeVar("T")
Tree = TypeVar("Tree", bound="GameTree | Mapped[Any]")


@dataclass(frozen=True, repr=False)
class Mapped(Node[Edge], Generic[T]):
    """A node with a `value`. All else about it is as in its `source`."""

    f: Callable[[Any], T]
    source: "GameTree | Mapped[object]"
    cut: int | None = None  # the ply at which it is pruned; `f` still sees what lies below

    @cached_property
    def value(self) -> T:
        return self.f(self.source)

    @property
    def kind(self) -> str:
        return "leaf" if self.ply == self.cut else self.source.kind

    @property
    def depth(self) -> int | None:
        return self.source.depth if self.cut is None else self.cut

    def __getattr__(self, name: str) -> Any:
        if name in ("board", "ply", "path", "rolls", "by", "probability"):
            return getattr(self.source, name)
        return object.__getattribute__(self, name)

    def _edges(self) -> Sequence[Edge]:
        return () if self.ply == self.cut else self.source._edges()

    def _follow(self, edge: Edge) -> Self:
        return replace(self, source=self.source._follow(edge))

    def _edge_meant(self, key: object, edges: Iterable[Edge]) -> Edge:
        return self.source._edge_meant(key, edges)

    def _repr_svg_(self) -> str:
        return str(draw_node(self))

    def __repr__(self) -> str:
        shown = self.source if self.cut is None else prune(self.source, depth=self.cut - self.ply)
        return f"<{self.value!r:.60} on {repr(shown)[1:]}"


def _as_node(node: Tree) -> Tree:
    if not isinstance(node, GameTree | Mapped):
        raise ParseError("node", f"{quoted(node)} is not a node of a tree: dc.unfold makes one")
    return node


def map_tree(f: Callable[[Tree], T], node: Tree) -> Mapped[T]:
    """The same shape, with `f(node)` as each node's `value`, computed when it is read.

    >>> map_tree(lambda node: len(node.children), dc.unfold(dc.START))["NNN"].value
    4
    """
    if not callable(f):
        raise ParseError("f", f"{quoted(f)} is not a function: it comes first, and then the node")
    return Mapped(f, _as_node(node))


def prune(node: Tree, depth: int) -> Tree:
    """The same tree, ending `depth` plies below `node`.

    >>> prune(dc.unfold(dc.START), depth=1)["QQQ"]["pass"].kind
    'leaf'
    """
    end = _as_node(node).ply + whole(depth, "depth", 0)
    end = end if node.depth is None else min(end, node.depth)
    pruned = replace(node, cut=end) if isinstance(node, Mapped) else changed(node, depth=end)
    return cast(Tree, pruned)
