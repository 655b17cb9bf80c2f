"""The game tree, unfolded lazily. A ply is one roll with all its micro-moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar

from dicechess.board import Board, awaits_roll, is_begun, with_dice
from dicechess.chance import chances
from dicechess.dice import NO_DICE, Roll
from dicechess.ending import has_no_turn
from dicechess.move import PASS, Move, Turn
from dicechess.plumbing.lazy import N, Node, Results, first_few
from dicechess.plumbing.values import Count, among, changed, value
from dicechess.turns import Turns, advance, after_turn, legal_moves

__all__ = ["GameTree", "fold", "perft", "unfold"]

Edge = Roll | Move | Turn
Edges = Annotated[str, among(("move", "turn"), "by", "is neither 'move' nor 'turn'")]
Rolls = tuple[Roll, ...]
T = TypeVar("T")


@value
@dataclass(frozen=True, repr=False)
class GameTree(Node[Edge]):
    """A node, which stands for everything below it. `node[edge]` is a child, and none is kept."""

    board: Board
    depth: Count | None = None  # the ply at which the tree ends
    rolls: Rolls | None = None  # the one roll of each ply, if they are fixed
    ply: int = 0  # how many are complete above this node
    by: Edges = "move"  # what the edges of a choice are
    path: tuple[Edge, ...] = field(default=(), compare=False)  # the edges from the root

    @property
    def kind(self) -> Literal["chance", "choice", "leaf"]:
        if self.ply == self.depth or has_no_turn(self.board):
            return "leaf"
        return "chance" if awaits_roll(self.board) else "choice"

    def probability(self, edge: object) -> Fraction:
        """Of an edge of a chance node. A roll that is fixed is certain."""
        from dicechess.facade.edges import roll_meant

        roll = roll_meant(self, edge)
        return Fraction(1) if self.rolls else chances(self.board)[roll]

    def _edges(self) -> tuple[Edge, ...] | Turns:
        if self.kind == "chance":
            return (self.rolls[self.ply],) if self.rolls else tuple(chances(self.board))
        if self.kind == "leaf":
            return ()
        return Turns(self.board) if self.by == "turn" else legal_moves(self.board) or (PASS,)

    def _follow(self, edge: Edge) -> "GameTree":
        if isinstance(edge, Roll):
            return changed(self, board=with_dice(self.board, edge), path=(*self.path, edge))
        here = self.board
        board = advance(here, edge) if isinstance(edge, Move) else after_turn(here, edge)
        ply = self.ply if is_begun(board) else self.ply + 1
        return changed(self, board=board, ply=ply, path=(*self.path, edge))

    def _edge_meant(self, key: object, edges: Iterable[Edge]) -> Edge:
        from dicechess.facade.edges import edge_meant

        return edge_meant(self, key, edges)

    def __repr__(self) -> str:
        from dicechess.text.dfen import dfen

        shown = first_few(self.children, 8)
        return f"<{self.kind} at ply {self.ply} of {dfen(self.board)!r}{shown}>"

    def _repr_svg_(self) -> str:
        from dicechess.pictures.nodes import draw_node

        return str(draw_node(self))


def unfold(board: Board, *, depth: int | None = None, rolls: Rolls | None = None) -> GameTree:
    """The tree below `board`: `depth` plies deep, one ply for each of `rolls`, or without end.

    >>> tree = unfold(dc.START, depth=50)
    >>> tree.kind, len(tree.children), tree["PBQ"].kind
    ('chance', 56, 'choice')
    """
    if rolls is None:
        return GameTree(board, depth)
    return GameTree(with_dice(board, NO_DICE), len(rolls), rolls)


def fold(f: Callable[[N, Mapping[Any, T]], T], node: N) -> T:
    """`f(node, results)`, where `results` maps each edge to its child's fold, computed when read.

    >>> fold(lambda node, results: sum(results.values()) or 1, dc.unfold(dc.START, rolls=["NNN"]))
    174
    """
    return f(node, Results(f, node))


def count_lines(node: GameTree) -> int:
    """The leaves at full depth below `node`. A game that ends sooner adds nothing."""
    return 1 if node.ply == node.depth else sum(map(count_lines, node.children.values()))


def perft(board: Board, *, depth: int | None = None, rolls: Rolls | None = None) -> int:
    """The number of lines of exactly `depth` plies, or of one ply for each of `rolls`.

    >>> perft(dc.START, depth=1)
    11245
    """
    return count_lines(unfold(board, depth=depth, rolls=rolls))
