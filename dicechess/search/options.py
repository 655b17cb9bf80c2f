"""An *option* is a move, with what the rules say that it costs and changes."""

from typing import Any

from dicechess.house.kinds import moved_after
from dicechess.laws.castling import castle_of, rights_after, span
from dicechess.laws.effects import resets_clock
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
    Spy,
)
from dicechess.search.placed import CODES, placement_of
from dicechess.state.layout import Changes, Layout, cell, mover_of
from dicechess.state.move import Move
from dicechess.terms.piece import KING

MOST_HISTORIES = 24  # remembered for each option


class Option:
    def __init__(self, layout: Layout, move: Move, squares: Changes, ended_by: str | None) -> None:
        mover = mover_of(layout, move)
        self.move = move
        self.mover = CODES * cell(move.origin) + CODE[mover]
        self.price = CODE[price(layout, move)]
        self.resets_clock = resets_clock(layout, move)
        self.squares = squares
        castle = castle_of(layout, move)
        self.kings_path = tuple(map(cell, span(castle.king))) if castle else ()
        self.writes = {cell(square): CODE[piece] for square, piece in squares.items()}
        before = {index: CODE[layout.in_cell(index)] for index in self.writes}
        gone = set(before.values()).difference(self.writes.values())
        self.loses_king = CODE[mover.color, KING] in gone
        self.takes_king = CODE[mover.color.other, KING] in gone
        self.toggled = tuple(placement_of(before) ^ placement_of(self.writes))  # come, or go
        self._left = targets_left(layout, move, squares)
        self._rules = layout.rules
        self._ended_by = CODE[ended_by]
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
            moved = moved_after(DECODED[facts[MOVED]], self.squares)
            edited[MOVED:HAS_HOUSE] = CODE[moved], self._ended_by
        return tuple(edited)

    def _history_after(self, facts: Facts) -> Facts:
        """The rights, targets and late pawns. The cells that these rest on are the option's own."""
        if len(self._histories) == MOST_HISTORIES:
            self._histories.clear()
        layout: Any = Spy(facts, self._rules)  # quicker to make than a layout
        squares = self.squares
        rights = rights_after(layout, squares)
        targets = targets_after(layout, squares, self._left)
        history = CODE[rights], CODE[targets], CODE[late_pawns_after(layout, squares)]
        return self._histories.setdefault(facts[SIDE:MOVED], history)
