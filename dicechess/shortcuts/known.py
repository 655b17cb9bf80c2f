"""All rolls, and all orders of the same moves, meet the same layouts. Each is worked out once."""

from functools import cached_property, lru_cache
from inspect import unwrap
from typing import Any

from pyrsistent import pvector

from dicechess.layout import Layout, is_over
from dicechess.move import Move
from dicechess.shortcuts.edits import Edit, edit_of
from dicechess.shortcuts.facts import KINGS, PIECES, Facts, Plain, View, facts_of

MOST_LAYOUTS = 2048
KING_CODES = tuple(KINGS.values())
_WHITE_KINGS, _BLACK_KINGS = (frozenset(range(code, 1024, 16)) for code in KING_CODES)
_is_over = unwrap(is_over)
Men = frozenset[int]  # each piece, as 16 times its cell plus its code


class Known(View):
    """A layout, with room for what is found out about it."""

    facts: Facts
    men: Men
    found: dict[Any, Any]
    is_over: bool

    def __init__(self, facts: Facts, men: Men) -> None:
        state = self.__dict__
        state["_facts"] = state["facts"] = facts
        state["men"], state["found"] = men, {}
        # Only a layout that lacks a king is put to the rule.
        lacks_a_king = men.isdisjoint(_WHITE_KINGS) or men.isdisjoint(_BLACK_KINGS)
        state["is_over"] = lacks_a_king and _is_over(self)

    @cached_property
    def cells(self) -> Any:
        return pvector([PIECES[code] for code in self.facts[:64]])


_known: dict[Facts, Known] = {}


def _remember(facts: Facts, men: Men) -> Known:
    if len(_known) >= MOST_LAYOUTS:
        for each in list(_known.values()):
            each.found.clear()
        _known.clear()
    known = _known[facts] = Known(facts, men)
    return known


def know(layout: Layout) -> Known:
    if type(layout) is Known:
        return layout
    facts = tuple(facts_of(layout))
    men = (16 * at + code for at, code in enumerate(facts[:64]) if code)
    return _known.get(facts) or _remember(facts, frozenset(men))


def moved(known: Known, move: Move) -> tuple[Known, Edit]:
    """The layout after `move`, shared with all other ways to reach it."""
    found: tuple[Known, Edit] | None = known.found.get(move)
    if found is None:
        edit = edit_of(known.facts, move)
        facts = edit.on(known.facts)
        reached = _known.get(facts) or _remember(facts, known.men ^ edit.flips)
        found = known.found[move] = reached, edit
    return found


def after(plain: Plain, layout: Layout, move: Move | None = None) -> Known:
    """This one is not kept: most are used once, and all that is kept costs the collector time."""
    known = know(layout)
    edit = edit_of(known.facts, move)
    return Known(edit.on(known.facts), known.men ^ edit.flips)


@lru_cache(maxsize=1024)
def _call(plain: Plain, known: Known, *arguments: Any) -> Any:
    return plain(known, *arguments)


def remembered(plain: Plain, layout: Layout, *arguments: Any) -> Any:
    return _call(plain, know(layout), *arguments)
