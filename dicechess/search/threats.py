"""Who attacks a cell, from memory; and the few moves that can change that."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from dicechess.laws.attack import attacks
from dicechess.search.options import RULES, SIDE, Option
from dicechess.search.placed import CODES, Placed, Placement, anywhere
from dicechess.state.facts import CODE, DECODED, Facts
from dicechess.state.reads import Memory
from dicechess.terms.piece import KING, Color
from dicechess.vectors import SQUARES

_plain = inspect.unwrap(attacks)  # two memories would learn everything twice
_attacks = Memory(lambda layout, origin, target: _plain(layout, SQUARES[origin], SQUARES[target]))


@lru_cache(maxsize=4 * len(SQUARES))
def _out_of_line(rules: int, target: int) -> set[Placed]:
    """The placed pieces that were found not to attack `target`, whatever else is on the board."""
    return set()


def attackers(
    facts: Any, pieces: Placement, target: int, read: set[int] | None = None
) -> Sequence[Placed]:
    """Those of `pieces` that attack `target`. What it took to find out is added to `read`."""
    found, harmless = [], _out_of_line(facts[RULES], target)
    for placed in pieces - harmless:
        does, reads = _attacks.recall(facts, (placed // CODES, target))
        if does:
            found.append(placed)
        elif reads == (placed // CODES, RULES):
            harmless.add(placed)
        if read is not None:
            read.update(reads)
    return found


def threatening(
    facts: Facts, pieces: Placement, options: Iterable[Option], color: Color
) -> Iterator[Option]:
    """The options after which a piece of `color` attacks the other king, if that still stands.

    Today's answer holds, unless the move changes a cell that it read, or brings a piece in line.
    """
    hunters, kings = anywhere(color), anywhere(color.other, (KING,))
    king, own = min(pieces & kings) // CODES, pieces & hunters
    is_attacked = attackers(facts, own, king, read := {king})
    # A house rule may place a piece of either colour.
    is_hunting = CODE[color] == facts[SIDE] or DECODED[facts[RULES]].house
    harmless = _out_of_line(facts[RULES], king)
    for option in options:
        may_come_in_line = is_hunting and not harmless >= hunters.intersection(option.toggled)
        if read.isdisjoint(option.writes) and not may_come_in_line:
            if is_attacked:
                yield option
        elif not option.takes_king:
            moved_king = kings.intersection(option.toggled) - pieces
            target = min(moved_king) // CODES if moved_king else king
            hunters_then = own ^ hunters.intersection(option.toggled)
            if attackers(option.cells_after(facts), hunters_then, target):
                yield option
