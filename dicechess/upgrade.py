"""Open a pickle that an earlier release wrote. Nothing else knows where things used to be."""

import io
import pickle
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import MappingProxyType
from typing import IO, Any

from dicechess.laws.chance import chances
from dicechess.oracle.report import Report
from dicechess.state.board import Board, Placement, board_with
from dicechess.state.layout import pieces
from dicechess.support.mappings import FrozenMapping
from dicechess.support.parcels import opened
from dicechess.terms.rules import NAMED_SWITCHES, Rules
from dicechess.text.views import Pieces
from dicechess.tree import Children, GameTree

__all__ = ["load"]

# A pickle names each class and function by its module. One that has left a place in the first
# column is found, by its name, in one of the modules in the second.
FORMER_PLACES = {
    "dicechess.games": "games games.game games.parts oracle",
    "dicechess.oracle": "oracle",
    "dicechess": "__init__ api.analysis tree errors pictures.drawing state.board "
    "support.mappings support.parcels house.rule house.answers terms.names text.arguments "
    "text.views turns vectors state.layout",
}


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
        if module.partition(".")[0] != "dicechess":  # not every Python has pyrsistent's part in C
            return super().find_class("pyrsistent" if module == "pvectorc" else module, name)
        if (bare := name.removeprefix("_")) in REPLACED:
            return REPLACED[bare]
        now = next(each for former, each in FORMER_PLACES.items() if module.startswith(former))
        places = (f"dicechess.{each}".removesuffix(".__init__") for each in now.split())
        for place in (module, *places):
            with suppress(ImportError, AttributeError):
                return getattr(import_module(place), bare)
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
    """Like `pickle.load`, which can run any code: open only files that you trust."""
    return _Unpickler(file).load()
