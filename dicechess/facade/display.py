"""All that the values ask of the layers above them: to be shown, read and explained."""

from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Any

from dicechess.board import KEPT, Board, board_of, is_begun
from dicechess.dice import Roll
from dicechess.ending import Outcome
from dicechess.facade.nodes import edge_meant, roll_meant
from dicechess.facade.views import first_few
from dicechess.layout import pieces
from dicechess.move import Move, Turn
from dicechess.pictures.drawing import draw
from dicechess.pictures.nodes import draw_node
from dicechess.piece import Piece
from dicechess.rules import DICE, Rules
from dicechess.text import notation
from dicechess.text.dfen import dfen
from dicechess.text.diagrams import memory, write_diagram
from dicechess.text.refusals import dead_end, too_short, unready, why_refused
from dicechess.text.rulesets import NAMES, parse_rules
from dicechess.tree import GameTree
from dicechess.vectors import MovingVector, Position, Step

__all__ = [
    "READERS",
    "dead_end",
    "draw",
    "draw_node",
    "edge_meant",
    "reduced",
    "repr_of",
    "roll_meant",
    "too_short",
    "unready",
    "why_refused",
    "write_diagram",
]

EDGES_SHOWN = 8
READERS: dict[str, Callable[[str], object]] = {
    "Position": notation.parse_square,
    "Move": notation.parse_move,
    "Roll": notation.parse_dice,
    "Rules": parse_rules,
}


def repr_of(value: object) -> str:
    """Text that pastes back after `import dicechess as dc`, or else stands in angle brackets."""
    match value:
        case Position():
            return f"dc.parse_square('{value}')"
        case Move():
            return f"dc.parse_move('{value}')"
        case Turn():
            return f"dc.parse_turn('{value}')"
        case Roll():
            return f"dc.parse_dice('{value}')" if value else "dc.Roll()"
        case Piece(color, kind):
            return f"dc.Piece({color!r}, {kind!r})"
        case MovingVector() | Step():
            return _call(type(value).__name__, value._asdict())
        case Outcome():
            return _call("dc.Outcome", asdict(value))
        case Rules():
            name = NAMES.get(value, "").upper().replace("-", "_")
            return f"dc.{name}" if name else _call("dc.Rules", _switches(value))
        case Board():
            return _board_repr(value)
        case GameTree():
            return _node_repr(value)
    return object.__repr__(value)


def reduced(board: Board) -> tuple[Any, ...]:
    """Not the vector: a pickle of the one in C does not load where there is only the pure one."""
    return board_of, (tuple(pieces(board)), *(getattr(board, name) for name in KEPT))


def _call(name: str, named: dict[str, object]) -> str:
    return f"{name}({', '.join(f'{field}={each!r}' for field, each in named.items())})"


def _switches(rules: Rules) -> dict[str, object]:
    """A keyword is left out where it has its usual value."""
    usual = {each.name: each.default for each in fields(Rules) if each.kw_only}
    return {name: each for name, each in asdict(rules).items() if each != usual.get(name)}


def _board_repr(board: Board) -> str:
    arguments = repr(dfen(board)) + ("" if board.rules == DICE else f", rules={board.rules!r}")
    if is_begun(board):
        return f"<Board {arguments} in mid-turn: {', '.join(memory(board))}>"
    return f"dc.parse({arguments})"


def _node_repr(node: GameTree) -> str:
    shown = first_few(node.children, EDGES_SHOWN)
    return f"<{node.kind} at ply {node.ply} of {dfen(node.board)!r}{shown}>"
