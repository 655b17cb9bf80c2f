"""A house rule as a value: a user's pure function, which a rule set carries."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any, Literal

from dicechess.errors import FaultyRule, ParseError
from dicechess.support.parcels import Parcel, new_token
from dicechess.support.tidy import printable, quoted

Mark = Literal["adds", "changes", "keeps", "allows", "ends", "wins", "draws", "throws"]


@dataclass(frozen=True, repr=False)
class HouseRule:
    """It equals only its own copies, so a function that is defined anew is a new rule."""

    hook: Mark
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

    def fault(self, board: object, what: str) -> FaultyRule:
        return FaultyRule(printable(f"the house rule {self.name} {what}, on {board!r}"))

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", "")).strip("<>")

    def __reduce__(self) -> tuple[object, ...]:
        return HouseRule, (self.hook, Parcel(self.function, f"the rule {self.name}"), self.token)
