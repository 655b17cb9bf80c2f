"""One game between two players. A player is a function from a rolled board and chance to a turn."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from random import Random
from typing import NamedTuple

import dicechess as dc
from dicechess.errors import FaultyRule
from dicechess.games.bots import Bot
from dicechess.games.game import Game, extended, new, with_ending
from dicechess.games.players import is_finished
from dicechess.games.throwing import chance_for, next_rolled
from dicechess.laws.folds import SIGNS
from dicechess.parallel.failures import EngineFailed, Mishap
from dicechess.state.move import PASS, TurnLike
from dicechess.support.tidy import printable, quoted
from dicechess.support.values import positive, whole
from dicechess.text.arguments import as_turn
from dicechess.turns import must_pass

Function = Callable[[dc.Board, Random], TurnLike]
Player = Function | str
TIMEOUT = 10.0


class Terms(NamedTuple):
    start: dc.Board
    timeout: float
    forfeit: bool = False


class Forfeit(NamedTuple):
    cause: object  # the same for all forfeits of one kind
    told: str


def playout(
    white: Player,
    black: Player,
    *,
    seed: int = 1,
    start: dc.Board = dc.START,
    timeout: float = TIMEOUT,
) -> Game:
    """A whole game. A forced pass is played without asking.

    >>> from dicechess.games import random_player
    >>> playout(random_player, random_player, seed=1).outcome.reason
    'king-capture'
    """
    seed = whole(seed, "seed")
    game, _ = play_out(white, black, Terms(start, timeout), seed, f"the game of seed {seed}")
    return game


def play_out(
    white: Player, black: Player, terms: Terms, seed: int, name: str
) -> tuple[Game, Forfeit | None]:
    with ExitStack() as bots:
        players = {dc.WHITE: _seated(white, terms, bots), dc.BLACK: _seated(black, terms, bots)}
        game = new(terms.start)
        while not is_finished(game):
            player = players[(board := next_rolled(game, seed)).side]
            try:
                chance = chance_for(game, seed, "player")
                given = PASS if must_pass(board) else player(board, chance)
                game = extended(game, board, as_turn(board, given))
            except Exception as error:
                who = f"{name_of(player)} ({board.side.title()})"
                where = f"{who} in {name}, turn {len(game) + 1}, on {board!r}"
                blamed = _blamed(error, where, player.close() if isinstance(player, Bot) else "")
                mishap = error.mishap if isinstance(error, EngineFailed) else None
                is_ours = isinstance(error, dc.DiceChessError)
                if isinstance(error, FaultyRule) or not (terms.forfeit or is_ours):
                    raise
                if not terms.forfeit or mishap is Mishap.NO_START:
                    raise blamed from None
                lost = with_ending(game, -SIGNS[board.side], "forfeit")
                return lost, Forfeit((type(error), mishap), str(blamed))
    return game, None


def name_of(player: Player) -> str:
    return str(getattr(player, "__name__", player))


def _seated(player: Player, terms: Terms, bots: ExitStack) -> Function:
    if isinstance(player, str):
        return bots.enter_context(closing(Bot(player, positive(terms.timeout, "timeout"))))
    if not callable(player):
        why = "is not a function of a board and chance, or a command"
        raise dc.ParseError("player", f"{quoted(player)} {why}")
    return player


def _blamed(error: Exception, where: str, stderr: str) -> dc.DiceChessError:
    if isinstance(error, dc.IllegalMove):
        return dc.IllegalMove(error.rule, f"{where}, broke {error.rule}: {error}")
    if isinstance(error, dc.ParseError):
        return dc.ParseError(where, str(error))
    told = error if isinstance(error, EngineFailed) else f"raised {type(error).__name__}: {error}"
    last_words = "".join(f"; its stderr ended: {line}" for line in stderr.splitlines()[-1:])
    return dc.DiceChessError(printable(f"{where}, {told}{last_words}"))
