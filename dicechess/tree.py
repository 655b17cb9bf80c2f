"""The last step: the game tree, unfolded lazily. A ply is one roll with all its moves.

A node keeps no children: it works one out each time that it is read. So a tree without end is a
small value, and a fold pays only for what it reads.

`fast(law)` gives the same answers as that law, only sooner. Read it as the law itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, Generic, Literal, Self, TypeVar

from dicechess.errors import DiceChessError, NoSuchEdge
from dicechess.model.board import Board, is_begun, with_dice
from dicechess.model.dice import NO_DICE, Roll, RollsLike
from dicechess.model.move import Move, Turn
from dicechess.rules.effects import after_turn
from dicechess.rules.ending import has_no_turn
from dicechess.rules.maximum import advance, count_turns, first_moves, legal_turns, successors
from dicechess.rules.rolling import awaits_roll, chances
from dicechess.support.caches import fast
from dicechess.support.lazy import Lazily, lazy_results, with_room_on_the_stack
from dicechess.support.trees import Children, Node, as_function, as_node
from dicechess.support.values import Count, changed, value, whole, within_limit

__all__ = ["GameTree", "fold", "map_tree", "perft", "prune", "unfold"]

Edge = Roll | Move | Turn
T = TypeVar("T")
N = TypeVar("N", bound=Node)
Tree = TypeVar("Tree", bound="GameTree | Mapped[Any]")


@value
@dataclass(frozen=True, repr=False)
class GameTree(Node):
    """A node, which stands for everything below it. `node[edge]` is a child, and none is kept."""

    board: Board
    depth: Count | None = None  # the ply at which the tree ends
    rolls: tuple[Roll, ...] | None = None  # the one roll of each ply, if they are fixed
    ply: int = 0  # how many are complete above this node
    by: str = "move"  # what the edges of a choice are: "move", "turn" or "position"
    path: tuple[Edge, ...] = field(default=(), compare=False)  # the edges from the root

    @property
    def kind(self) -> Literal["chance", "choice", "leaf"]:
        if self.ply == self.depth or fast(has_no_turn)(self.board):
            return "leaf"
        return "chance" if awaits_roll(self.board) else "choice"

    @property
    def children(self) -> Mapping[Any, Self]:
        """A mapping from each edge to its child, which is made only when it is read."""
        return Children(self, edges_of(self), partial(child_of, self))

    def probability(self, edge: object) -> Fraction:
        """The chance of a roll that is an edge of this node. A roll that is fixed is certain."""
        if self.kind != "chance":
            raise NoSuchEdge(f"this {self.kind} has no rolls, so its edges have no probability")
        roll = self[edge].board.dice
        return Fraction(1) if self.rolls else chances(self.board)[roll]


def edges_of(node: GameTree) -> Sequence[Edge]:
    """The rolls of a chance node, or the moves or turns of a choice. With no move, it passes."""
    board = node.board
    match node.kind:
        case "chance":
            return (node.rolls[node.ply],) if node.rolls else tuple(chances(board))
        case "choice" if node.by == "move":
            return fast(first_moves)(board) or tuple(fast(legal_turns)(board))
        case "choice" if node.by == "turn":
            return Lazily(fast(legal_turns), fast(count_turns), board)
        case "choice":
            return tuple(fast(successors)(board).values())
    return ()


def child_of(node: GameTree, edge: Edge) -> GameTree:
    """The node at the end of `edge`. A ply is complete when its turn is."""
    path = (*node.path, edge)
    if isinstance(edge, Roll):
        return changed(node, board=with_dice(node.board, edge), path=path)
    play: Any = fast(advance) if isinstance(edge, Move) else fast(after_turn)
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
    root = GameTree(board, depth, rolls, by=by)  # type: ignore[arg-type]
    if root.rolls is None:
        return root
    if depth is not None:
        raise DiceChessError("give a depth or rolls, not both: each roll is one ply")
    return changed(root, board=with_dice(board, NO_DICE), depth=len(root.rolls))


@with_room_on_the_stack
def fold(f: Callable[[N, Mapping[Any, T]], T], node: N) -> T:
    """`f(node, results)`, where `results` maps each edge to its child's fold, computed when read.

    >>> fold(lambda node, results: sum(results.values()) or 1, dc.unfold(dc.START, rolls=["NNN"]))
    174
    """

    def folded(node: N) -> T:
        return f(node, lazy_results(folded, node.children))

    as_function(f)
    return folded(as_node(node))


@dataclass(frozen=True, repr=False)
class Mapped(Node, Generic[T]):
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
    """Count the leaves at full depth: a game that ends sooner adds none. `tick` may raise."""

    def of_a_node(node: GameTree, results: Mapping[Edge, int]) -> int:
        tick()
        return 1 if node.ply == node.depth else sum(results.values())

    return fold(of_a_node, root)


def perft(board: Board, *, depth: int | None = None, rolls: RollsLike | None = None) -> int:
    """The number of lines of exactly `depth` plies, or of one ply for each of `rolls`.

    >>> perft(dc.START, rolls=["PNB", "nnr"])
    16320
    """
    root = unfold(board, depth=depth, rolls=rolls)
    within_limit(root.depth)
    return fast(count_lines)(root)
