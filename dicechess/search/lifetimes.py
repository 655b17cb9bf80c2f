"""How long a memory lasts. One that holds answers of a house rule ends with the call that asked.

A house rule may read anything, such as a global that a notebook then changes.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any, TypeVar

from dicechess.house.answers import marked
from dicechess.terms.rules import Rules, without_house

T = TypeVar("T")
Shelf = Callable[[Callable[[Rules], Any], Rules], Any]
MOST_RULE_SETS = 3


def _made(kind: Callable[[Rules], T], rules: Rules) -> T:
    return kind(rules)


def new_shelf() -> Shelf:
    of_kind = cache(lru_cache(MOST_RULE_SETS))

    def shelf(kind: Callable[[Rules], Any], rules: Rules) -> Any:
        return of_kind(kind)(rules)

    vars(shelf)["clear"] = of_kind.cache_clear
    return shelf


LASTING = new_shelf()
OF_THIS_CALL = ContextVar[Shelf | None]("shelf", default=None)


def memory(kind: Callable[[Rules], T], rules: Rules) -> T:
    """The `kind(rules)` that is still to be trusted, or else a new one."""
    shelf = (OF_THIS_CALL.get() or _made) if rules.house else LASTING
    found: T = shelf(kind, rules)
    return found


def heeding(rules: Rules, *marks: str) -> Rules:
    """For a memory that only these marks can change: without them, the usual game's will do."""
    return rules if marked(rules, *marks) else without_house(rules)


class Recent(dict[Callable[..., Any], Any]):
    """Each function, with a cache of its own."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()

    def __missing__(self, function: Callable[..., Any]) -> Any:
        return self.setdefault(function, lru_cache(64)(function))
