"""A game that is being played at the terminal."""

from dataclasses import dataclass, replace
from functools import reduce
from random import Random

import dicechess as dc
from dicechess.board import is_begun
from dicechess.facade.arguments import as_turn
from dicechess.games.chance import chance_for, next_rolled
from dicechess.games.game import SCORES, Game, ended, extended
from dicechess.move import PASS
from dicechess.turns import checked_move


@dataclass(frozen=True)
class Sitting:
    game: Game
    seed: int
    computer: frozenset[dc.Color]
    begun: dc.Turn = PASS  # the moves made so far in this turn

    @property
    def board(self) -> dc.Board:
        return reduce(dc.step, self.begun, next_rolled(self.game, self.seed))

    def chance(self, purpose: str) -> Random:
        return chance_for(self.game, self.seed, purpose)


def moved(sitting: Sitting, given: str | dc.Turn) -> Sitting:
    """`sitting` after one or more micro-moves. If any is refused, none is made."""
    board, game = sitting.board, sitting.game
    moves = as_turn(board, given)
    reduce(checked_move, moves, board)  # also refuses a move past the turn's end
    after = reduce(dc.step, moves, board) if moves else dc.play(board, moves)
    turn = dc.Turn(sitting.begun + moves)
    if is_begun(after):
        return replace(sitting, begun=turn)
    return replace(sitting, game=extended(game, next_rolled(game, sitting.seed), turn), begun=PASS)


def resigned(sitting: Sitting) -> Sitting:
    game = sitting.game
    return replace(sitting, game=ended(game, -SCORES[game.board.side], "resign"), begun=PASS)


def undone(sitting: Sitting) -> Sitting | None:
    """Without the last micro-move of this turn; or else back where a person last had a choice."""
    if sitting.begun:
        return replace(sitting, begun=dc.Turn(sitting.begun[:-1]))
    choices = [
        index
        for index, each in enumerate(sitting.game.history)
        if each.turn and each.rolled.side not in sitting.computer
    ]
    return replace(sitting, game=sitting.game[: choices[-1]]) if choices else None
