"""Expectimax for all positions at once, one ply deeper each time, until no value moves any more."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicechess.endgames.positions import NO_MOVE, Mover, Positions
from dicechess.errors import DiceChessError
from dicechess.laws.chance import chances
from dicechess.laws.folds import SIGNS, leaf_value
from dicechess.laws.payment import spend
from dicechess.terms.dice import Roll
from dicechess.terms.piece import BLACK, WHITE, Color

Values = NDArray[np.float64]
# What some dice let a side do: for each piece that can pay, the dice that it spends, and the rest.
Spending = tuple[tuple[int, int, "Spending"], ...]
SETTLED, MOST_ROUNDS = 1e-8, 20_000
# A turn's score is its value plus DIE for each die, so the maximum comes first. A win beats all.
DIE, WIN = 4, 100


class Solution(NamedTuple):
    """By the side to move, and for that side."""

    positions: Positions
    values: dict[Color, Values]
    haste: dict[Color, Values]  # the mean of the values at all depths: a sooner win counts more


class OneSide:
    """All turns of one side."""

    def __init__(self, positions: Positions, side: Color, movers: list[Mover]) -> None:
        self._movers, self._rules = movers, positions.board(0, side).rules
        # The chances rest on nothing but which pieces can move.
        can_move = np.zeros(len(positions), np.intp)
        for which, mover in enumerate(movers):
            can_move += np.where(mover.successors[0] == NO_MOVE, 0, 2**which)
        self._chances = defaultdict[Spending, Values](lambda: np.zeros(len(positions)))
        for which, example in zip(*np.unique(can_move, return_index=True), strict=True):
            for roll, chance in chances(positions.board(example, side)).items():
                self._chances[self._spending(roll)][can_move == which] += float(chance)
        self._stuck = np.flatnonzero(can_move == 0).tolist() if self._rules.self_check else []
        ends = (leaf_value(positions.board(number, side), None) for number in self._stuck)
        self._results = [SIGNS[side] * float(each) for each in ends]

    def _spending(self, dice: Roll) -> Spending:
        lefts = enumerate(spend(dice, self._rules, mover.price) for mover in self._movers)
        return tuple(
            (which, len(dice) - len(left), self._spending(left) if left else ())
            for which, left in lefts
            if left is not None
        )

    def values_before(self, afterwards: Values) -> Values:
        """The mean over the rolls of the best turn, from the other side's values."""

        @cache
        def best_move(which: int, rest: Spending) -> Values:
            scores: Values = np.append(best(rest), [WIN, -np.inf])  # for KING_TAKEN and NO_MOVE
            return scores[self._movers[which].successors].max(axis=0)  # type: ignore[no-any-return]

        @cache
        def best(spending: Spending) -> Values:
            bonus = DIE if self._rules.max_dice else 0
            scores = np.full(len(afterwards), -np.inf)
            for which, spent, rest in spending:
                scores = np.maximum(scores, best_move(which, rest) + bonus * spent)
            return np.where(scores == -np.inf, -afterwards, scores)

        mean = np.zeros(len(afterwards))
        for spending, chance in self._chances.items():
            score = best(spending)
            mean += chance * np.where(score >= WIN, 1, score - DIE * np.rint(score / DIE))
        mean[self._stuck] = self._results
        best.cache_clear()  # the two refer to each other, so nothing else would free them soon
        best_move.cache_clear()
        return mean


def solved(positions: Positions, on_progress: Callable[[float], object]) -> Solution:
    white = OneSide(positions, WHITE, positions.movers(WHITE, lambda done: on_progress(done / 4)))
    black = OneSide(
        positions, BLACK, positions.movers(BLACK, lambda done: on_progress((1 + done) / 4))
    )
    values = {side: np.zeros(len(positions)) for side in Color}
    sums = {side: np.zeros(len(positions)) for side in Color}
    for rounds in range(1, MOST_ROUNDS):
        change = 0.0
        for side, ply in ((WHITE, white), (BLACK, black)):
            deeper = ply.values_before(values[side.other])
            change = max(change, np.abs(deeper - values[side]).max())
            values[side] = deeper
            sums[side] += deeper
        if change < SETTLED:
            return Solution(positions, values, {side: sums[side] / rounds for side in Color})
        on_progress((1 + max(0, log(change, SETTLED))) / 2)
    raise DiceChessError(f"no value is given, since they still move after {MOST_ROUNDS:,} turns")
