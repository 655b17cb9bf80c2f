"""A pure function of small values need not run twice."""

from collections.abc import Iterator
from functools import lru_cache, wraps
from typing import Any

from dicechess.shortcuts.swapping import Function, SpeedUp


def lasting(answer: Any) -> Any:
    """An edit may make a function a generator, which could be read only once."""
    return tuple(answer) if isinstance(answer, Iterator) else answer


def by_arguments(plain: Function) -> SpeedUp:
    remembered = lru_cache(maxsize=2**13)(lambda *given, **named: lasting(plain(*given, **named)))

    @wraps(plain)
    def recalled(*given: Any, **named: Any) -> Any:
        try:
            return remembered(*given, **named)
        except TypeError:  # an argument, such as a list, has no hash
            return plain(*given, **named)

    return SpeedUp(plain, recalled)


def with_the_value(plain: Function) -> SpeedUp:
    """For the hash of a value, which no cache could look up."""

    def recalled(value: Any) -> Any:
        try:
            return value._hash
        except AttributeError:
            return vars(value).setdefault("_hash", plain(value))

    return SpeedUp(plain, recalled)
