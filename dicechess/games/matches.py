"""Games between two players. A player is a function from a rolled board and chance to a turn."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from math import sqrt
from random import Random
from typing import Any

from toolz import concat, partition_all

import dicechess as dc
from dicechess.facade.arguments import TurnLike, as_turn
from dicechess.games.chance import chance_for, next_rolled
from dicechess.games.game import Game, extended, new
from dicechess.games.players import is_finished
from dicechess.move import PASS
from dicechess.plumbing.parcels import Parcel
from dicechess.plumbing.values import whole
from dicechess.turns import must_pass

Player = Callable[[dc.Board, Random], TurnLike]
Z = 1.96  # standard deviations for 95%


def playout(white: Player, black: Player, *, seed: int = 1, start: dc.Board = dc.START) -> Game:
    """A whole game. A forced pass is played without asking.

    >>> from dicechess.games import random_player
    >>> playout(random_player, random_player, seed=1).outcome.reason
    'king-capture'
    """
    return _played(white, black, whole(seed, "seed"), start, f"the game of seed {seed}")


def _played(white: Player, black: Player, seed: int, start: dc.Board, name: str) -> Game:
    if strange := [each for each in (white, black) if not callable(each)]:
        raise dc.ParseError("player", f"{strange[0]!a:.40} is not a function of a board and chance")
    game = new(start)
    while not is_finished(game):
        board = next_rolled(game, seed)
        player = white if board.side is dc.WHITE else black
        given = PASS if must_pass(board) else player(board, chance_for(game, seed, "player"))
        try:
            game = extended(game, board, as_turn(board, given))
        except (dc.IllegalMove, dc.ParseError) as error:
            who = f"{getattr(player, '__name__', player)} ({board.side.title()})"
            where = f"{who} in {name}, turn {len(game) + 1}, on {board!r}"
            if isinstance(error, dc.ParseError):
                raise dc.ParseError(where, str(error)) from None
            raise dc.IllegalMove(error.rule, f"{where}, broke {error.rule}: {error}") from None
    return game


@dataclass(frozen=True, repr=False)
class Match:
    """How the first player did."""

    wins: int
    losses: int
    draws: int

    @property
    def score(self) -> float:
        """Its share of the points, where a draw is half a win."""
        return (self.wins + self.draws / 2) / (self.wins + self.losses + self.draws)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Draws make it a little too wide."""
        games, score = self.wins + self.losses + self.draws, self.score
        middle, spread = score + Z**2 / (2 * games), score * (1 - score) + Z**2 / (4 * games)
        low, high = ((middle + z * sqrt(spread / games)) / (1 + Z**2 / games) for z in (-Z, Z))
        return max(0.0, low), min(1.0, high)

    def __repr__(self) -> str:
        low, high = self.interval
        score = f"score {self.score:.1%}, 95% interval {low:.1%} to {high:.1%}"
        return f"<Match +{self.wins} -{self.losses} ={self.draws}: {score}>"


def _plan(count: int, seed: int) -> Iterator[tuple[int, int]]:
    """The number and the seed of each game."""
    chance, numbers = Random(whole(seed, "seed")), range(1, whole(count, "count", 1) + 1)
    return ((number, chance.randrange(10**9)) for number in numbers)


def _game(one: Player, other: Player, start: dc.Board, number: int, seed: int) -> Game:
    white, black = (one, other) if number % 2 else (other, one)
    return _played(white, black, seed, start, f"game {number} (seed {seed})")


def playouts(
    one: Player, other: Player, *, count: int = 100, seed: int = 1, start: dc.Board = dc.START
) -> Iterator[Game]:
    """Lazily, the games that `match` counts."""
    return starmap(partial(_game, one, other, start), _plan(count, seed))


def match(
    one: Player,
    other: Player,
    *,
    count: int = 100,
    seed: int = 1,
    start: dc.Board = dc.START,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Match:
    """`count` games. `one` is White in the first, and the colours alternate."""
    from dicechess.parallel.executors import run_in_order
    from dicechess.parallel.workers import workers

    plan = list(_plan(count, seed))
    batches = list(partition_all(len(plan) // 200 + 1, plan))
    with workers(jobs, scheduler) as executor:
        players = (one, other) if executor is None else Parcel((one, other), "a player")
        results = run_in_order(executor, partial(_results, players, start), batches, len(batches))
        tally = Counter(concat(results))
    return Match(tally["win"], tally["loss"], tally["draw"])


def _results(players: Any, start: dc.Board, plan: Sequence[tuple[int, int]]) -> list[str]:
    one, other = players
    results = []
    for number, seed in plan:
        outcome = _game(one, other, start, number, seed).outcome
        winner, side = outcome and outcome.winner, dc.WHITE if number % 2 else dc.BLACK
        results.append("draw" if not winner else "win" if winner is side else "loss")
    return results
