"""The game tree as an explorer meets it: keys may be text, and a missing one says why."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from dicechess import tree, turns
from dicechess.board import Board
from dicechess.errors import DiceChessError, IllegalMove
from dicechess.facade import arguments
from dicechess.facade.arguments import RollsLike
from dicechess.move import PASS
from dicechess.text.tidy import quoted
from dicechess.text.writing import dfen
from dicechess.tree import Edge

EDGES_SHOWN = 8


class NoSuchEdge(DiceChessError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class IllegalEdge(IllegalMove, KeyError):
    """The move has no edge because it is illegal."""


class Children(tree.Children):
    """The child along each edge. The node decides them all, so comparing unfolds nothing."""

    def __eq__(self, other: object) -> bool:
        return self.node == other.node if isinstance(other, Children) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.node)

    def __repr__(self) -> str:
        return f"<children of {self.node!r}>"

    def _ipython_key_completions_(self) -> list[str]:
        return [str(edge) for edge in self]


@dataclass(frozen=True, repr=False)
class GameTree(tree.Tree):
    """A node of the game tree. `node[edge]` is the child by a roll, a move or "pass"."""

    @property
    def children(self) -> Children:
        return Children(self)

    def __getitem__(self, key: object) -> "GameTree":
        child: GameTree = self.children[key]
        return child

    def __iter__(self) -> Iterator[Edge]:
        return iter(self.children)

    def _edge(self, key: object, edges: Mapping[object, Edge]) -> Edge:
        with suppress(KeyError, TypeError):
            return edges[key]
        try:
            return edges[self._read(key)]
        except IllegalMove as error:
            raise IllegalEdge(error.rule, error.sentence) from None
        except (DiceChessError, KeyError) as error:
            why = error if isinstance(error, DiceChessError) else f"see {self!r}"
            raise NoSuchEdge(f"this {self.kind} has no edge {quoted(key)}: {why}") from None

    def _read(self, key: object) -> Edge | None:
        if self.kind != "choice":
            return arguments.as_dice(self.board.rules, key) if self.kind == "chance" else None
        turn = arguments.as_turn(self.board, key)
        if len(turn) > 1:
            raise DiceChessError("an edge is one micro-move, so index once for each")
        _ = turns.step(self.board, turn[0]) if turn else turns.play(self.board, PASS)
        return turn[0] if turn else PASS

    def __contains__(self, key: object) -> bool:
        return key in self.children

    def __repr__(self) -> str:
        edges = self._ipython_key_completions_()
        more = f" and {len(edges) - EDGES_SHOWN} more" if len(edges) > EDGES_SHOWN else ""
        shown = f": {' '.join(edges[:EDGES_SHOWN])}{more}" if edges else ""
        return f"<{self.kind} at ply {self.ply} of {dfen(self.board)!r}{shown}>"

    def _ipython_key_completions_(self) -> list[str]:
        return self.children._ipython_key_completions_()


def unfold(board: Board, *, depth: int | None = None, rolls: RollsLike | None = None) -> GameTree:
    """The game tree: `depth` plies deep, one ply for each of `rolls`, or without end.

    >>> node = unfold(dc.START, depth=50)["PBQ"]["e2e4"]
    >>> node.kind, str(node.board.dice), node.ply
    ('choice', 'BQ', 0)
    """
    depth, fixed = arguments.as_plies(arguments.as_board(board), depth, rolls)
    root = tree.unfold(board, depth=depth, rolls=fixed)
    return GameTree(root.board, root.depth, root.rolls)


def perft(board: Board, *, depth: int | None = None, rolls: RollsLike | None = None) -> int:
    """The number of lines of exactly `depth` plies, or of one ply for each of `rolls`.

    >>> perft(dc.START, rolls=["PNB", "nnr"])
    16320
    """
    root = unfold(board, depth=depth, rolls=rolls)
    arguments.within_limit(root.depth)
    return tree.count_lines(root)
