"""Where names are found: by a pickle, new or stored, and by someone who calls a module."""

import sys
from collections.abc import Iterable
from dataclasses import fields
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from dicechess.board import Board, Placement, board_with
from dicechess.facade import arguments, views
from dicechess.facade.analysis import TurnValues
from dicechess.facade.edges import IllegalEdge, NoSuchEdge
from dicechess.facade.trees import Mapped
from dicechess.pictures.drawing import Picture
from dicechess.plumbing.lazy import Children
from dicechess.rules import Rule, Rules
from dicechess.tree import GameTree
from dicechess.turns import Turns

# What a pickle of a public value may hold besides.
PARTS = (
    *(board_with, Rule, Turns, Children, Mapped, TurnValues, Picture, IllegalEdge, NoSuchEdge),
    *(views.Listing, views.Squares, views.Boards, views.Pieces, views.Chances),
    *(arguments.as_dice, arguments.as_move),
)
# Stored pickles name these places for things that have moved since.
FORMER_PLACES = (
    *("exploring", "exploring.analysis", "exploring.editing"),
    *("exploring.starts", "exploring.trees", "text.notation", "tree", "board"),
    *("facade.games", "facade.nodes", "facade.playing", "facade.queries", "facade.views"),
)


def publish(package: str, parts: Iterable[Any] = (), former_places: Iterable[str] = ()) -> None:
    """Let new pickles name `package`, so that files can move, and stored ones still load."""
    module = sys.modules[package]
    public = {name: getattr(module, name) for name in module.__all__}
    for name, each in public.items():
        if callable(each) and not _is_public_at_home(name, each):
            each.__module__ = package
    for part in parts:
        part.__module__, part.__qualname__ = package, f"_{part.__name__}"
        setattr(module, part.__qualname__, part)
    moved = public | {part.__name__: part for part in parts} | {"Tree": GameTree}
    moved["board_of"] = _stored_board
    if package == "dicechess":
        module._board_of = _stored_board  # type: ignore[attr-defined]

    def find(name: str) -> Any:
        if name not in moved:
            raise AttributeError(name)
        return moved[name]

    for place in (f"{package}.{each}" for each in former_places):
        vars(sys.modules.setdefault(place, ModuleType(place)))["__getattr__"] = find


def _is_public_at_home(name: str, value: Any) -> bool:
    home = sys.modules[value.__module__]
    return name in getattr(home, "__all__", ()) and getattr(home, name) is value


class NotAFunction(ModuleType):
    """`dc.validate` looks like a function, so a call of it says what was meant."""

    def __call__(self, *given: object, **named: object) -> NoReturn:
        name = self.__name__.rpartition(".")[2]
        meant = [name] if name in self.__all__ else filter(str.islower, self.__all__)
        calls = " or ".join(f"dc.{name}.{each}(...)" for each in meant)
        raise TypeError(f"dc.{name} is a module: call {calls}")

    def __reduce__(self) -> tuple[object, ...]:
        """A user's function that goes to another process takes its modules along, by name."""
        return import_module, (self.__name__,)


def _stored_board(placement: Placement, *stored: Any) -> Board:
    names = "side rules rights targets dice clock move_number late_pawns spare"
    return board_with(placement, **dict(zip(names.split(), stored, strict=True)))


def _stored(rules: Rules) -> dict[str, Any]:
    return {each.name: getattr(rules, each.name) for each in fields(Rules)}


def _restore(rules: Rules, state: Any) -> None:
    """An earlier release stored fewer switches, or a bare list of them."""
    names = (each.name for each in fields(Rules))
    named = state if isinstance(state, dict) else dict(zip(names, state, strict=False))
    vars(rules).update(_stored(Rules(**named)))


Rules.__getstate__, Rules.__setstate__ = _stored, _restore  # type: ignore[assignment, attr-defined, method-assign]
