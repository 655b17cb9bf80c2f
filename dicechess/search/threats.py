"""Who attacks a cell, from memory; and the few moves that can change that."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dicechess.laws.attack import attacks
from dicechess.search.facts import CODE, HAS_HOUSE, SIDE, Facts
from dicechess.search.options import Option
from dicechess.search.placed import CODES, Placed, Placement, anywhere
from dicechess.search.reads import Memory
from dicechess.terms.piece import KING, Color
from dicechess.terms.rules import Rules
from dicechess.vectors import SQUARES


class Threats:
    def __init__(self, rules: Rules) -> None:
        self._attacks = Memory(
            rules, lambda layout, *cells: attacks(layout, *map(SQUARES.__getitem__, cells))
        )
        # For each cell, the placed pieces that do not attack it, whatever else is on the board.
        self._out_of_line = [set[Placed]() for _ in SQUARES]

    def attackers(
        self, facts: Any, pieces: Placement, target: int, read: set[int] | None = None
    ) -> Sequence[Placed]:
        """Those of `pieces` that attack `target`. What it took to find out is added to `read`."""
        found = []
        harmless = self._out_of_line[target]
        for placed in pieces - harmless:
            does, reads = self._attacks.recall(facts, (placed // CODES, target))
            if does:
                found.append(placed)
            elif reads == (placed // CODES,):
                harmless.add(placed)
            if read is not None:
                read.update(reads)
        return found

    def threatening(
        self, facts: Facts, pieces: Placement, options: Iterable[Option], color: Color
    ) -> Iterator[Option]:
        """The options after which a piece of `color` attacks the other king, if that still stands.

        Today's answer holds, unless the move changes a cell it read, or brings a piece in line.
        """
        hunters = anywhere(color)
        kings = anywhere(color.other, (KING,))
        king = min(pieces & kings) // CODES
        own = pieces & hunters
        is_attacked = self.attackers(facts, own, king, read := {king})
        # A house rule may place a piece of either colour.
        is_hunting = CODE[color] == facts[SIDE] or facts[HAS_HOUSE]
        harmless = self._out_of_line[king]
        for option in options:
            may_come_in_line = is_hunting and not harmless >= hunters.intersection(option.toggled)
            if read.isdisjoint(option.writes) and not may_come_in_line:
                if is_attacked:
                    yield option
            elif not option.takes_king:
                moved_king = kings.intersection(option.toggled) - pieces
                target = min(moved_king) // CODES if moved_king else king
                hunters_then = own ^ hunters.intersection(option.toggled)
                if self.attackers(option.cells_after(facts), hunters_then, target):
                    yield option
