"""A wrong answer, and each thing that is wrong in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import dicechess as dc
from dicechess.move import Moves

if TYPE_CHECKING:
    from dicechess.oracle.verbs.request import Request

# What is true of a move or a position. `name=value` is a circumstance; a bare name is an event.
Traits = frozenset[str]
# How it is wrong: `missing`, `extra`, `repeated`, `field`, `count`, `refusal` or `failure`; and any
# detail that no one cause can have two of.
Kind = tuple[str, ...]


@dataclass(frozen=True)
class Difference:
    """`line` leads from the request's board to where a wrong count first shows."""

    request: "Request"
    expected: str
    actual: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    line: tuple[str, ...] = ()

    @property
    def is_refusal(self) -> bool:
        return self.actual.startswith("error")


@dataclass(frozen=True)
class Symptom:
    """One wrong thing. `suspects` has the traits of each move that might be to blame for it."""

    difference: Difference
    kind: Kind
    suspects: tuple[Traits, ...]
    items: tuple[str, ...] = ()  # of a list, the ones that are wrong in this way
    board: dc.Board | None = None
    moves: Moves = ()  # from `board`, up to the last suspect

    @property
    def request(self) -> "Request":
        return self.difference.request

    @property
    def events(self) -> Traits:
        """The traits of the last suspect, without its circumstances."""
        return frozenset(trait for trait in self.suspects[-1] if "=" not in trait)

    @property
    def suspect_moves(self) -> Moves:
        return self.moves[-len(self.suspects) :]
