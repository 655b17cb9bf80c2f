"""A house rule as a value: a user's pure function, which a rule set carries."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any

from dicechess.errors import DiceChessError, ParseError
from dicechess.house.kinds import KINDS_OF_RULE
from dicechess.support.by_value import ByValue, new_token
from dicechess.support.text import printable, quoted


@dataclass(frozen=True, repr=False)
class HouseRule:
    """It equals only its own copies, so a function that is defined anew is a new rule."""

    mark: str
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

    def check(self, dice: int) -> None:
        if self.mark in ("throws", "pays") and not dice:
            raise DiceChessError(f"a house rule that {self.mark} goes only with dice")

    def amend(self, topic: str, answer: Any, layout: Any, *given: Any) -> Any:
        amender = KINDS_OF_RULE[self.mark].get(topic)
        return amender(self, answer, layout, *given) if amender else answer

    def __call__(self, board: object, *given: object) -> Any:
        return self.function(board, *given)

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", "")).strip("<>")

    def __reduce__(self) -> tuple[object, ...]:
        return HouseRule, (self.mark, ByValue(self.function, f"the rule {self.name}"), self.token)
