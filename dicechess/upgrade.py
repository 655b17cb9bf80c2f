"""Open a pickle that an earlier release wrote. Nothing else knows where things used to be."""

import io
import pickle
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import MappingProxyType
from typing import IO, Any

from dicechess.model.board import Board
from dicechess.model.layout import pieces
from dicechess.model.rule_set import Rules
from dicechess.notation.boards import Placement, board_with
from dicechess.notation.collections import Pieces
from dicechess.notation.rule_sets import NAMED_SWITCHES
from dicechess.oracle.report import Report
from dicechess.rules.rolling import chances
from dicechess.support.by_value import opened
from dicechess.support.collections import FrozenMapping
from dicechess.support.trees import Children
from dicechess.tree import GameTree

__all__ = ["load"]

# A pickle names each class and function by its module. One that has left a place in the first
# column is found, by its name, in one of the modules in the second.
FORMER_PLACES = {
    "dicechess.games": "games games.game games.history games.evaluating games.matches.comparing "
    "games.matches.playing oracle",
    "dicechess.oracle": "oracle",
    "dicechess": "__init__ analysis.exact analysis.solving tree errors pictures.drawing "
    "support.collections support.by_value house.rule house.answers model.rule_names model.layout "
    "notation.boards notation.arguments notation.collections turns slide vectors system.failures "
    "support.trees",
}
FORMER_NAMES = {"Mishap": "FailureKind", "Steering": "EvaluatingPlayer"}


def _module_or_package(name: str) -> Any:
    """The code of a house rule may name a module of ours that it never used, and that is gone."""
    try:
        return import_module(name)
    except ImportError:
        if not name.startswith("dicechess."):
            raise
        return import_module("dicechess")


def _board_of(placement: Placement, *stored: object) -> Board:
    names = "side rules rights targets dice clock move_number late_pawns spare"
    return board_with(placement, **dict(zip(names.split(), stored, strict=True)))


class _Children(Children):
    """They were stored as their node: either as an argument, or as their state."""

    def __init__(self, node: GameTree) -> None:
        self.__setstate__({"node": node})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(state["node"].children))


REPLACED = {
    "board_of": _board_of,
    # The code of a house rule is a pickle inside a pickle.
    "opened": partial(opened, load=lambda content: load(io.BytesIO(content))),
    "Children": _Children,
    "Tags": FrozenMapping,
    "Tree": GameTree,
}


class _Unpickler(pickle._Unpickler):
    """The one that is written in Python, since a stored state may have to be changed."""

    def find_class(self, module: str, name: str) -> Any:
        if (module.partition(".")[0], name) == ("cloudpickle", "subimport"):
            return _module_or_package
        if module.partition(".")[0] != "dicechess":  # not every Python has pyrsistent's part in C
            return super().find_class("pyrsistent" if module == "pvectorc" else module, name)
        if (bare := name.removeprefix("_")) in REPLACED:
            return REPLACED[bare]
        now = next(each for former, each in FORMER_PLACES.items() if module.startswith(former))
        places = (f"dicechess.{each}".removesuffix(".__init__") for each in now.split())
        for place in (module, *places):
            with suppress(ImportError, AttributeError):
                return getattr(import_module(place), FORMER_NAMES.get(bare, bare))
        return super().find_class(module, name)

    def load_build(self: Any) -> None:
        made, state = self.stack[-2:]
        if isinstance(made, Rules) and isinstance(state, list):
            self.stack[-1] = dict(zip(NAMED_SWITCHES, state, strict=False))
        elif isinstance(made, FrozenMapping):
            (items,) = state.values()
            of_a_board = pieces if isinstance(made, Pieces) else chances
            self.stack[-1] = {"_items": dict(of_a_board(items) if "_board" in state else items)}
        elif isinstance(made, Report) and state["failure"]:
            state.setdefault("failures", (state["failure"],))
        super().load_build()  # type: ignore[misc]

    dispatch = MappingProxyType({**pickle._Unpickler.dispatch, pickle.BUILD[0]: load_build})  # type: ignore[assignment]


def load(file: IO[bytes]) -> Any:
    """Open a pickle of any release. Like `pickle.load`, it can run any code: trust the file."""
    return _Unpickler(file).load()
