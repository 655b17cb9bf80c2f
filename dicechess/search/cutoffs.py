"""Expectimax that meets each position once, and stops where the rest cannot change the answer.

Values here are for the side to move. Asked with a window from `low` to `high`, a search gives the
exact value if it lies inside, and otherwise any value that lies on the same side of the window and
no further out than the exact one.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from dicechess.evaluation import (
    SIGNS,
    Evaluate,
    clock_that_counts,
    is_settled,
    leaf_value,
    rolls_left,
)
from dicechess.model.dice import Roll
from dicechess.model.piece import Color
from dicechess.plain import has_a_turn
from dicechess.rules.ending import DRAWING_CLOCK
from dicechess.rules.rolling import awaits_roll
from dicechess.search.bits import (
    BLACK_TO_MOVE,
    SIDES,
)
from dicechess.search.options import dice_of
from dicechess.search.plies import Plies, Throw, move_number_after, plies_below, throw_at
from dicechess.search.tables import Tables
from dicechess.search.turns import Line, Rolled, as_rolled, clock_after, ends, rolled_with
from dicechess.search.wins import WinSearch, winning_lines, wins_are_turns
from dicechess.support.values import OnProgress, ignore_progress
from dicechess.tree import GameTree

MOST_REMEMBERED = 30_000
ZERO = Fraction(0)
ONE = Fraction(1)
LOST = Fraction(-1)
WIDE = Fraction(2)
End = tuple[int, int | None]  # where a turn leads; its clock, if that can still draw the game


def distinct_ends(rolled: Rolled, clock: int | None, later: Plies) -> Iterator[tuple[Line, End]]:
    """The first turn to each position. Past the limit, a position may come again."""
    seen: set[End] = set()
    rules = rolled.tables.rules
    for line, bits in ends(rolled):
        end = (
            bits,
            None
            if clock is None
            else clock_that_counts(clock_after(clock, line), rules, len(later)),
        )
        if end not in seen:
            if len(seen) >= MOST_REMEMBERED:
                seen.clear()
            seen.add(end)
            yield line, end


class Search:
    def __init__(
        self, tables: Any, root: GameTree, evaluate: Evaluate, on_progress: OnProgress | None
    ) -> None:
        self._tables = tables
        self._depth = len(rolls_left(root))
        self._last_number = move_number_after(root.board, self._depth)
        self._evaluate = evaluate
        self._on_progress = on_progress or ignore_progress
        self._bounds: dict[tuple[End, Plies], tuple[Fraction, Fraction]] = {}
        self._hunt = WinSearch(tables)
        self.done = 0.0

    def after_the_roll(
        self, rolled: Rolled, clock: int | None, later: Plies, low: Fraction, high: Fraction
    ) -> Fraction:
        if has_a_turn(winning_lines(*rolled)):
            return ONE
        best = LOST
        mover = SIDES[rolled.bits & BLACK_TO_MOVE]
        enough = min(high, self.best_possible(later))
        for _, end in distinct_ends(rolled, clock, later):
            if (value := self.of_end(end, mover, later, low, high)) > best:
                best = value
                low = max(low, best)
                if best >= enough:
                    break
        return best

    def best_possible(self, later: Plies) -> Fraction:
        """The most that a turn which does not win can be worth.

        With only the other side's ply to come, a turn that does not win is at best level.
        """
        may_be_better = self._evaluate or self._tables.rules.self_check or self._tables.has_goals
        return ONE if len(later) > 1 or may_be_better else ZERO

    def of_end(
        self, end: End, mover: Color, later: Plies, low: Fraction, high: Fraction
    ) -> Fraction:
        """The value of a turn's end, for the side that has just moved."""
        if winner := self._tables.winner(end[0]):
            return ONE if winner is mover else LOST
        if not later:
            return self._of_a_leaf(end, mover)
        return -self.before_the_roll(end, later, -high, -low)

    def _of_a_leaf(self, end: End, side: Color) -> Fraction:
        if not (self._evaluate or self._tables.rules.self_check):
            return ZERO
        if not (known := self._bounds.get((end, ()))):
            board = self._tables.board(end[0], clock=end[1] or 0, move_number=self._last_number)
            value = leaf_value(board, self._evaluate)
            known = self._remember((end, ()), value, value)
        return known[0] if SIGNS[side] > 0 else -known[0]

    def _remember(self, key: tuple[End, Plies], *bounds: Fraction) -> Any:
        if len(self._bounds) >= MOST_REMEMBERED:
            self._bounds.clear()
        self._bounds[key] = bounds  # type: ignore[assignment]
        self._on_progress(self.done, 1)
        return bounds

    def before_the_roll(self, end: End, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        least, most = LOST, ONE
        if known := self._bounds.get((end, plies)):
            least, most = known
            if least == most or least >= high:
                return least
            if most <= low:
                return most
        value = self._mean(end, plies, low, high)
        self._remember(
            (end, plies), value if value > low else least, value if value < high else most
        )
        return value

    def _mean(self, end: End, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        tables = self._tables
        bits, clock = end
        if tables.has_no_turn(bits) or (clock or 0) >= DRAWING_CLOCK:
            return self._of_a_leaf(end, SIDES[bits & BLACK_TO_MOVE])
        throw = throw_at(tables, bits, plies[0])
        if len(plies) == 1 and not self._evaluate and wins_are_turns(tables.rules):
            if not tables.has_goals:
                return self._odds(bits, throw, high)
            losses = self._forced_losses(bits, throw)
            value = self._odds(bits, throw, high + losses) - losses
            if value >= high or not tables.goals_read_the_turn:
                return value
        total = ZERO
        rest = ONE
        for roll in throw.likeliest_first:
            self.done = float(1 - rest) if len(plies) == self._depth else self.done
            rest -= (probability := throw.chances[roll])
            # What this roll must bring for the mean to reach the window, whatever the rest bring.
            floor = (low - total - rest) / probability
            ceiling = (high - total + rest) / probability
            rolled = rolled_with(tables, bits, dice_of(tables.rules, roll))
            value = self.after_the_roll(rolled, clock, plies[1:], floor, ceiling)
            total += probability * value
            if value <= floor or value >= ceiling:
                return total + rest if value <= floor else total - rest
        return total

    def _odds(self, bits: int, throw: Throw, enough: Fraction) -> Fraction:
        """The chance to win; or a part of it, if that is `enough`."""
        won = ZERO
        for rolls in self._hunt.winning_rolls(bits, throw) if enough > ZERO else ():
            if (won := throw.probability(rolls)) >= enough:
                break
        return won

    def _forced_losses(self, bits: int, throw: Throw) -> Fraction:
        """The chance of a roll with which every turn makes the other side the winner."""
        tables = self._tables

        def loses(roll: Roll) -> bool:
            found = ends(rolled_with(tables, bits, dice_of(tables.rules, roll)))
            return all(tables.winner(end) is SIDES[~bits & BLACK_TO_MOVE] for _, end in found)

        return sum(map(throw.chances.__getitem__, filter(loses, throw.chances)), ZERO)


def expectimax(
    tables: Tables,
    bits: int,
    node: GameTree,
    evaluate: Evaluate = None,
    on_progress: OnProgress | None = None,
) -> Fraction:
    """The value of a node. It equals the plain `expectimax`."""
    if is_settled(node):
        return leaf_value(node.board, evaluate)
    board = node.board
    plies = plies_below(node)
    search = Search(tables, node, evaluate, on_progress)
    clock = clock_that_counts(board.clock, board.rules, len(plies))
    sign = SIGNS[board.side]
    if awaits_roll(board):
        return sign * search.before_the_roll((bits, clock), plies, -WIDE, WIDE)
    return sign * search.after_the_roll(
        as_rolled(tables, bits, board), clock, plies[1:], -WIDE, WIDE
    )
