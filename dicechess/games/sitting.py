"""A game that is being played at the terminal."""

from dataclasses import dataclass, replace
from functools import reduce
from random import Random

import dicechess as dc
from dicechess.evaluation.leaves import SIGNS
from dicechess.games.game import Game, extended, next_to_play, with_ending
from dicechess.games.throwing import chance_for, next_rolled
from dicechess.laws.chance import awaits_roll
from dicechess.state.board import is_begun
from dicechess.state.move import PASS
from dicechess.text.arguments import as_turn
from dicechess.text.san import checked_move


@dataclass(frozen=True)
class Sitting:
    game: Game
    seed: int
    computer: frozenset[dc.Color]
    begun: dc.Turn = PASS  # the moves made so far in this turn
    asks_dice: bool = False
    dice: dc.Roll | None = None  # this turn's, if they were asked for

    @property
    def needs_dice(self) -> bool:
        return self.asks_dice and self.dice is None and awaits_roll(self.game.board)

    @property
    def rolled(self) -> dc.Board:
        if self.dice:
            return next_to_play(self.game, self.dice)
        return next_rolled(self.game, self.seed)

    @property
    def board(self) -> dc.Board:
        return reduce(dc.step, self.begun, self.rolled)

    def chance(self, purpose: str) -> Random:
        return chance_for(self.game, self.seed, purpose)


def moved(sitting: Sitting, given: str | dc.Turn) -> Sitting:
    """`sitting` after one or more micro-moves. If any is refused, none is made."""
    board = sitting.board
    game = sitting.game
    moves = as_turn(board, given)
    reduce(checked_move, moves, board)  # also refuses a move past the turn's end
    after = reduce(dc.step, moves, board) if moves else dc.play(board, moves)
    turn = dc.Turn(sitting.begun + moves)
    if is_begun(after):
        return replace(sitting, begun=turn)
    return replace(sitting, game=extended(game, sitting.rolled, turn), begun=PASS, dice=None)


def with_roll(sitting: Sitting, given: str) -> Sitting:
    return replace(sitting, dice=next_to_play(sitting.game, given).dice)


def resigned(sitting: Sitting) -> Sitting:
    game = sitting.game
    return replace(sitting, game=with_ending(game, -SIGNS[game.board.side], "resign"), begun=PASS)


def undone(sitting: Sitting) -> Sitting | None:
    """Without the last micro-move of this turn; or else back where a person last had a choice."""
    if sitting.begun:
        return replace(sitting, begun=dc.Turn(sitting.begun[:-1]))
    played = enumerate(sitting.game.history)
    choices = [n for n, each in played if each.turn and each.rolled.side not in sitting.computer]
    if not choices:
        return None
    dice = sitting.game.rolls[choices[-1]] if sitting.asks_dice else None
    return replace(sitting, game=sitting.game[: choices[-1]], dice=dice)
