"""The game tree, unfolded lazily. A ply is one roll with all its micro-moves."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, Self, TypeVar

from dicechess import dice
from dicechess.board import Board, awaits_roll, bare, with_dice
from dicechess.dice import NO_DICE, Roll
from dicechess.effects import end_turn, move_pieces
from dicechess.ending import has_no_turn
from dicechess.maximum import turn_groups
from dicechess.move import PASS, Move, Turn
from dicechess.turns import advance, legal_moves, legal_turns, must_pass

__all__ = ["fold", "perft", "unfold"]

Edge = Roll | Move | Turn  # the only Turn that is an edge is PASS
Node = TypeVar("Node", bound="Tree")
T = TypeVar("T")


@dataclass(frozen=True)
class Tree:
    """A node, which stands for everything below it. It keeps none of its children."""

    board: Board
    depth: int | None = None  # the ply at which the tree ends
    rolls: tuple[Roll, ...] | None = None  # the one roll of each ply, if they are fixed
    ply: int = 0  # how many are complete above this node

    @property
    def kind(self) -> Literal["chance", "choice", "leaf"]:
        if self.ply == self.depth or has_no_turn(self.board):
            return "leaf"
        return "chance" if awaits_roll(self.board) else "choice"

    @property
    def children(self) -> Mapping[Edge, Self]:
        return Children(self)

    def _edges(self) -> tuple[Edge, ...]:
        if self.kind == "chance":
            return (self.rolls[self.ply],) if self.rolls else dice.rolls(self.board.rules)
        return () if self.kind == "leaf" else legal_moves(self.board) or (PASS,)

    def _edge(self, key: object, edges: Mapping[object, Edge]) -> Edge:
        return edges[key]

    def _follow(self, edge: Edge) -> Self:
        if isinstance(edge, Roll):
            return replace(self, board=with_dice(self.board, edge))
        after = advance(self.board, edge) if isinstance(edge, Move) else end_turn(self.board)
        return replace(self, board=after, ply=self.ply + (1 if after.spare is None else 0))


@dataclass(frozen=True, eq=False, repr=False)
class Branches(Mapping[Edge, T]):
    """A lazy mapping whose keys are the edges of a node."""

    node: Tree

    @cached_property
    def _edges(self) -> Mapping[object, Edge]:
        return {edge: edge for edge in self.node._edges()}

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._edges.values())

    def __len__(self) -> int:
        return len(self._edges)

    def __contains__(self, key: object) -> bool:
        with suppress(KeyError):
            return self.node._edge(key, self._edges) is not None
        return False


class Children(Branches[Any]):
    def __getitem__(self, key: object) -> Any:
        return self.node._follow(self.node._edge(key, self._edges))


@dataclass(frozen=True, eq=False, repr=False)
class Results(Branches[T]):
    """The fold of each child, computed when first read. It calls `f` itself to spare the stack."""

    f: Callable[[Any, Mapping[Edge, T]], T]
    _known: dict[Edge, T] = field(default_factory=dict)

    def __getitem__(self, key: object) -> T:
        edge = self.node._edge(key, self._edges)
        if edge not in self._known:
            child = self.node._follow(edge)
            self._known[edge] = self.f(child, Results(child, self.f))
        return self._known[edge]


def unfold(
    board: Board, *, depth: int | None = None, rolls: tuple[Roll, ...] | None = None
) -> Tree:
    """The tree below `board`: `depth` plies deep, one ply for each of `rolls`, or without end.

    >>> tree = unfold(dc.START, depth=50)
    >>> tree.kind, len(tree.children), tree.children[dc.parse_dice("PBQ")].kind
    ('chance', 56, 'choice')
    """
    if rolls is None:
        return Tree(board, depth)
    return Tree(with_dice(board, NO_DICE), len(rolls), rolls)


def fold(f: Callable[[Node, Mapping[Edge, T]], T], node: Node) -> T:
    """`f(node, results)`, where `results` maps each edge to its child's fold, computed when read.

    >>> fold(lambda node, results: sum(results.values()) or 1, dc.unfold(dc.START, rolls=["NNN"]))
    174
    """
    return f(node, Results(node, f))


def perft(board: Board, *, depth: int | None = None, rolls: tuple[Roll, ...] | None = None) -> int:
    """The number of lines of exactly that many plies.

    >>> perft(dc.START, depth=1)
    11245
    """
    return count_lines(unfold(board, depth=depth, rolls=rolls))


def count_lines(node: Tree) -> int:
    """The leaves at full depth below `node`, counted a whole turn at a time."""
    if node.ply == node.depth:
        return 1
    if awaits_roll(node.board):
        return sum(map(count_lines, node.children.values()))
    if node.ply + 1 == node.depth:
        return len(legal_turns(node.board))
    return sum(map(_shared_count, next_ply(node)))


_shared_count = lru_cache(maxsize=4096)(count_lines)


def next_ply(node: Tree) -> Iterator[Tree]:
    """The node after each turn of a choice. The clocks are left out, so that more are equal."""
    groups = turn_groups(node.board)
    turns = (move_pieces(before, last) for _, before, lasts in groups for last in lasts)
    for after in [node.board] if must_pass(node.board) else turns:
        yield Tree(bare(end_turn(after)), node.depth, node.rolls, node.ply + 1)
