"""A move as a change of facts."""

from functools import cache

from dicechess.castling import rights_after
from dicechess.effects import changes
from dicechess.enpassant import late_pawns_after, targets_after
from dicechess.layout import Layout, cell, holds_king
from dicechess.move import Move
from dicechess.payment import price
from dicechess.piece import KINDS, Color, Kind, Piece
from dicechess.shortcuts.memories.facts import CODE, INDEX, Facts, Spy, facts_of
from dicechess.shortcuts.memories.reads import Memory

Man = int  # a piece on a square: 64 times its code, plus the index of its cell
Men = frozenset[Man]
SIDE, RULES, RIGHTS = INDEX["side"], INDEX["rules"], INDEX["rights"]
MOST_HISTORIES = 12  # remembered for each option


@cache
def all_men(color: Color, kinds: tuple[Kind, ...] = KINDS) -> Men:
    """Those kinds on every square, to pick some of a layout's men by intersection."""
    codes = [CODE[Piece(color, kind)] for kind in kinds]
    return frozenset(64 * code + index for code in codes for index in range(64))


class Option:
    """A move, with what the rules say that it costs and does to the cells."""

    __slots__ = ("flips", "histories", "move", "mover", "price", "takes_king", "text", "writes")

    def __init__(self, layout: Layout, move: Move) -> None:
        facts, origin = facts_of(layout), cell(move.origin)
        self.move, self.text, self.mover = move, str(move), 64 * facts[origin] + origin
        self.price, self.takes_king = CODE[price(layout, move)], holds_king(layout, move.target)
        self.writes = {cell(at): CODE[piece] for at, piece in changes(layout, move).items()}
        leaving = {64 * facts[index] + index for index in self.writes if facts[index]}
        arriving = {64 * code + index for index, code in self.writes.items() if code}
        self.flips = tuple(leaving ^ arriving)  # the men that come or go
        self.histories: dict[Facts, Facts] = {}

    def history_after(self, facts: Facts) -> Facts:
        """The rights, targets and late pawns. The cells that these rest on are the option's own."""
        found = self.histories.get(before := facts[RULES:])
        if found is None:
            if len(self.histories) == MOST_HISTORIES:
                self.histories.clear()
            layout, rules = Spy(facts), (rights_after, targets_after, late_pawns_after)
            found = self.histories[before] = tuple([CODE[f(layout, self.move)] for f in rules])
        return found


_option = Memory(Option, most=15_000)


def option_for(facts: Facts, move: Move) -> Option:
    option: Option = _option.recall(facts, (move,)).value
    return option


def with_cells_after(facts: Facts, option: Option) -> list[int]:
    edited = list(facts)
    for index, code in option.writes.items():
        edited[index] = code
    return edited


def facts_after(facts: Facts, option: Option) -> Facts:
    edited = with_cells_after(facts, option)
    edited[RIGHTS:] = option.history_after(facts)
    return tuple(edited)


def history_changes(before: Facts, after: Facts) -> list[int]:
    return [index for index in range(RIGHTS, len(before)) if before[index] != after[index]]
