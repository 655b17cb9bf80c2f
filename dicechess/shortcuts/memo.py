"""A pure function of small values need not run twice."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=2**14)
def remembered(plain: Callable[..., Any], *arguments: Any) -> Any:
    return plain(*arguments)


def if_hashable(plain: Callable[..., Any], *arguments: Any) -> Any:
    """For a public function, which may be given a list."""
    try:
        return remembered(plain, *arguments)
    except TypeError:
        return plain(*arguments)
