"""Speed-ups. Each equals the plain function that names it, and asks the rules for all it knows.

With DICECHESS_PLAIN=1 in the environment, none is used.
"""

import os
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

PLAIN = os.environ.get("DICECHESS_PLAIN", "").strip().lower() not in ("", "0", "no", "false")
MARKED: list[tuple[str, Callable[..., Any]]] = []  # each shortcut's name, and where it is used


def shortcut(name: str) -> Callable[[F], F]:
    """Answer with `name`, a function in this package that takes the plain one and its arguments.

    It is named, not imported, because it imports the rules.
    """

    def mark(plain: F) -> F:
        fast: Any = None

        @wraps(plain)
        def either(*arguments: Any, **named: Any) -> Any:
            nonlocal fast
            if PLAIN or named:
                return plain(*arguments, **named)
            if fast is None:
                module, function = name.split(".")
                fast = getattr(import_module(f"{__name__}.{module}"), function)
            return fast(plain, *arguments)

        MARKED.append((name, either))
        return plain if PLAIN else cast(F, either)

    return mark
