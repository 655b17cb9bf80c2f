"""An *option* is a move, with what the rules say that it costs and changes."""

from dicechess.house.kinds import ending_rule, kings_gained, moved_after
from dicechess.laws.castling import rights_after
from dicechess.laws.effects import changes, resets_clock
from dicechess.laws.enpassant import late_pawns_after, targets_after, targets_left
from dicechess.laws.payment import price
from dicechess.search.facts import (
    CODE,
    DECODED,
    HAS_HOUSE,
    MOVED,
    RIGHTS,
    SIDE,
    Facts,
    facts_of,
    layout_from,
)
from dicechess.search.placed import CODES, placement_of
from dicechess.state.layout import Layout, cell, mover_of
from dicechess.state.move import Move

MOST_HISTORIES = 12  # remembered for each option


class Option:
    def __init__(self, layout: Layout, move: Move) -> None:
        facts = facts_of(layout)
        origin = cell(move.origin)
        squares = changes(layout, move)
        self.move = move
        self.mover = CODES * origin + facts[origin]
        self.price = CODE[price(layout, move)]
        self.resets_clock = resets_clock(layout, move)
        color = mover_of(layout, move).color
        self.loses_king = kings_gained(layout, squares, color) < 0
        self.takes_king = kings_gained(layout, squares, color.other) < 0
        self._squares = squares
        self._left = targets_left(layout, move, squares)
        self._rules = layout.rules
        self._ended_by = CODE[ending_rule(layout, move)]
        self.writes = {cell(square): CODE[piece] for square, piece in squares.items()}
        leaving = placement_of({index: facts[index] for index in self.writes})
        self.toggled = tuple(leaving ^ placement_of(self.writes))  # placed pieces that come or go
        self._histories: dict[Facts, Facts] = {}

    def cells_after(self, facts: Facts) -> list[int]:
        """The other facts stay as they were."""
        edited = list(facts)
        for index, code in self.writes.items():
            edited[index] = code
        return edited

    def facts_after(self, facts: Facts) -> Facts:
        edited = self.cells_after(facts)
        edited[RIGHTS:MOVED] = self._histories.get(facts[SIDE:MOVED]) or self._history_after(facts)
        if facts[HAS_HOUSE]:
            moved = moved_after(DECODED[facts[MOVED]], self._squares)
            edited[MOVED:HAS_HOUSE] = CODE[moved], self._ended_by
        return tuple(edited)

    def _history_after(self, facts: Facts) -> Facts:
        """The rights, targets and late pawns. The cells that these rest on are the option's own."""
        if len(self._histories) == MOST_HISTORIES:
            self._histories.clear()
        layout = layout_from(facts, self._rules)
        squares = self._squares
        rights = rights_after(layout, squares)
        targets = targets_after(layout, squares, self._left)
        history = CODE[rights], CODE[targets], CODE[late_pawns_after(layout, squares)]
        return self._histories.setdefault(facts[SIDE:MOVED], history)
