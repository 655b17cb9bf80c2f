"""Who attacks a square, from memory; and the few moves that can change that."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from dicechess.attacks import attacks
from dicechess.piece import KING, Color
from dicechess.shortcuts.memories.facts import CODE, Facts
from dicechess.shortcuts.memories.reads import Memory
from dicechess.shortcuts.searches.options import (
    RULES,
    SIDE,
    Man,
    Men,
    Option,
    all_men,
    with_cells_after,
)
from dicechess.vectors import SQUARES

_attacks = Memory(lambda layout, origin, target: attacks(layout, SQUARES[origin], SQUARES[target]))


@lru_cache(maxsize=4 * len(SQUARES))
def _out_of_line(rules: int, target: int) -> set[Man]:
    """The men that were found not to attack `target`, whatever else stands on the board."""
    return set()


def attackers(facts: Any, men: Men, target: int, watched: set[int] | None = None) -> Sequence[Man]:
    """Those of `men` that attack `target`. What it took to find out is added to `watched`."""
    found, harmless = [], _out_of_line(facts[RULES], target)
    for man in men - harmless:
        does, reads = _attacks.recall(facts, (man % 64, target))
        if does:
            found.append(man)
        elif reads == (man % 64, RULES):
            harmless.add(man)
        if watched is not None:
            watched.update(reads)
    return found


def threatening(
    facts: Facts, men: Men, options: Iterable[Option], color: Color
) -> Iterator[Option]:
    """The options after which a piece of `color` attacks the other king, if that still stands.

    Today's answer holds, unless the move changes a cell that it read, or brings a piece in line.
    """
    hunters, thrones = all_men(color), all_men(color.other, (KING,))
    king, own = min(men & thrones) % 64, men & hunters
    is_attacked = attackers(facts, own, king, watched := {king})
    is_hunting, harmless = CODE[color] == facts[SIDE], _out_of_line(facts[RULES], king)
    for option in options:
        flips = option.flips
        may_come_in_line = is_hunting and not harmless >= hunters.intersection(flips)
        if watched.isdisjoint(option.writes) and not may_come_in_line:
            if is_attacked:
                yield option
        elif not option.takes_king:
            target = min(thrones.intersection(flips) - men, default=king) % 64
            moved = own ^ hunters.intersection(flips)
            if attackers(with_cells_after(facts, option), moved, target):
                yield option
