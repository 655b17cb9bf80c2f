"""Many games between two players, and what they tell."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple, cast

import dicechess as dc
from dicechess.games.game import Game
from dicechess.games.playing import TIMEOUT, Forfeit, Player, Terms, name_of, play_out
from dicechess.parallel.executors import run_in_order
from dicechess.parallel.workers import workers
from dicechess.support.mappings import FrozenMapping
from dicechess.support.parcels import Parcel
from dicechess.support.values import whole

Z = 1.96  # standard deviations for 95%
AHEAD = 512  # games that are handed out before their turn to be counted
Players = tuple[Player, Player]


@dataclass(frozen=True, repr=False)
class Match:
    """How the first player did. What it says of colours, lengths and reasons is not compared."""

    wins: int
    losses: int
    draws: int
    white_wins: int = field(default=0, compare=False)
    black_wins: int = field(default=0, compare=False)
    mean_turns: float = field(default=0.0, compare=False)
    reasons: Mapping[str, int] = field(default=FrozenMapping(), compare=False)

    @property
    def score(self) -> float:
        """Its share of the points, where a draw is half a win."""
        return (self.wins + self.draws / 2) / (self.wins + self.losses + self.draws)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Draws make it a little too wide."""
        games, score = self.wins + self.losses + self.draws, self.score
        middle = score + Z**2 / (2 * games)
        spread = Z * sqrt((score * (1 - score) + Z**2 / (4 * games)) / games)
        scale = 1 + Z**2 / games
        return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)

    def __repr__(self) -> str:
        low, high = self.interval
        score = f"score {self.score:.1%}, 95% interval {low:.1%} to {high:.1%}"
        return f"<Match +{self.wins} -{self.losses} ={self.draws}: {score}>"


class Result(NamedTuple):
    """Of one game."""

    first: dc.Color  # the first player's side
    outcome: dc.Outcome
    turns: int
    forfeit: Forfeit | None
    game: Game | None


def match(
    one: Player,
    other: Player,
    *,
    count: int = 100,
    seed: int = 1,
    start: dc.Board = dc.START,
    jobs: int = 1,
    scheduler: str | None = None,
    forfeit: bool = False,
    timeout: float = TIMEOUT,
) -> Match:
    """`count` games. `one` is White in the first, and the colours alternate.

    A player is a function or a command. With `forfeit`, an illegal turn, an error or no reply loses
    that game, and the first of each kind gets a warning.
    """
    terms = Terms(start, timeout, forfeit)
    with workers(jobs, scheduler) as executor:
        found = list(results((one, other), terms, count, seed, executor))
    for told in first_forfeits(found):
        warnings.warn(told, stacklevel=2)
    return tally(found)


def playouts(
    one: Player,
    other: Player,
    *,
    count: int = 100,
    seed: int = 1,
    start: dc.Board = dc.START,
    forfeit: bool = False,
    timeout: float = TIMEOUT,
) -> Iterator[Game]:
    """Lazily, the games that `match` counts."""
    found = results((one, other), Terms(start, timeout, forfeit), count, seed, None, keep=True)
    return (each.game for each in found if each.game is not None)


def results(
    players: Players,
    terms: Terms,
    count: int,
    seed: int,
    executor: Executor | None,
    keep: bool = False,
) -> Iterator[Result]:
    chance, count = Random(whole(seed, "seed")), whole(count, "count", 1)
    seeds = ((number, chance.randrange(10**9)) for number in range(1, count + 1))
    parcels = tuple(Parcel(each, f"the player {name_of(each)}") for each in players)
    sent = cast(Players, parcels) if executor else players
    return run_in_order(executor, partial(_played, sent, terms, keep), seeds, AHEAD, rescue=True)


def _played(players: Players, terms: Terms, keep: bool, numbered: tuple[int, int]) -> Result:
    number, seed = numbered
    first = dc.WHITE if number % 2 else dc.BLACK
    white, black = players if first is dc.WHITE else reversed(players)
    game, forfeit = play_out(white, black, terms, seed, f"game {number} (seed {seed})")
    outcome = game.outcome or dc.Outcome(None, "no-moves")
    return Result(first, outcome, len(game), forfeit, game if keep else None)


def first_forfeits(found: Iterable[Result]) -> Iterable[str]:
    """The first of each kind, for each player."""
    told: dict[object, str] = {}
    for first, outcome, _, forfeit, _ in found:
        if forfeit:
            told.setdefault((outcome.winner is first, forfeit.cause), f"forfeit: {forfeit.told}")
    return told.values()


def tally(found: Sequence[Result]) -> Match:
    winners = Counter(each.outcome.winner for each in found)
    wins = sum(each.outcome.winner is each.first for each in found)
    return Match(
        wins=wins,
        losses=len(found) - wins - winners[None],
        draws=winners[None],
        white_wins=winners[dc.WHITE],
        black_wins=winners[dc.BLACK],
        mean_turns=sum(each.turns for each in found) / len(found),
        reasons=FrozenMapping(dict(Counter(each.outcome.reason for each in found).most_common())),
    )
