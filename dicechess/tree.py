"""The game tree, unfolded lazily. A ply is one roll with all its micro-moves.

A node keeps no children: it works one out each time that it is read. So a tree without end is a
small value, and a fold pays only for what it reads.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from types import MappingProxyType
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from dicechess.browsing import Browsable, Edge, OfANode, as_function, as_node, edge_meant
from dicechess.errors import NoSuchEdge
from dicechess.laws.chance import awaits_roll, chances
from dicechess.search import choice
from dicechess.state.board import Board, dfen, is_begun, with_dice
from dicechess.state.move import Move
from dicechess.support.lazy import MappedOnce, first_few, with_room_on_the_stack
from dicechess.support.values import Count, among, changed, value, whole
from dicechess.terms.dice import NO_DICE, Roll, RollsLike
from dicechess.text.arguments import as_plies, within_limit
from dicechess.turns import Turns

__all__ = ["GameTree", "fold", "map_tree", "perft", "prune", "unfold"]

EdgeKind = Annotated[
    str, among(("move", "turn", "position"), "by", "is not move, turn or position")
]
NO_RESULTS: Mapping[Any, Any] = MappingProxyType({})
T = TypeVar("T")
N = TypeVar("N", bound=Browsable)
Tree = TypeVar("Tree", bound="GameTree | Mapped[Any]")


class Children(OfANode):
    """The laziness: the edges of a node, and the function that makes the child along one."""

    edges: Sequence[Edge]
    follow: Callable[[Edge], Any]

    def __init__(
        self, node: Browsable, edges: Sequence[Edge], follow: Callable[[Edge], Any]
    ) -> None:
        vars(self).update(node=node, edges=edges, follow=follow)

    def __getitem__(self, key: object) -> Any:
        return self.follow(edge_meant(self.node, key, self.edges))

    def pairs(self) -> Iterator[tuple[Edge, Any]]:
        return ((edge, self.follow(edge)) for edge in self.edges)


@value
@dataclass(frozen=True, repr=False)
class GameTree(Browsable):
    """A node, which stands for everything below it. `node[edge]` is a child, and none is kept."""

    board: Board
    depth: Count | None = None  # the ply at which the tree ends
    rolls: tuple[Roll, ...] | None = None  # the one roll of each ply, if they are fixed
    ply: int = 0  # how many are complete above this node
    by: EdgeKind = "move"  # what the edges of a choice are
    path: tuple[Edge, ...] = field(default=(), compare=False)  # the edges from the root

    @property
    def kind(self) -> Literal["chance", "choice", "leaf"]:
        if self.ply == self.depth or choice.has_no_turn(self.board):
            return "leaf"
        return "chance" if awaits_roll(self.board) else "choice"

    @property
    def children(self) -> Mapping[Any, Self]:
        return Children(self, edges_of(self), partial(child_of, self))

    def probability(self, edge: object) -> Fraction:
        """Of an edge of a chance node. A roll that is fixed is certain."""
        if self.kind != "chance":
            raise NoSuchEdge(f"this {self.kind} has no rolls, so its edges have no probability")
        roll = self[edge].board.dice
        return Fraction(1) if self.rolls else chances(self.board)[roll]

    def __repr__(self) -> str:
        return f"<{self.kind} at ply {self.ply} of {dfen(self.board)!r}{first_few(self, 8)}>"


def edges_of(node: GameTree) -> Sequence[Edge]:
    """Rolls before the roll, and then moves or whole turns. With no move, the turn is a pass."""
    match node.kind:
        case "chance":
            return (node.rolls[node.ply],) if node.rolls else tuple(chances(node.board))
        case "choice" if node.by == "move":
            return choice.first_moves(node.board) or tuple(iter(Turns(node.board)))
        case "choice" if node.by == "turn":
            return Turns(node.board)
        case "choice":
            return tuple(choice.successors(node.board).values())
    return ()


def child_of(node: GameTree, edge: Edge) -> GameTree:
    """A ply is complete when its turn is."""
    path = (*node.path, edge)
    if isinstance(edge, Roll):
        return changed(node, board=with_dice(node.board, edge), path=path)
    play: Any = choice.advance if isinstance(edge, Move) else choice.after_turn
    board = play(node.board, edge)
    return changed(node, board=board, ply=node.ply if is_begun(board) else node.ply + 1, path=path)


def unfold(
    board: Board, *, depth: int | None = None, rolls: RollsLike | None = None, by: str = "move"
) -> GameTree:
    """The game tree: `depth` plies deep, one ply for each of `rolls`, or without end.

    The edges of a choice are micro-moves; `by` "turn", whole turns; or `by` "position", the first
    turn to each board that a turn reaches.

    >>> node = unfold(dc.START, depth=50)["PBQ"]["e2e4"]
    >>> node.kind, str(node.board.dice), node.ply
    ('choice', 'BQ', 0)
    """
    depth, fixed = as_plies(board, depth, rolls)
    if fixed is None:
        return GameTree(board, depth, by=by)
    return GameTree(with_dice(board, NO_DICE), len(fixed), fixed, by=by)


@with_room_on_the_stack
def fold(f: Callable[[N, Mapping[Any, T]], T], node: N) -> T:
    """`f(node, results)`, where `results` maps each edge to its child's fold, computed when read.

    >>> fold(lambda node, results: sum(results.values()) or 1, dc.unfold(dc.START, rolls=["NNN"]))
    174
    """
    return _fold(as_function(f), node if hasattr(node, "children") else as_node(node))


def _fold(f: Callable[[N, Mapping[Any, T]], T], node: N) -> T:
    children = node.children
    is_a_leaf = getattr(children, "edges", None) == ()
    return f(node, NO_RESULTS if is_a_leaf else MappedOnce(partial(_fold, f), children))


@dataclass(frozen=True, repr=False)
class Mapped(Browsable, Generic[T]):
    """A node with a `value`. All else about it is as in its `source`."""

    f: Callable[[Any], T]
    source: Any
    cut: int | None = None  # the ply at which it is pruned; `f` still sees what lies below

    @property
    def value(self) -> T:
        return self.f(self.source)

    @property
    def children(self) -> Mapping[Any, Self]:
        below = self.source.children
        edges = () if self.ply == self.cut else below.edges
        return Children(self, edges, lambda edge: replace(self, source=below.follow(edge)))

    def _shape(self) -> Any:
        return self.source if self.cut is None else prune(self.source, self.cut - self.source.ply)

    def __getattr__(self, name: str) -> Any:
        if name in ("board", "ply", "path", "rolls", "by", "probability", "kind", "depth"):
            return getattr(self._shape(), name)
        return object.__getattribute__(self, name)

    def __repr__(self) -> str:
        return f"<{self.value!r:.60} on {repr(self._shape())[1:]}"


def map_tree(f: Callable[[Tree], T], node: Tree) -> Mapped[T]:
    """The same shape, with `f(node)` as each node's `value`, computed when it is read.

    >>> map_tree(lambda node: len(node.children), dc.unfold(dc.START))["NNN"].value
    4
    """
    return Mapped(as_function(f), as_node(node))


def prune(node: Tree, depth: int) -> Tree:
    """The same tree, ending `depth` plies below `node`.

    >>> prune(dc.unfold(dc.START), depth=1)["QQQ"]["pass"].kind
    'leaf'
    """
    end = as_node(node).ply + whole(depth, "depth", 0)
    end = end if node.depth is None else min(end, node.depth)
    return changed(node, cut=end) if isinstance(node, Mapped) else changed(node, depth=end)


def count_lines(root: GameTree, tick: Callable[[], object] = int) -> int:
    """The leaves at full depth: a game that ends sooner adds none. `tick` may raise to stop it."""

    def of_a_node(node: GameTree, results: Mapping[Edge, int]) -> int:
        tick()
        return 1 if node.ply == node.depth else sum(results.values())

    return fold(of_a_node, root)


lines_below = choice.plain_or_fast(count_lines, choice.fast_count_lines)


def perft(board: Board, *, depth: int | None = None, rolls: RollsLike | None = None) -> int:
    """The number of lines of exactly `depth` plies, or of one ply for each of `rolls`.

    >>> perft(dc.START, rolls=["PNB", "nnr"])
    16320
    """
    root = unfold(board, depth=depth, rolls=rolls)
    within_limit(root.depth)
    return lines_below(root)
