"""The top of a game tree, cut to a size that can be read, as text or as Graphviz."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from dicechess.model.dice import Roll
from dicechess.notation.boards import dfen
from dicechess.rules.ending import outcome
from dicechess.rules.rolling import chances, dice_to_throw
from dicechess.support.text import with_count
from dicechess.tree import Edge, GameTree

MOST_NODES = 5000


@dataclass(frozen=True)
class Outline:
    node: GameTree
    shown: tuple[tuple[Edge, "Outline"], ...]
    left_out: tuple[Edge, ...]

    def size(self) -> tuple[int, int]:
        """How many nodes it shows, and how many branches it leaves out."""
        sizes = [child.size() for _, child in self.shown]
        return 1 + sum(n for n, _ in sizes), len(self.left_out) + sum(n for _, n in sizes)


def outline(node: GameTree, width: int, budget: int = MOST_NODES) -> Outline:
    """At most `width` edges of each node, the likeliest rolls first, and `budget` nodes in all."""
    children = node.children
    edges = sorted(children, key=lambda edge: -_probability(node, edge))
    shown = edges[: min(width, budget - 1)]
    share = (budget - 1) // max(1, len(shown))
    below = tuple((edge, outline(children[edge], width, share)) for edge in shown)
    return Outline(node, below, tuple(edges[len(shown) :]))


def _probability(node: GameTree, edge: Edge) -> Fraction:
    """The probability to show on an edge.

    A roll that is fixed shows the chance that it would have had; with fewer dice, fair ones.
    """
    if not isinstance(edge, Roll):
        return Fraction(0)
    is_whole = len(edge) >= len(dice_to_throw(node.board))
    return chances(node.board).get(edge, Fraction(0)) if is_whole else edge.probability


def _label(top: Outline, edge: Edge, child: Outline) -> str:
    probability = f" {_share(_probability(top.node, edge))}" if isinstance(edge, Roll) else ""
    ending = outcome(child.node.board)
    return f"{edge}{probability}" + (f": {ending}" if ending else "")


def in_216ths(probability: Fraction) -> str:
    """Or in its lowest terms, where that would not be whole."""
    return f"{216 * probability}/216" if 216 % probability.denominator == 0 else str(probability)


def _share(probability: Fraction) -> str:
    return f"({in_216ths(probability)}, {float(probability):.1%})"


def _rest(top: Outline) -> str:

    if top.node.kind != "chance":
        return f"... {with_count(len(top.left_out), 'more move')}"
    probability = sum((_probability(top.node, edge) for edge in top.left_out), Fraction())
    return f"... {with_count(len(top.left_out), 'more roll')} {_share(probability)}"


def as_text(top: Outline) -> Iterator[str]:
    nodes, branches = top.size()
    yield dfen(top.node.board)
    yield from _branches(top, "")
    yield f"Nodes shown: {nodes}. Branches left out: {branches}, with all that is below them."


def _branches(top: Outline, indent: str) -> Iterator[str]:
    for number, (edge, child) in enumerate(top.shown, 1):
        is_last = number == len(top.shown) and not top.left_out
        yield f"{indent}{'`-' if is_last else '|-'} {_label(top, edge, child)}"
        yield from _branches(child, indent + ("   " if is_last else "|  "))
    if top.left_out:
        yield f"{indent}`- {_rest(top)}"


def as_dot(top: Outline) -> Iterator[str]:
    """Write an outline for Graphviz.

    All text here is our own notation, which has no quote or backslash to escape.
    """
    yield "digraph dicechess {"
    yield '  rankdir=LR; node [fontname="Helvetica"]; edge [fontname="Helvetica"];'
    yield from _dot_nodes(top, 0, count(1))
    yield "}"


def _dot_nodes(top: Outline, name: int, names: Iterator[int]) -> Iterator[str]:
    board = top.node.board
    kind = top.node.kind
    shape = {"chance": "ellipse", "choice": "box", "leaf": "point"}[kind]
    label = f"{board.side.title()} {'rolls' if kind == 'chance' else board.dice or 'moves'}"
    yield f'  n{name} [shape={shape}, label="{label}", tooltip="{dfen(board)}"];'
    for edge, child in top.shown:
        yield f'  n{name} -> n{(below := next(names))} [label="{_label(top, edge, child)}"];'
        yield from _dot_nodes(child, below, names)
    if top.left_out:
        yield f'  n{(rest := next(names))} [shape=plaintext, label="{_rest(top)}"];'
        yield f"  n{name} -> n{rest} [style=dashed];"


def as_json(top: Outline) -> dict[str, object]:
    children = [
        {"edge": str(edge)}
        | ({"probability": str(_probability(top.node, edge))} if isinstance(edge, Roll) else {})
        | as_json(child)
        for edge, child in top.shown
    ]
    about = {"dfen": dfen(top.node.board), "kind": top.node.kind, "ply": top.node.ply}
    return about | {"children": children, "left_out": len(top.left_out)}
