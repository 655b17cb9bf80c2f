"""Send a user's function to another process. Plain pickle cannot, if it is from a notebook."""

import os
import sys
from typing import NamedTuple

from dicechess.errors import DiceChessError

PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


def new_token() -> bytes:
    """What tells a value and its copies from all others, in any process."""
    return os.urandom(16)


class Parcel(NamedTuple):
    """Pickle this, and `content` is what comes out."""

    content: object
    name: str

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        try:
            return opened, (cloudpickle.dumps(self.content), self.name, PYTHON)
        except Exception as error:
            why = f"{self.name} cannot be sent to another process: {error}"
            raise DiceChessError(why) from None


def opened(packed: bytes, name: str, python: str) -> object:
    """The code of another version of Python would crash this one."""
    import pickle

    if python != PYTHON:
        raise DiceChessError(f"{name} was packed by {python}, and cannot run on {PYTHON}")
    return pickle.loads(packed)
