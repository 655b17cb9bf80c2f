"""A house rule may read a global that is later changed. Then all it has said is forgotten."""

import io
import marshal
import pickle
import sys
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

from toolz import concat, dissoc

from dicechess.search.dice_left import dice_left
from dicechess.search.goals import goals_of
from dicechess.search.interned import all_interned
from dicechess.search.options import all_options
from dicechess.search.perft import all_counts
from dicechess.search.pieces import along_a_ray, piece_memories
from dicechess.support.parcels import CACHED, new_token
from dicechess.support.values import remembered
from dicechess.terms.rules import Rules

MOST_RULE_SETS = 64
LIBRARIES = {*sys.stdlib_module_names, "dicechess"}
SLOTS = ("__dict__", "__weakref__", "__dataclass_fields__", "_abc_impl")  # no data of the user's
_known: dict[Rules, bytes] = {}


def forget_if_changed(rules: Rules) -> None:
    state = _all_within_reach([rule.function for rule in rules.house])
    if _known.setdefault(rules, state) != state or len(_known) > MOST_RULE_SETS:
        for memory in (all_options, along_a_ray, piece_memories, dice_left, goals_of):
            memory.cache_clear()
        for table in (all_interned, all_counts, _known):
            table.clear()
        _known[rules] = state


def _all_within_reach(functions: object) -> bytes:
    """Bytes that change with any code or data that these can get at. In doubt, they always do."""
    try:
        _Describer(file := io.BytesIO()).dump(functions)
    except Exception:
        return new_token()
    return file.getvalue()


class _Describer(pickle.Pickler):
    """It writes a user's functions and classes as what they hold, and not as their names."""

    def reducer_override(self, each: Any) -> Any:
        if isinstance(each, FunctionType):
            return list, (), None, iter(_held_by(each))
        if isinstance(each, type) and not _is_library(each.__module__):
            parts = dissoc(dict(vars(each)), *SLOTS).values()
            own = (getattr(part, "fget", part) for part in parts)
            return list, (), None, chain(own, each.__bases__)
        if isinstance(each, ModuleType | staticmethod | classmethod | CACHED):
            return list, (), None, iter([each.__name__, getattr(each, "__wrapped__", None)])
        return NotImplemented


def _is_library(module: object) -> bool:
    return str(module).partition(".")[0] in LIBRARIES


def _held_by(function: FunctionType) -> list[object]:
    if _is_library(function.__globals__.get("__name__")):
        return [function.__qualname__, function.__dict__]
    names, spaces = _names_in(function.__code__), [function.__globals__]
    held = [cell.cell_contents for cell in function.__closure__ or ()]
    for space in spaces:
        held += [space[name] for name in names if name in space]
        modules = (vars(each) for each in held if isinstance(each, ModuleType))
        spaces += [each for each in modules if not any(each is seen for seen in spaces)]
    defaults = function.__defaults__, function.__kwdefaults__
    return [marshal.dumps(function.__code__, 2), *defaults, function.__dict__, *held]


@remembered
def _names_in(code: CodeType) -> list[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    texts = (each for each in code.co_consts if isinstance(each, str))
    return [*code.co_names, *texts, *concat(inner)]
