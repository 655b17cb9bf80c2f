"""A game that is being played at the terminal."""

from dataclasses import dataclass, replace
from functools import reduce
from random import Random

import dicechess as dc
from dicechess.board import awaits_roll, is_begun
from dicechess.facade.arguments import as_turn
from dicechess.games.chance import chance_for, next_rolled
from dicechess.games.game import Game, ended, extended, rolled
from dicechess.games.history import SCORES
from dicechess.move import PASS
from dicechess.turns import checked_move


@dataclass(frozen=True)
class Progress:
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
        return rolled(self.game, self.dice) if self.dice else next_rolled(self.game, self.seed)

    @property
    def board(self) -> dc.Board:
        return reduce(dc.step, self.begun, self.rolled)

    def chance(self, purpose: str) -> Random:
        return chance_for(self.game, self.seed, purpose)


def moved(progress: Progress, given: str | dc.Turn) -> Progress:
    """`progress` after one or more micro-moves. If any is refused, none is made."""
    board, game = progress.board, progress.game
    moves = as_turn(board, given)
    reduce(checked_move, moves, board)  # also refuses a move past the turn's end
    after = reduce(dc.step, moves, board) if moves else dc.play(board, moves)
    turn = dc.Turn(progress.begun + moves)
    if is_begun(after):
        return replace(progress, begun=turn)
    return replace(progress, game=extended(game, progress.rolled, turn), begun=PASS, dice=None)


def with_roll(progress: Progress, given: str) -> Progress:
    return replace(progress, dice=rolled(progress.game, given).dice)


def resigned(progress: Progress) -> Progress:
    game = progress.game
    return replace(progress, game=ended(game, -SCORES[game.board.side], "resign"), begun=PASS)


def undone(progress: Progress) -> Progress | None:
    """Without the last micro-move of this turn; or else back where a person last had a choice."""
    if progress.begun:
        return replace(progress, begun=dc.Turn(progress.begun[:-1]))
    choices = [
        index
        for index, each in enumerate(progress.game.history)
        if each.turn and each.rolled.side not in progress.computer
    ]
    if not choices:
        return None
    dice = progress.game.rolls[choices[-1]] if progress.asks_dice else None
    return replace(progress, game=progress.game[: choices[-1]], dice=dice)
