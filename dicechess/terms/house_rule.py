"""A house rule as a value: a user's pure function, which a rule set carries."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any, Literal

from dicechess.errors import FaultyRule, ParseError
from dicechess.support.parcels import Parcel, new_token
from dicechess.support.tidy import printable, quoted


@dataclass(frozen=True, repr=False)
class HouseRule:
    """It equals only its own copies, so a function that is defined anew is a new rule."""

    hook: Literal["keeps", "allows", "wins"]
    function: Callable[..., Any] = field(compare=False)
    token: bytes = field(default_factory=new_token)

    def __post_init__(self) -> None:
        if not (callable(self.function) and repr(self).isidentifier()):
            raise ParseError("house", f"{quoted(self.function)} is not a function with a name")

    @property
    def name(self) -> str:
        return repr(self).replace("_", "-")

    @property
    def sentence(self) -> str:
        text = getdoc(self.function) or f"The house rule {self.name} holds."
        return printable(" ".join(text.split()))

    def __call__(self, board: object, *given: object) -> Any:
        return self.function(board, *given)

    def fault(self, board: object, what: str | Exception) -> FaultyRule:
        told = what if isinstance(what, str) else f"raised {type(what).__name__}: {what}"
        blamed = FaultyRule(printable(f"the house rule {self.name} {told}, on {board!r}"))
        return what if isinstance(what, FaultyRule) else blamed

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", "")).strip("<>")

    def __reduce__(self) -> tuple[object, ...]:
        return HouseRule, (self.hook, Parcel(self.function, f"the rule {self.name}"), self.token)
