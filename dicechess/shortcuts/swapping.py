"""Put speed-ups in place of the plain functions, wherever the package has imported those."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple

Function = Callable[..., Any]


class SpeedUp(NamedTuple):
    plain: Function
    fast: Function


_in_use: list[SpeedUp] = []


def speeds_up(plain: Function, when: Function | None = None) -> Callable[[Function], SpeedUp]:
    """Say which function this one stands for, and `when` it may, given the same arguments."""

    def paired(fast: Function) -> SpeedUp:
        @wraps(plain)
        def either(*given: Any, **named: Any) -> Any:
            applies = not named and (when is None or when(*given))
            return fast(*given) if applies else plain(*given, **named)

        return SpeedUp(plain, either)

    return paired


def swap_in(speed_ups: Iterable[SpeedUp]) -> None:
    """These replace any that are in use."""
    _rebind({id(fast): plain for plain, fast in _in_use})
    _in_use[:] = speed_ups
    _rebind({id(plain): fast for plain, fast in _in_use})


def _rebind(replacements: dict[int, Function]) -> None:
    """The shortcuts themselves keep the plain functions."""
    names = [name for name in sys.modules if f"{name}.".startswith("dicechess.")]
    modules = [sys.modules[name] for name in names if ".shortcuts" not in name and replacements]
    classes = {each for module in modules for each in vars(module).values() if type(each) is type}
    for holder in (*modules, *classes):
        for name in [name for name, each in vars(holder).items() if id(each) in replacements]:
            setattr(holder, name, replacements[id(vars(holder)[name])])
