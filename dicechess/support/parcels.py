"""Send a user's function to another process. Plain pickle cannot, if it is from a notebook."""

import io
import os
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from dicechess.errors import DiceChessError

CACHED = type(lru_cache(int))
PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


def new_token() -> bytes:
    """What tells a value and its copies from all others, in any process."""
    return os.urandom(16)


class Parcel(NamedTuple):
    """Pickle this, and `content` is what comes out."""

    content: object
    name: str

    def __reduce__(self) -> tuple[object, ...]:
        return opened, (packed(self.content, self.name), self.name, PYTHON)


def packed(content: object, name: str) -> bytes:
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: Any) -> Any:
            """cloudpickle sends a function under `functools.cache` by its name alone."""
            if isinstance(each, CACHED) and not _can_be_imported(each):
                return _cached, (each.__wrapped__, each.cache_parameters())
            return super().reducer_override(each)

    try:
        Packer(file := io.BytesIO()).dump(content)
    except Exception as error:
        raise DiceChessError(f"{name} cannot be sent to another process: {error}") from None
    return file.getvalue()


def _can_be_imported(function: Any) -> bool:
    module = None if function.__module__ == "__main__" else sys.modules.get(function.__module__)
    return getattr(module, function.__name__, None) is function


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
