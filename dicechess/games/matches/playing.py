"""One game between two players. A player is a function from a rolled board and chance to a turn."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from typing import NamedTuple, cast

import dicechess as dc
from dicechess.errors import FaultyRule
from dicechess.evaluation import SIGNS
from dicechess.games.game import Game, extended, new, with_ending, with_played
from dicechess.games.matches.bots import Bot, Resignation
from dicechess.games.players import computer, name_of, quick_player, random_player
from dicechess.games.stopping import is_finished, within_the_limit
from dicechess.games.throwing import next_rolled, rng_for
from dicechess.model.board import is_begun
from dicechess.model.move import PASS, TurnLike
from dicechess.notation.arguments import as_board, as_turn
from dicechess.search.choice import after_turn, as_users_code, must_pass, with_house_rule_cache
from dicechess.support.text import printable, quoted
from dicechess.support.values import positive, whole
from dicechess.system.failures import EngineFailed, FailureKind

Function = Callable[[dc.Board, Random], TurnLike]
BUILT_IN: dict[str, Function] = {
    "computer": computer,
    "quick": quick_player,
    "random": random_player,
}
CARELESSNESS = 0.25


class Careless(NamedTuple):
    """It plays a turn in four at random."""

    player: "Player"


Player = Function | str | Careless
Sides = dict[dc.Color, Player]
TIMEOUT = 10.0


class Forfeit(NamedTuple):
    """The first three parts are the same for all forfeits of one kind."""

    player: str
    error: type[Exception]
    mishap: FailureKind | None
    told: str
    stderr: str


class PlayedOut(NamedTuple):
    game: Game
    forfeit: Forfeit | None
    replied: set[str]  # the commands that did


def playout(
    white: Player,
    black: Player,
    *,
    seed: int = 1,
    start: dc.Board = dc.START,
    timeout: float = TIMEOUT,
) -> Game:
    """Play a whole game, from any board. A forced pass is played without asking.

    >>> playout("random", "random", seed=1).outcome.reason
    'king-capture'
    """
    seed = whole(seed, "seed")
    players = {dc.WHITE: white, dc.BLACK: black}
    return play_out(players, start, seed, f"the game of seed {seed}", timeout, False).game


@with_house_rule_cache
def play_out(
    players: Sides, start: dc.Board, seed: int, name: str, timeout: float, may_forfeit: bool
) -> PlayedOut:
    with ExitStack() as bots:
        seats = {color: _seated(each, timeout, bots) for color, each in players.items()}
        game = Game(start) if is_begun(as_board(start)) else new(start)
        forfeit = None
        while not is_finished(game):
            player = seats[(board := next_rolled(game, seed)).side]
            try:
                game = within_the_limit(_with_next_turn(game, board, player, seed))
            except Resignation:
                game = with_ending(game, -SIGNS[board.side], "resign")
            except Exception as error:
                who = f"{name_of(player)} ({board.side.title()})"
                where = f"{who} in {name}, turn {len(game) + 1}, on {board!r}"
                stderr = player.close() if isinstance(player, Bot) else ""
                blamed = _blamed(error, where, stderr)
                mishap = error.mishap if isinstance(error, EngineFailed) else None
                is_ours = isinstance(error, dc.DiceChessError)
                if isinstance(error, FaultyRule) or not (may_forfeit or is_ours):
                    raise
                if not may_forfeit or mishap is FailureKind.NO_START:
                    raise blamed from None
                game = with_ending(game, -SIGNS[board.side], "forfeit")
                forfeit = Forfeit(name_of(player), type(error), mishap, str(blamed), stderr)
    replied = {name_of(each) for each in seats.values() if getattr(each, "has_replied", False)}
    return PlayedOut(game, forfeit, replied)


def _with_next_turn(game: Game, board: dc.Board, player: Function, seed: int) -> Game:
    """Ask the player, and add its turn.

    Our own players pass by themselves, and their turns need no check.
    """
    chance = rng_for(game, seed, "player")
    if player in BUILT_IN.values():
        turn = cast(dc.Turn, player(board, chance))
        return with_played(game, board, turn, after_turn(board, turn))
    return extended(
        game, board, as_turn(board, PASS if must_pass(board) else player(board, chance))
    )


def as_player(player: Player) -> Player:
    return BUILT_IN.get(player, player) if isinstance(player, str) else player


def _seated(player: Player, timeout: float, bots: ExitStack) -> Function:
    if isinstance(player := as_player(player), Careless):
        return partial(_carelessly, _seated(player.player, timeout, bots))
    if isinstance(player, str):
        return bots.enter_context(closing(Bot(player, positive(timeout, "timeout"))))
    if not callable(player):
        why = "is not a function of a board and chance, or a command"
        raise dc.ParseError("player", f"{quoted(player)} {why}")
    return player if player in BUILT_IN.values() else as_users_code(player)


def _carelessly(player: Function, board: dc.Board, chance: Random) -> TurnLike:
    return (random_player if chance.random() < CARELESSNESS else player)(board, chance)


def _blamed(error: Exception, where: str, stderr: str) -> dc.DiceChessError:
    if isinstance(error, dc.IllegalMove):
        return dc.IllegalMove(error.rule, f"{where}, broke {error.rule}: {error}")
    if isinstance(error, dc.ParseError):
        return dc.ParseError(where, str(error))
    if not isinstance(error, EngineFailed):
        return dc.DiceChessError(printable(f"{where}, raised {type(error).__name__}: {error}"))
    last_words = "".join(f"; its stderr ended: {line}" for line in stderr.splitlines()[-1:])
    return EngineFailed(printable(f"{where}, {error}{last_words}"), error.mishap)
