"""Expectimax that meets each position once, and stops where the rest cannot change the answer.

Values here are for the side to move. Asked with a window from `low` to `high`, a search gives the
exact value if it lies inside, and otherwise any value that lies on the same side of the window and
no further out than the exact one.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from dicechess.evaluation.leaves import (
    SIGNS,
    Evaluate,
    Tree,
    clock_that_counts,
    is_settled,
    leaf_value,
    rolls_left,
)
from dicechess.evaluation.winning import has_a_turn
from dicechess.laws.chance import awaits_roll
from dicechess.laws.ending import DRAWING_CLOCK
from dicechess.search.interned import Interned, interned
from dicechess.search.plies import (
    Plies,
    Ply,
    move_number_after,
    plies_below,
    rolls_of,
)
from dicechess.search.turns import (
    Rolled,
    as_rolled,
    ends,
    has_no_turn,
    rolled_with,
    wins,
)
from dicechess.search.wins import Hunt, wins_are_turns
from dicechess.state.move import Moves
from dicechess.support.values import OnProgress, ignore_progress
from dicechess.terms.piece import Color

MOST_REMEMBERED = 8000
ZERO = Fraction(0)
ONE = Fraction(1)
WIDE = Fraction(2)


class End(NamedTuple):
    """Where a turn leads. The clock is None where it cannot draw in the plies that are left."""

    layout: Interned
    clock: int | None

    @property
    def key(self) -> Hashable:
        return self.layout.facts, self.clock


def _clock_after(layout: Interned, turn: Moves, clock: int | None, later: Plies) -> int | None:
    if clock is None:
        return None
    facts = layout.facts
    for move in turn:
        option = layout.memories.options.of_move(facts, move)
        facts = option.facts_after(facts)
        clock = 0 if option.resets_clock else clock + 1
    return clock_that_counts(layout.board(clock=clock), len(later))


def distinct_ends(rolled: Rolled, clock: int | None, later: Plies) -> Iterator[tuple[Moves, End]]:
    """The first turn to each position. Past the limit, a position may come again."""
    seen: set[Hashable] = set()
    for turn, layout in ends(rolled):
        end = End(layout, _clock_after(rolled.layout, turn, clock, later))
        if (key := end.key) not in seen:
            if len(seen) >= MOST_REMEMBERED:
                seen.clear()
            seen.add(key)
            yield turn, end


def _forced_losses(layout: Interned, ply: Ply) -> Fraction:
    """The chance of a roll with which every turn makes the other side the winner."""
    chances = rolls_of(layout, ply)
    winner = layout.side.other
    found = {roll: ends(rolled_with(layout, roll)) for roll in chances}
    lost = (roll for roll in found if all(end.winner is winner for _, end in found[roll]))
    return sum(map(chances.__getitem__, lost), ZERO)


class Search:
    def __init__(self, root: Tree, evaluate: Evaluate, on_progress: OnProgress | None) -> None:
        self._depth = len(rolls_left(root))
        self._last_number = move_number_after(root.board, self._depth)
        self._evaluate = evaluate
        self._on_progress = on_progress or ignore_progress
        self._bounds: dict[tuple[Hashable, Plies], tuple[Fraction, Fraction]] = {}
        self._hunt = Hunt()
        self.done = 0.0

    def after_the_roll(
        self, rolled: Rolled, clock: int | None, later: Plies, low: Fraction, high: Fraction
    ) -> Fraction:
        if has_a_turn(wins(rolled)):
            return ONE
        best = -ONE
        mover = rolled.layout.side
        for _, end in distinct_ends(rolled, clock, later):
            best = max(best, self.of_end(end, mover, later, max(low, best), high))
            if best >= min(high, self.best_possible(end.layout, later)):
                break
        return best

    def best_possible(self, end: Interned, later: Plies) -> Fraction:
        """With only the other side's ply to come, a turn that does not win is at best level."""
        may_be_better = self._evaluate or end.rules.self_check or end.winner or end.goals
        return ONE if len(later) > 1 or may_be_better else ZERO

    def of_end(
        self, end: End, mover: Color, later: Plies, low: Fraction, high: Fraction
    ) -> Fraction:
        """For the side that has just moved."""
        if end.layout.winner:
            return ONE if end.layout.winner is mover else -ONE
        return -self.before_the_roll(end, later, -high, -low)

    def before_the_roll(self, at: End, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        least, most = self._bounds.get(key := (at.key, plies), (-ONE, ONE))
        if least == most or least >= high:
            return least
        if most <= low:
            return most
        self._on_progress(self.done, 1)
        value = self._mean(at, plies, low, high)
        if len(self._bounds) >= MOST_REMEMBERED:
            self._bounds.clear()
        if value > low or not plies:
            least = value
        if value < high or not plies:
            most = value
        self._bounds[key] = least, most
        return value

    def _mean(self, at: End, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        layout, clock = at
        if not plies or has_no_turn(layout) or (clock or 0) >= DRAWING_CLOCK:
            if not (self._evaluate or layout.rules.self_check):
                return ZERO
            board = layout.board(clock=clock or 0, move_number=self._last_number)
            return SIGNS[layout.side] * leaf_value(board, self._evaluate)
        only_a_win_counts = len(plies) == 1 and not self._evaluate
        if only_a_win_counts and not plies[0].roll and wins_are_turns(layout.rules):
            losses = _forced_losses(layout, plies[0]) if layout.goals else ZERO
            value = self._odds(layout, plies, high + losses) - losses
            if value >= high or not (layout.goals and layout.goals.read_the_turn):
                return value
        total = ZERO
        rest = ONE
        for roll, chance in sorted(rolls_of(layout, plies[0]).items(), key=lambda each: -each[1]):
            self.done = float(1 - rest) if len(plies) == self._depth else self.done
            rest -= chance
            # What this roll must bring for the mean to reach the window, whatever the rest bring.
            floor = (low - total - rest) / chance
            ceiling = (high - total + rest) / chance
            value = self.after_the_roll(rolled_with(layout, roll), clock, plies[1:], floor, ceiling)
            total += chance * value
            if value <= floor or value >= ceiling:
                return total + rest if value <= floor else total - rest
        return total

    def _odds(self, layout: Interned, plies: Plies, enough: Fraction) -> Fraction:
        """The chance to win; or a part of it, if that is `enough`."""
        chances = rolls_of(layout, plies[0])
        won = ZERO
        found = self._hunt.winning_rolls(layout)
        while won < enough and (rolls := next(found, None)):
            won += sum(chances[roll] for roll in rolls if roll in chances)
        return won


def value_with_cutoffs(
    node: Tree, evaluate: Evaluate = None, on_progress: OnProgress | None = None
) -> Fraction:
    """It equals `expectimax`."""
    if is_settled(node):
        return leaf_value(node.board, evaluate)
    board = node.board
    plies = plies_below(node)
    search = Search(node, evaluate, on_progress)
    clock = clock_that_counts(board, len(plies))
    sign = SIGNS[board.side]
    if awaits_roll(board):
        return sign * search.before_the_roll(End(interned(board), clock), plies, -WIDE, WIDE)
    return sign * search.after_the_roll(as_rolled(board), clock, plies[1:], -WIDE, WIDE)
