"""A law gives the usual answer, and a house rule may amend it. The usual game has none."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, cast, runtime_checkable

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


@runtime_checkable
class Amendment(Protocol):
    """All that the laws know of a house rule."""

    @property
    def name(self) -> str: ...

    def check(self, dice: int) -> None:
        """Refuse a rule set with so many dice, if this has no meaning there."""

    def amend(self, topic: str, answer: Any, layout: Any, *given: Any) -> Any:
        """The answer on `topic` as this would have it. Mostly it is the same."""


def amend(topic: str, answer: T, layout: Any, *given: object) -> T:
    """Let each house rule, in order, amend what the one before it left."""
    for rule in layout.rules.house:
        answer = rule.amend(topic, answer, layout, *given)
    return answer


def amended(topic: str) -> Callable[[F], F]:
    """Open a law to amendment. Its first argument is a layout, which carries the rule set."""

    def opened(law: F) -> F:
        @wraps(law)
        def as_amended(board: Any, *given: object) -> Any:
            answer = law(board, *given)
            return amend(topic, answer, board, *given) if board.rules.house else answer

        return cast(F, as_amended)

    return opened
