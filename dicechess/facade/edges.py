"""The key of a child may be text, and a missing one says why."""

from collections.abc import Iterable
from typing import Any

from dicechess import turns
from dicechess.dice import Roll
from dicechess.errors import DiceChessError, IllegalMove, ParseError
from dicechess.facade import arguments
from dicechess.move import PASS
from dicechess.plumbing.tidy import quoted
from dicechess.tree import Edge, GameTree


class NoSuchEdge(DiceChessError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class IllegalEdge(IllegalMove, KeyError):
    """The move has no edge because it is illegal."""


def edge_meant(node: Any, key: object, edges: Iterable[Edge]) -> Edge:
    """The one of `edges` that `key` stands for."""
    try:
        edge = _read(node, key)
        if edge is None or not (isinstance(edges, turns.Turns) or edge in edges):
            raise KeyError(key)
        return edge
    except IllegalMove as error:
        raise IllegalEdge(error.rule, error.sentence) from None
    except (ParseError, KeyError) as error:
        why = error if isinstance(error, DiceChessError) else f"see {node!r}"
        raise NoSuchEdge(f"this {node.kind} has no edge {quoted(key)}: {why}") from None


def roll_meant(node: GameTree, key: object) -> Roll:
    if node.kind != "chance":
        raise NoSuchEdge(f"this {node.kind} has no rolls, so its edges have no probability")
    edges = node._edges()
    if isinstance(key, Roll) and key in edges:
        return key
    return Roll(edge_meant(node, key, edges))


def _read(node: GameTree, key: object) -> Edge | None:
    if node.kind != "choice":
        return arguments.as_dice(node.board.rules, key) if node.kind == "chance" else None
    turn = arguments.as_turn(node.board, key)
    if node.by == "turn":
        turns.play(node.board, turn)
        return turn
    if len(turn) > 1:
        raise ParseError("edge", "it is one micro-move, so index once for each")
    turns.step(node.board, turn)
    return turn[0] if turn else PASS
