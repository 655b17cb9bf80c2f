"""A layout as one hidden tuple, which is quick to hash, to search and, on any Python, to index."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import Any

from dicechess.board import Board
from dicechess.layout import Layout
from dicechess.piece import KINDS, KING, Color, Piece
from dicechess.rules import Rules
from dicechess.vectors import SQUARES, Position

Facts = Sequence[Any]  # the code of each of the 64 cells, and then the other fields
Plain = Callable[..., Any]
LAYOUT_FIELDS = tuple(each.name for each in fields(Layout))
BOARD_FIELDS = tuple(each.name for each in fields(Board))
PIECES = (None, *(Piece(color, kind) for color in Color for kind in KINDS))
CODES: dict[Any, int] = {piece: code for code, piece in enumerate(PIECES)}
KINGS = {color: CODES[color, KING] for color in Color}
_others = attrgetter(*LAYOUT_FIELDS[1:])
_all_fields = attrgetter(*LAYOUT_FIELDS)
_RULES = 63 + LAYOUT_FIELDS.index("rules")
# A rule set's fact is its place here, which is quicker to hash. None may pass for a piece's code.
_rule_sets: list[Rules | None] = [None] * len(PIECES)


@cache
def _code_of(rules: Rules) -> int:
    _rule_sets.append(rules)
    return _rule_sets.index(rules)


def other_fields(layout: Layout) -> list[Any]:
    return [_code_of(each) if type(each) is Rules else each for each in _others(layout)]


class View(Layout):
    """It passes for the layout that its facts describe."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__


for _index, _field in enumerate(LAYOUT_FIELDS[1:], 64):
    setattr(View, _field, property(lambda view, index=_index: view._facts[index]))  # type: ignore[misc]
View.rules = property(lambda view: _rule_sets[view._facts[_RULES]])  # type: ignore


def facts_of(layout: Any) -> Facts:
    facts: Facts | None = layout.__dict__.get("_facts")
    if facts is None:
        codes = map(CODES.__getitem__, layout.cells.tolist())
        facts = layout.__dict__["_facts"] = (*codes, *other_fields(layout))
    return facts


def pieces(plain: Plain, layout: Layout) -> Iterator[tuple[Position, Any]]:
    codes = facts_of(layout)[:64]
    return zip(compress(SQUARES, codes), map(PIECES.__getitem__, filter(None, codes)), strict=True)


def king_square(plain: Plain, layout: Layout, color: Color) -> Position | None:
    try:
        return SQUARES[facts_of(layout).index(KINGS[color], 0, 64)]
    except ValueError:
        return None


def kept_with_the_layout(plain: Plain, layout: Layout) -> Any:
    kept = layout.__dict__
    if plain.__name__ not in kept:
        kept[plain.__name__] = plain(layout)
    return kept[plain.__name__]


def board_on(plain: Plain, layout: Layout, *others: Any) -> Board:
    """The rules made these values, so they need no second check."""
    board = object.__new__(Board)
    values = zip(BOARD_FIELDS, (*_all_fields(layout), *others), strict=True)
    board.__dict__.update(values, _facts=layout.__dict__.get("_facts"))
    return board
