"""The game tree, unfolded lazily. A ply is one roll with all its micro-moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar, cast

from dicechess.errors import IllegalEdge, IllegalMove, NoSuchEdge, ParseError
from dicechess.laws.chance import chances
from dicechess.laws.effects import after_turn
from dicechess.laws.ending import has_no_turn
from dicechess.pictures.nodes import draw_node
from dicechess.search.choice import count_lines, first_moves
from dicechess.state.board import Board, awaits_roll, dfen, is_begun, with_dice
from dicechess.state.move import PASS, Move, Turn
from dicechess.support.lazy import N, Node, Results, first_few
from dicechess.support.tidy import quoted
from dicechess.support.values import Count, among, changed, value
from dicechess.terms.dice import NO_DICE, Roll, RollsLike
from dicechess.text.arguments import as_dice, as_plies, as_turn, within_limit
from dicechess.turns import Turns, advance, play, step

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

    @property
    def rolls_left(self) -> tuple[Roll | None, ...]:
        """For each ply down to the tree's end, its roll if that is fixed."""
        return (self.rolls or (None,) * (self.depth or 0))[self.ply : self.depth]

    def probability(self, edge: object) -> Fraction:
        """Of an edge of a chance node. A roll that is fixed is certain."""
        if self.kind != "chance":
            raise NoSuchEdge(f"this {self.kind} has no rolls, so its edges have no probability")
        roll = self._edge_meant(edge, self._edges())
        return Fraction(1) if self.rolls else chances(self.board)[cast(Roll, roll)]

    def _edges(self) -> tuple[Edge, ...] | Turns:
        if self.kind == "chance":
            return (self.rolls[self.ply],) if self.rolls else tuple(chances(self.board))
        if self.kind == "leaf":
            return ()
        return Turns(self.board) if self.by == "turn" else first_moves(self.board) or (PASS,)

    def _follow(self, edge: Edge) -> "GameTree":
        if isinstance(edge, Roll):
            return changed(self, board=with_dice(self.board, edge), path=(*self.path, edge))
        here = self.board
        board = advance(here, edge) if isinstance(edge, Move) else after_turn(here, edge)
        ply = self.ply if is_begun(board) else self.ply + 1
        return changed(self, board=board, ply=ply, path=(*self.path, edge))

    def _edge_meant(self, key: object, edges: Iterable[Edge]) -> Edge:
        """A key may be text, and a missing one says why."""
        try:
            edge = self._read(key) if edges else None
        except IllegalMove as error:
            raise IllegalEdge(error.rule, error.sentence) from None
        except ParseError as error:
            raise NoSuchEdge(f"this {self.kind} has no edge {quoted(key)}: {error}") from None
        if edge is None or (isinstance(edge, Roll) and edge not in edges):
            raise NoSuchEdge(f"this node has no edge {quoted(key)}: see {self!r}")
        return edge

    def _read(self, key: object) -> Edge:
        if self.kind == "chance":
            return as_dice(self.board.rules, key)
        turn = as_turn(self.board, key)
        if self.by == "move" and len(turn) > 1:
            raise ParseError("edge", "it is one micro-move, so index once for each")
        (play if self.by == "turn" else step)(self.board, turn)
        return turn[0] if turn and self.by == "move" else turn

    def __repr__(self) -> str:
        shown = first_few(self.children, 8)
        return f"<{self.kind} at ply {self.ply} of {dfen(self.board)!r}{shown}>"

    def _repr_svg_(self) -> str:
        return str(draw_node(self))


def unfold(
    board: Board, *, depth: int | None = None, rolls: RollsLike | None = None, by: str = "move"
) -> GameTree:
    """The game tree: `depth` plies deep, one ply for each of `rolls`, or without end.

    The edges of a choice are micro-moves or, `by` "turn", whole turns. A `GameTree` is only a
    board and a depth: its methods work out the children when they are read.

    >>> node = unfold(dc.START, depth=50)["PBQ"]["e2e4"]
    >>> node.kind, str(node.board.dice), node.ply
    ('choice', 'BQ', 0)
    """
    depth, fixed = as_plies(board, depth, rolls)
    if fixed is None:
        return GameTree(board, depth, by=by)
    return GameTree(with_dice(board, NO_DICE), len(fixed), fixed, by=by)


def fold(f: Callable[[N, Mapping[Any, T]], T], node: N) -> T:
    """`f(node, results)`, where `results` maps each edge to its child's fold, computed when read.

    >>> fold(lambda node, results: sum(results.values()) or 1, dc.unfold(dc.START, rolls=["NNN"]))
    174
    """
    return f(node, Results(f, node))


def perft(board: Board, *, depth: int | None = None, rolls: RollsLike | None = None) -> int:
    """The number of lines of exactly `depth` plies, or of one ply for each of `rolls`.

    >>> perft(dc.START, rolls=["PNB", "nnr"])
    16320
    """
    root = unfold(board, depth=depth, rolls=rolls)
    within_limit(root.depth)
    return count_lines(root)
