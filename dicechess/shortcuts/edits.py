"""What the rules write for a move, remembered by what they read."""

from functools import lru_cache
from inspect import unwrap
from typing import Any

from dicechess.effects import after, handed_over
from dicechess.move import Move
from dicechess.shortcuts.facts import Facts, facts_of, other_fields
from dicechess.shortcuts.reads import Memory, Spy


class Edit:
    """The facts that change, with their new values, and the men that come or go."""

    __slots__ = ("changed", "flips", "written")

    def __init__(self, changes: tuple[tuple[int, Any, Any], ...]) -> None:
        self.written = tuple([(index, new) for index, _, new in changes])
        self.changed = tuple([index for index, _, _ in changes])
        cells = [change for change in changes if change[0] < 64]
        self.flips = frozenset([16 * at + code for at, *codes in cells for code in codes if code])

    def on(self, facts: Facts) -> tuple[Any, ...]:
        edited = list(facts)
        for index, fact in self.written:
            edited[index] = fact
        return tuple(edited)


_shared = lru_cache(maxsize=2**12)(Edit)
_after, _handed_over = unwrap(after), unwrap(handed_over)


def edit_to(facts: Facts, new: dict[int, Any]) -> Edit:
    return _shared(tuple([(at, facts[at], fact) for at, fact in new.items() if facts[at] != fact]))


def _edit(spy: Spy, key: tuple[Any, ...]) -> Edit:
    """With no move, the turn is handed over."""
    result = _after(spy, key[0]) if key[0] else _handed_over(spy)
    return edit_to(facts_of(spy), result.cells.written | dict(enumerate(other_fields(result), 64)))


_recall = Memory(_edit, given=lambda key: range(64, 63 + len(key)), most=8000).recall


def edit_of(facts: Facts, move: Move | None) -> Edit:
    edit: Edit = _recall(facts, (move, *facts[64:]))[0]
    return edit
