"""A game that is being played at the terminal."""

from dataclasses import dataclass, replace
from functools import reduce
from random import Random

import dicechess as dc
from dicechess.evaluation import SIGNS
from dicechess.games.game import Game, extended, next_to_play, with_ending
from dicechess.games.throwing import next_rolled, rng_for
from dicechess.model.board import is_begun
from dicechess.model.move import PASS
from dicechess.notation.arguments import as_turn
from dicechess.notation.san import checked_move
from dicechess.rules.rolling import awaits_roll


@dataclass(frozen=True)
class PlaySession:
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

    def rng(self, purpose: str) -> Random:
        return rng_for(self.game, self.seed, purpose)


def moved(session: PlaySession, given: str | dc.Turn) -> PlaySession:
    """Make one or more micro-moves. If any is refused, none is made."""
    board = session.board
    game = session.game
    moves = as_turn(board, given)
    reduce(checked_move, moves, board)  # also refuses a move past the turn's end
    after = reduce(dc.step, moves, board) if moves else dc.play(board, moves)
    turn = dc.Turn(session.begun + moves)
    if is_begun(after):
        return replace(session, begun=turn)
    return replace(session, game=extended(game, session.rolled, turn), begun=PASS, dice=None)


def with_roll(session: PlaySession, given: str) -> PlaySession:
    return replace(session, dice=next_to_play(session.game, given).dice)


def resigned(session: PlaySession) -> PlaySession:
    game = session.game
    return replace(session, game=with_ending(game, -SIGNS[game.board.side], "resign"), begun=PASS)


def undone(session: PlaySession) -> PlaySession | None:
    """Take back this turn's last micro-move, or else go back to a person's last choice."""
    if session.begun:
        return replace(session, begun=dc.Turn(session.begun[:-1]))
    played = enumerate(session.game.history)
    choices = [n for n, each in played if each.turn and each.rolled.side not in session.computer]
    if not choices:
        return None
    dice = session.game.rolls[choices[-1]] if session.asks_dice else None
    return replace(session, game=session.game[: choices[-1]], dice=dice)
