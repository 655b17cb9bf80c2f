"""An *interned layout* is the one object for all equal layouts.

All rolls, and all orders of the same moves, meet the same layouts, so each is worked out once.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

from pyrsistent import pvector

from dicechess.house.answers import marked
from dicechess.laws.effects import end_turn, handed_over
from dicechess.search.dice_left import DiceLeft, Payers, dice_left
from dicechess.search.facts import (
    DECODED,
    ENDED_BY,
    HAS_HOUSE,
    SIDE,
    Facts,
    facts_of,
    layout_from,
)
from dicechess.search.goals import Goals
from dicechess.search.lifetimes import heeding, memory
from dicechess.search.options import Option
from dicechess.search.pieces import OptionMemory, PieceOptions
from dicechess.search.placed import Placement, anywhere, pieces_in
from dicechess.search.threats import Threats
from dicechess.state.board import Board
from dicechess.state.layout import Layout
from dicechess.state.move import Move, Moves
from dicechess.support.values import changed, remembered
from dicechess.terms.amendment import amend
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.piece import KING, Color
from dicechess.terms.rules import DICE, Rules

MOST_LAYOUTS = 2048
MOST_OF_OTHER_BOARDS = 64  # a game seldom comes back, and what lives long slows the collector


class Memories:
    """All that the searches know under one rule set."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.options = memory(OptionMemory, heeding(rules, "adds", "changes", "ends"))
        self.threats = memory(Threats, heeding(rules))
        self.payers = memory(Payers, heeding(rules, "throws"))
        self.goals = Goals(rules) if marked(rules, "wins") else None
        self.layouts: dict[Facts, Interned] = {}
        self.counts: dict[Hashable, int] = {}
        self._last: tuple[object, Any] = None, None  # one board is asked about many times

    def kept(self, layout: "Interned", most: int = MOST_LAYOUTS) -> "Interned":
        if len(self.layouts) >= most:
            for each in list(self.layouts.values()):
                each.children.clear()
            self.layouts.clear()
        self.layouts[layout.facts] = layout
        return layout

    def interned(self, layout: Layout) -> "Interned":
        found: Interned
        asked, found = self._last
        if asked is not layout:
            facts = facts_of(layout)
            found = self.layouts.get(facts) or self._new(facts)
            self._last = layout, found
        return found

    def _new(self, facts: Facts) -> "Interned":
        pieces = pieces_in(facts)
        kings = [color for color in Color if not pieces.isdisjoint(anywhere(color, (KING,)))]
        winner = kings[0] if len(kings) == 1 else None
        return self.kept(Interned(self, facts, pieces, winner), MOST_OF_OTHER_BOARDS)


class Interned:
    def __init__(
        self, memories: Memories, facts: Facts, pieces: Placement, winner: Color | None = None
    ) -> None:
        """`winner` has taken the king. Any other is found out here."""
        self.memories = memories
        self.facts = facts
        self.pieces = pieces
        self.winner = winner
        self.side: Color = DECODED[facts[SIDE]]
        self.rules = memories.rules
        self.goals = memories.goals
        if self.goals and not winner:
            self.winner, self._read_by_goals = self.goals.winner(facts)
        self.has_stopped = bool(self.winner or facts[ENDED_BY])  # the game has, or the turn
        self.spares: dict[Roll, int] = {}
        self.children: dict[Option, Interned] = {}
        self._offered: dict[DiceLeft, list[Option]] = {}
        self._moves: dict[DiceLeft, Moves] = {}

    def _of_each_piece(self, dice: DiceLeft) -> list[PieceOptions]:
        facts = self.facts
        memory_of = self.memories.options.of_piece
        movers = () if self.has_stopped else sorted(self.pieces & dice.movers[self.side])
        return [memory_of(placed).recall(facts) for placed in movers]

    def offered(self, dice: DiceLeft) -> list[Option]:
        """The paid and safe moves, in order: what the house rules choose from."""
        options = self._offered.get(dice)
        if options is None:
            found = self._of_each_piece(dice)
            options = [o for each in found for o in each.options if dice[o.price] is not None]
            if options and self.rules.self_check:
                unsafe = set(self.threatening(options, self.side.other))
                options = [
                    each
                    for each in options
                    if (each.takes_king or each not in unsafe)
                    and not (each.kings_path and any(map(self._is_attacked, each.kings_path)))
                ]
            self._offered[dice] = options
        return options

    def _is_attacked(self, cell: int) -> bool:
        """On the path of a king that castles, it equals the last check of `castling.hindrance`."""
        others = self.pieces & anywhere(self.side.other)
        return bool(self.memories.threats.attackers(self.facts, others, cell))

    def moves(self, dice: DiceLeft) -> Moves:
        """The allowed moves. Mostly all moves of a piece are on offer, which is quick to see."""
        moves = self._moves.get(dice)
        if moves is None:
            moves = ()
            all_are_offered = not self.rules.self_check
            for each in self._of_each_piece(dice) if all_are_offered else ():
                moves += each.moves
                all_are_offered = all_are_offered and None not in map(dice.__getitem__, each.prices)
            if not all_are_offered:
                moves = tuple([option.move for option in self.offered(dice)])
            if self.rules.house:
                moves = tuple(amend("allowed", moves, self.layout, dice.roll))
            self._moves[dice] = moves
        return moves

    def options(self, dice: DiceLeft) -> list[Option]:
        """The same, as options."""
        if not self.rules.house:
            return self.offered(dice)
        kept = set(self.moves(dice))
        return [option for option in self.offered(dice) if option.move in kept]

    @cached_property
    def reaching_a_goal(self) -> list[Option]:
        """The options, for any dice, that win by a house rule."""
        if self.has_stopped or not self.goals:
            return []
        read = set(self._read_by_goals)
        facts = self.facts
        reads_history = max(read, default=0) > SIDE
        return [
            option
            for option in self.offered(dice_left(self.rules, ONE_OF_EACH))
            if (reads_history or not read.isdisjoint(option.writes)) and not option.takes_king
            if self.goals.winner(option.facts_after(facts))[0] is self.side
        ]

    def threatening(self, options: Iterable[Option], color: Color) -> Iterator[Option]:
        return self.memories.threats.threatening(self.facts, self.pieces, options, color)

    def after(self, option: Option) -> "Interned":
        reached = self.children.get(option)
        if reached is None:
            facts = option.facts_after(self.facts)
            winner = self.side if option.takes_king else None
            reached = self.children[option] = self.memories.layouts.get(
                facts
            ) or self.memories.kept(
                Interned(
                    self.memories, facts, self.pieces.symmetric_difference(option.toggled), winner
                )
            )
        return reached

    def end(self, last: Move | None) -> "Interned":
        """After the last move of a turn, or a pass. Most are met once, so these are not kept."""
        facts = self.facts
        pieces = self.pieces
        if last:
            option = self.memories.options.of_move(facts, last)
            facts = option.facts_after(facts)
            pieces = pieces.symmetric_difference(option.toggled)
            if option.takes_king or (self.goals and self.goals.winner(facts)[0]):
                return self.memories.interned(end_turn(self.after(option).board()))
        return Interned(self.memories, facts[:64] + _handed_over(facts[64:]), pieces)

    @cached_property
    def layout(self) -> Layout:
        return layout_from(self.facts, self.rules)

    def board(self, **counters: int) -> Board:
        return changed(_ANY_BOARD, **vars(self.layout), **counters)


@remembered
def _handed_over(fields: Facts) -> Facts:
    return (
        facts_of(handed_over(layout_from((0,) * 64 + fields, DICE)))[SIDE:HAS_HOUSE] + fields[-1:]
    )


_ANY_BOARD = Board(pvector())


def interned(layout: Layout) -> Interned:
    return memory(Memories, layout.rules).interned(layout)
