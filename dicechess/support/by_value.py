"""Send a user's function to another process. Plain pickle cannot, if it is from a notebook."""

import io
import os
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from dicechess.errors import DiceChessError

CACHED = type(lru_cache(int))
HOUSE_FILE = "__house__"  # the module that `--house` runs
PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


def new_token() -> bytes:
    """What tells a value and its copies from all others, in any process."""
    return os.urandom(16)


class ByValue(NamedTuple):
    """Pickle this, and `content` is what comes out."""

    content: object
    name: str

    def __reduce__(self) -> tuple[object, ...]:
        return opened, (packed(self.content, self.name), self.name, PYTHON)


def packed(content: object, name: str) -> bytes:
    import cloudpickle

    if house_file := sys.modules.get(HOUSE_FILE):  # no other process could import it
        cloudpickle.register_pickle_by_value(house_file)

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: Any) -> Any:
            return by_value(each) if is_lost_by_name(each) else super().reducer_override(each)

    try:
        Packer(file := io.BytesIO()).dump(content)
    except Exception as error:
        raise unsendable(name, error) from None
    return file.getvalue()


def unsendable(name: str, error: Exception) -> DiceChessError:
    return DiceChessError(f"{name} cannot be sent to another process: {error}")


def is_lost_by_name(function: Any) -> bool:
    """cloudpickle sends a function under `functools.cache` by its name alone."""
    if not isinstance(function, CACHED):
        return False
    home = function.__module__
    module = None if home in ("__main__", HOUSE_FILE) else sys.modules.get(home)
    return getattr(module, function.__wrapped__.__name__, None) is not function


def by_value(function: Any) -> tuple[object, ...]:
    return _cached, (function.__wrapped__, function.cache_parameters())


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def opened(
    content: bytes, name: str, python: str, load: Callable[[bytes], Any] | None = None
) -> Any:
    """The code of another version of Python would crash this one."""
    import pickle

    if python != PYTHON:
        raise DiceChessError(f"{name} was packed by {python}, and cannot run on {PYTHON}")
    try:
        return (load or pickle.loads)(content)
    except ImportError as error:
        why = f"needs the module {error.name}, which the process that received it cannot import"
        raise DiceChessError(f"{name} {why}") from None
