"""How a person reaches into a tree: by keys that may be text, and in a notebook."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Self, TypeVar

from dicechess.errors import IllegalEdge, IllegalMove, NoSuchEdge, ParseError
from dicechess.pictures.nodes import draw_node
from dicechess.search import choice
from dicechess.state.move import Move, Turn
from dicechess.support.lazy import LazyMapping
from dicechess.support.tidy import quoted
from dicechess.terms.dice import Roll
from dicechess.text.arguments import as_dice, as_turn
from dicechess.turns import play, step

Edge = Roll | Move | Turn
N = TypeVar("N")


class Browsable:
    """For a node that has `children`: `node[edge]` is a child."""

    @property
    def children(self) -> Mapping[Any, Self]:
        raise NotImplementedError

    def __getitem__(self, key: object) -> Self:
        return self.children[key]

    def __iter__(self) -> Iterator[Edge]:
        return iter(self.children)

    def __contains__(self, key: object) -> bool:
        return key in self.children

    def _ipython_key_completions_(self) -> list[str]:
        return [str(edge) for edge in islice(self, 1000)]

    def _repr_svg_(self) -> str:
        return str(draw_node(self))


class OfANode(LazyMapping[Edge, Any]):
    """For the children of a `node`, which decides them all. So comparing them unfolds nothing."""

    node: Browsable

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("the children of a node are immutable")

    def __eq__(self, other: object) -> bool:
        return self.node == other.node if isinstance(other, OfANode) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.node)

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (self.node, "children")

    def __repr__(self) -> str:
        return f"<children of {self.node!r}>"

    def _ipython_key_completions_(self) -> list[str]:
        return self.node._ipython_key_completions_()


def as_node(node: N) -> N:
    if not isinstance(node, Browsable):
        raise ParseError("node", f"{quoted(node)} is not a node of a tree: dc.unfold makes one")
    return node


def as_function(f: N) -> N:
    if not callable(f):
        raise ParseError("f", f"{quoted(f)} is not a function: it comes first, and then the node")
    return f


def edge_meant(node: Any, key: object, edges: Sequence[Edge]) -> Edge:
    """The one of `edges` that `key` stands for. A missing one says why."""
    if isinstance(key, Edge) and isinstance(edges, tuple) and key in edges:
        own: Edge = edges[edges.index(key)]  # no dice and a pass are equal tuples
        return own
    try:
        edge = _read(node, key) if edges else None
    except IllegalMove as error:
        raise IllegalEdge(error.rule, error.sentence) from None
    except ParseError as error:
        raise NoSuchEdge(f"this {node.kind} has no edge {quoted(key)}: {error}") from None
    if edge is None or (isinstance(edges, tuple) and edge not in edges):
        raise NoSuchEdge(f"this node has no edge {quoted(key)}: see {node!r}")
    return edge


def _read(node: Any, key: object) -> Edge:
    if node.kind == "chance":
        return as_dice(node.board.rules, key)
    turn = as_turn(node.board, key)
    if node.by != "move":
        if not choice.is_legal(node.board, turn):
            play(node.board, turn)  # which says why
        return turn
    if len(turn) > 1:
        raise ParseError("edge", "it is one micro-move, so index once for each")
    step(node.board, turn)
    return turn[0] if turn else turn
