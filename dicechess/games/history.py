"""What a game is made of."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import dicechess as dc
from dicechess.support.collections import FrozenMapping
from dicechess.support.text import quoted


class Played(NamedTuple):
    rolled: dc.Board
    turn: dc.Turn
    after: dc.Board


class Comment(NamedTuple):
    """It follows so many moves of a turn. Turns count from 1, and 0 is before the first."""

    turn: int
    move: int
    text: str


Tags = FrozenMapping[str, str]  # what a record says about a game, such as who played it


def as_tags(given: Mapping[str, object] | None) -> Tags:
    if strange := [name for name in given or () if not re.fullmatch(r"\w+", str(name))]:
        raise dc.ParseError("tags", f"{quoted(strange[0])} is not a name of letters and digits")
    return FrozenMapping({name: str(value) for name, value in (given or {}).items()})
