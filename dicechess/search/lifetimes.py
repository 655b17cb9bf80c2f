"""How long a memory lasts. One that holds answers of a house rule ends with the call that asked.

A house rule may read anything, such as a global that a notebook then changes.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from operator import call
from typing import Any, TypeVar, cast

from dicechess.model.rule_set import Rules

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
MOST_MEMORIES = 4
Memories = dict[tuple[Callable[[Rules], Any], Rules], Any]
_lasting: Any = lru_cache(MOST_MEMORIES)(call)
_of_this_call = ContextVar[Memories | None]("memories", default=None)


def kept(make: Callable[[Rules], T], rules: Rules) -> T:
    """The `make(rules)` that is still to be trusted, or else a new one."""
    found: T | None
    if not rules.house:
        found = _lasting(make, rules)
    elif (memories := _of_this_call.get()) is None:
        found = make(rules)
    elif (found := memories.get((make, rules))) is None:
        if len(memories) >= MOST_MEMORIES:
            memories.clear()
        found = memories[make, rules] = make(rules)
    return found


def with_house_rule_cache(work: F, memories: Memories | None = None) -> F:
    """During each call of `work`, what a house rule has said is trusted."""

    @wraps(work)
    def trusting(*given: Any, **named: Any) -> Any:
        if _of_this_call.get() is not None:
            return work(*given, **named)
        token = _of_this_call.set({} if memories is None else memories)
        try:
            return work(*given, **named)
        finally:
            _of_this_call.reset(token)

    return cast(F, trusting)


def as_users_code(function: F) -> F:
    """Keep no answer of a house rule into or past `function`, which may change what one reads."""

    def apart(*given: Any, **named: Any) -> Any:
        token = _of_this_call.set(None)
        try:
            return function(*given, **named)
        finally:
            _of_this_call.reset(token)
            (_of_this_call.get() or {}).clear()

    apart.__name__ = str(getattr(function, "__name__", function))
    return cast(F, apart)
