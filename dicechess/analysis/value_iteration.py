"""Expectimax for all positions at once, one ply deeper each time, until no value moves any more."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicechess.analysis.material import Material
from dicechess.analysis.positions import NO_MOVE, Positions
from dicechess.errors import DiceChessError
from dicechess.evaluation import SIGNS, leaf_value
from dicechess.model.dice import Roll
from dicechess.model.piece import BLACK, WHITE, Color
from dicechess.rules.payment import spend
from dicechess.rules.rolling import chances

Values = NDArray[np.float64]
# What some dice let a side do: for each piece that can pay, the dice that it spends, and the rest.
Spending = tuple[tuple[int, int, "Spending"], ...]
Scores = dict[tuple[int, Spending], Values]  # of a mover's best move, by what is left after it
Tell = Callable[[float], object]
Known = Mapping[Material, "Solution"]
SETTLED = 1e-8
MOST_ROUNDS = 20_000
# A turn's score is its value plus DIE for each die, so the maximum comes first. A win beats all.
DIE = 4
WIN = 100


class Solution(NamedTuple):
    """By the side to move, and for that side."""

    positions: Positions
    white: "OneSide"
    values: dict[Color, Values]
    haste: dict[Color, Values]  # the mean of the values at all depths: a sooner win counts more

    def best_with(self, spending: Spending) -> Values:
        return self.white._best(spending, self.values[BLACK], {})


class OneSide:
    """All turns of one side. One that changes the material goes on in a `known` endgame."""

    def __init__(self, positions: Positions, side: Color, known: Known, tell: Tell) -> None:
        movers = positions.movers(side, tell)
        self._rules = positions.board(0, side).rules
        self._prices = [each.price for each in movers]
        self._exits = [known.get(mover.material) for mover in movers]
        tables = (exit.positions if exit else positions for exit in self._exits)
        self._successors = list(map(positions.successors, movers, tables))
        self._settled = Scores()  # of the moves into another endgame
        # The chances rest on nothing but which pieces can move.
        can_move = np.zeros(len(positions), np.intp)
        for which, successors in enumerate(self._successors):
            can_move += np.where(successors[0] == NO_MOVE, 0, 2**which)
        self._chances = defaultdict[Spending, Values](lambda: np.zeros(len(positions)))
        for which, example in zip(*np.unique(can_move, return_index=True), strict=True):
            for roll, probability in chances(positions.board(example, side)).items():
                self._chances[self._spending(roll)][can_move == which] += float(probability)
        self._stuck = np.flatnonzero(can_move == 0).tolist() if self._rules.self_check else []
        ends = (leaf_value(positions.board(number, side), None) for number in self._stuck)
        self._results = [SIGNS[side] * float(each) for each in ends]

    def _spending(self, dice: Roll) -> Spending:
        lefts = enumerate(spend(self._rules, dice, price) for price in self._prices)
        after = [exit.white if exit else self for exit in self._exits]
        return tuple(
            (which, len(dice) - len(left), after[which]._spending(left) if left else ())
            for which, left in lefts
            if left is not None
        )

    def _best(self, spending: Spending, afterwards: Values, seen: Scores) -> Values:
        """The score of the best turn, from the other side's values."""
        bonus = DIE if self._rules.max_dice else 0
        scores = np.full(len(afterwards), -np.inf)
        for which, spent, rest in spending:
            exit = self._exits[which]
            memory = self._settled if exit else seen
            if (which, rest) not in memory:
                then = exit.best_with(rest) if exit else self._best(rest, afterwards, seen)
                then = np.append(then, [WIN, -np.inf])  # for KING_TAKEN and NO_MOVE
                memory[which, rest] = then.take(self._successors[which]).max(axis=0)
            scores = np.maximum(scores, memory[which, rest] + bonus * spent)
        return np.where(scores == -np.inf, -afterwards, scores)

    def values_before(self, afterwards: Values) -> Values:
        """The mean over the rolls of the best turn."""
        mean = np.zeros(len(afterwards))
        seen = Scores()
        for spending, probability in self._chances.items():
            score = self._best(spending, afterwards, seen)
            mean += probability * np.where(score >= WIN, 1, score - DIE * np.rint(score / DIE))
        mean[self._stuck] = self._results
        return mean


def solved(positions: Positions, known: Known, on_progress: Tell) -> Solution:
    white = OneSide(positions, WHITE, known, lambda done: on_progress(done / 4))
    black = OneSide(positions, BLACK, known, lambda done: on_progress((1 + done) / 4))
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
            return Solution(positions, white, values, {side: sums[side] / rounds for side in Color})
        on_progress((1 + max(0, log(change, SETTLED))) / 2)
    raise DiceChessError(f"no value is given, since they still move after {MOST_ROUNDS:,} turns")
