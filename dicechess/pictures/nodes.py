"""The top of a tree: a node, and its first few children."""

from itertools import islice
from typing import Any

from dicechess.pictures.drawing import Picture, draw, framed, label
from dicechess.pictures.shapes import INK
from dicechess.support.trees import Node
from dicechess.support.values import show_svg

SHOWN = 4
SMALL = 170
BIG = 230
GAP = 14


@show_svg.register(Node)
def draw_node(node: Any) -> Picture:
    children = list(islice(node.children.items(), SHOWN))
    more = len(node.children) - len(children)
    top = int(BIG * 1.11) + 30
    width = max(BIG + 2 * GAP, GAP + (SMALL + GAP) * len(children) + (90 if more else 0))
    height = top + (int(SMALL * 1.11) + 75 if children else 0)
    parts = [
        label(width / 2, 13.5, f"{node.kind} at ply {node.ply}{_value(node)}"),
        placed(draw(node.board, size=BIG), (width - BIG) / 2, 24),
    ]
    for index, (edge, child) in enumerate(children):
        middle = GAP + (SMALL + GAP) * index + SMALL / 2
        probability = f" ({node.probability(edge)})" if node.kind == "chance" else ""
        moves = () if node.kind == "chance" else edge if node.by != "move" or not edge else [edge]
        parts += [
            f'<path d="M{width / 2} {top - 4}L{middle} {top + 40}" stroke="{INK}"/>',
            label(middle, top + 51.5, f"{edge}{probability}{_value(child)}"),
            placed(draw(child.board, moves, size=SMALL), middle - SMALL / 2, top + 64),
        ]
    if more:
        parts.append(label(width - 50, top + 145, f"{more:,} more"))
    return framed(parts, width, height)


def _value(node: Any) -> str:
    return f": {node.value!s:.14}" if hasattr(type(node), "value") else ""


def placed(picture: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:g} {y:g})">{picture}</g>'
