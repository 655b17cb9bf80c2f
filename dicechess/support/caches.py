"""Caches for pure functions. Each is bounded, and tells equal values of two types apart."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def cached(function: F) -> F:
    """Keep the latest answers of a pure function of small values."""
    return cast(F, lru_cache(maxsize=2**13, typed=True)(function))


def hash_once(value: Any) -> int:
    """The hash of a frozen dataclass, worked out at its first use."""
    if "_hash" not in (known := vars(value)):
        known["_hash"] = hash(tuple(getattr(value, each.name) for each in fields(value)))
    return int(known["_hash"])


@cached
def _handle(rules: T) -> Callable[[], T]:
    """One object for all equal rule sets, which is quick to hash."""
    return lambda: rules


def _usual(rules: Any) -> Any:
    known = vars(rules)
    return known.get("_usual") or known.setdefault("_usual", _handle(replace(rules, house=())))


def without_house(rules: T) -> T:
    """The same rule set with no house rules."""
    return cast(T, _usual(rules)())


def cached_by_rules(function: F) -> F:
    """Like `cached`, where a rule set comes first. It keeps no house rule alive."""
    recall: Any = cached(lambda handle, *given: function(handle(), *given))
    return cast(F, wraps(function)(lambda rules, *given: recall(_usual(rules), *given)))


SEARCHES: dict[object, Any] = {}  # for a law, the search that is tested equal to it


def fast(law: F) -> F:
    """The search that gives the answers of `law` sooner. `search/choice.py` names them all."""
    return cast(F, SEARCHES.get(law, law))
