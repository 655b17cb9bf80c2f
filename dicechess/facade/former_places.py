"""A pickle names each class by its module. Stored ones name places from which things have moved."""

import sys
from collections.abc import Iterable
from dataclasses import fields
from types import ModuleType
from typing import Any

from dicechess.board import Board, Placement, board_with
from dicechess.facade.analysis import TurnValues
from dicechess.facade.arguments import as_dice, as_move
from dicechess.facade.edges import IllegalEdge, NoSuchEdge
from dicechess.facade.trees import Mapped
from dicechess.facade.views import Boards, Chances, Listing, Pieces, Squares
from dicechess.pictures.drawing import Picture
from dicechess.plumbing.lazy import Children
from dicechess.rules import Rule, Rules
from dicechess.tree import GameTree
from dicechess.turns import Turns


def board_of(placement: Placement, *stored: object) -> Board:
    position = ("side", "rules", "rights", "targets")
    names = (*position, "dice", "clock", "move_number", "late_pawns", "spare")
    return board_with(placement, **dict(zip(names, stored, strict=True)))


VIEWS = (Boards, Chances, Listing, Pieces, Squares, Turns, TurnValues, Children, Mapped)
OTHERS = (board_of, as_dice, as_move, Rule, Picture, IllegalEdge, NoSuchEdge)
MOVED = {each.__name__: each for each in (*VIEWS, *OTHERS)} | {"Tree": GameTree}
FORMER_PLACES = (
    "exploring",
    *(f"exploring.{name}" for name in ("analysis", "editing", "starts", "trees")),
    *("facade.games", "facade.nodes", "facade.playing", "facade.queries", "facade.views"),
    *("board", "text.notation", "tree"),
)


def answer_at(package: str, places: Iterable[str], **moved: object) -> None:
    """Let `package` and these places in it find its public names, and `moved`, also after a _."""
    module = sys.modules[package]
    moved |= {name: getattr(module, name) for name in module.__all__}

    def find(name: str) -> object:
        if name.removeprefix("_") not in moved:
            why = f"module {package!r} has no attribute {name!r}"
            raise AttributeError(why, name=name, obj=module)
        return moved[name.removeprefix("_")]

    for place in (package, *(f"{package}.{each}" for each in places)):
        vars(sys.modules.setdefault(place, ModuleType(place)))["__getattr__"] = find


def _stored(rules: Rules) -> dict[str, object]:
    return {each.name: getattr(rules, each.name) for each in fields(Rules)}


def _restore(rules: Rules, state: Any) -> None:
    """An earlier release stored fewer switches, or a bare list of them."""
    names = (each.name for each in fields(Rules))
    named = state if isinstance(state, dict) else dict(zip(names, state, strict=False))
    vars(rules).update(_stored(Rules(**named)))


Rules.__getstate__, Rules.__setstate__ = _stored, _restore  # type: ignore[assignment, attr-defined, method-assign]
