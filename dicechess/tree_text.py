"""The text of a game tree: its arguments, its keys, and how a node prints."""

from collections.abc import Sequence
from typing import Any

from dicechess.errors import IllegalEdge, IllegalMove, NoSuchEdge, ParseError
from dicechess.notation.arguments import as_dice, as_rolls, as_turn
from dicechess.notation.boards import dfen
from dicechess.notation.turns import fitting
from dicechess.search import choice
from dicechess.support.lazy import first_few
from dicechess.support.text import quoted
from dicechess.support.trees import Node, edge_meant
from dicechess.support.values import among, check, reads_fields, show_repr
from dicechess.tree import Edge, GameTree, Mapped
from dicechess.turns import play, step

edge_kind = among(("move", "turn", "position"), "by", "is not move, turn or position")
reads_fields(GameTree, rolls=as_rolls, by=edge_kind)


@check.register
def _check_the_rolls(node: GameTree) -> None:
    for dice in node.rolls or ():
        fitting(dice, node.board.rules)


@show_repr.register
def _with_its_edges(node: GameTree) -> str:
    return f"<{node.kind} at ply {node.ply} of {dfen(node.board)!r}{first_few(node, 8)}>"


show_repr.register(Mapped, lambda node: f"<{node.value!r:.60} on {repr(node._shape())[1:]}")


@edge_meant.register(Node)
def _edge_meant(node: Any, key: object, edges: Sequence[Edge]) -> Edge:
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
