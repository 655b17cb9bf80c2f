"""A player that follows a user's idea of good play."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from heapq import nlargest
from random import Random
from typing import Any

import dicechess as dc
from dicechess.analysis.exact import exact
from dicechess.evaluation import SIGNS, leaf_value
from dicechess.games.players import name_of, shortest_win
from dicechess.model.board import is_begun
from dicechess.model.move import Moves
from dicechess.rules.effects import end_turn
from dicechess.search.choice import advance, first_moves, with_house_rule_cache
from dicechess.support.text import quoted
from dicechess.turns import after_its_roll

WIDTH = 5  # of the begun turns, the best so many go on


@dataclass(frozen=True)
class EvaluatingPlayer:
    evaluate: Callable[[dc.Board], float | Fraction]

    def __repr__(self) -> str:
        return f"player({name_of(self.evaluate)})"

    @with_house_rule_cache
    def __call__(self, board: dc.Board, chance: Random) -> dc.Turn:
        if (win := shortest_win(after_its_roll(board))) is not None:
            return win

        @cache
        def merit(reached: dc.Board) -> tuple[Fraction, bool]:
            """The value if the turn ended there. A mate is better than any guess."""
            end = end_turn(reached) if is_begun(reached) else reached
            value = SIGNS[board.side] * leaf_value(end, partial(exact, self.evaluate))
            return value, value == 1 and bool(dc.outcome(end))

        lines: dict[dc.Board, Moves] = {board: ()}
        ends: list[dc.Board] = []
        beam = [board]
        while beam:
            new: Any = {
                advance(at, move): (*lines[at], move) for at in beam for move in first_moves(at)
            }
            lines |= new
            shuffled = chance.sample(list(new), len(new))
            ends += (each for each in shuffled if not is_begun(each))
            beam = nlargest(WIDTH, filter(is_begun, shuffled), merit)
        return dc.Turn(lines[max(ends, key=merit, default=board)])


def player(evaluate: Callable[[dc.Board], float | Fraction]) -> EvaluatingPlayer:
    """Make a player that wins at once when it can, and else follows `evaluate` move by move.

    >>> pushy = player(lambda board: sum(square.rank for square in dc.pieces(board)) / 200)
    >>> turn = pushy(dc.roll(dc.START, "PPN"), Random(1))
    >>> sum(move.target.rank - move.origin.rank for move in turn)
    6
    """
    if not callable(evaluate):
        raise dc.ParseError("evaluate", f"{quoted(evaluate)} is not a function of a board")
    return EvaluatingPlayer(evaluate)
