"""What the games of a match tell, and how surely."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import copysign, inf, log10, nan, sqrt
from statistics import fmean
from typing import NamedTuple

from toolz import groupby, partition

import dicechess as dc
from dicechess.evaluation import SIGNS
from dicechess.games.matches.sprt import Hypotheses, Sprt, sprt
from dicechess.support.collections import FrozenMapping
from dicechess.support.text import with_count

Z = 1.96  # standard deviations for 95%
DOUBT = 3  # so many trials of the widest spread are added, since a few may agree by luck
Interval = tuple[float, float]


@dataclass(frozen=True, repr=False)
class Match:
    """How the first player did, and how White did. Only the first three numbers are compared."""

    wins: int
    losses: int
    draws: int
    white_wins: int = field(default=0, compare=False)
    black_wins: int = field(default=0, compare=False)
    mean_turns: float = field(default=0.0, compare=False)
    reasons: Mapping[str, int] = field(default=FrozenMapping(), compare=False)
    repeats: int = field(default=0, compare=False)  # games that are no evidence
    is_self_play: bool = field(default=False, compare=False)
    # How many tosses of a coin would tell as much about the score, and about White's.
    _tosses: tuple[float, float] = field(default=(0, 0), compare=False)
    rules: str = field(default="dice", compare=False)
    sprt: Sprt | None = field(default=None, compare=False)

    @property
    def count(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def score(self) -> float:
        """Its share of the points, where a draw is half a win."""
        return (self.wins + self.draws / 2) / self.count

    @property
    def white_score(self) -> float:
        return (self.count + self.white_wins - self.black_wins) / (2 * self.count)

    @property
    def interval(self) -> Interval:
        return wilson(self.score, self._tosses[0] or self.count)

    @property
    def white_interval(self) -> Interval:
        return wilson(self.white_score, self._tosses[1] or self.count)

    @property
    def elo(self) -> float:
        """The score as a difference in Elo. In self-play it is not a number."""
        return nan if self.is_self_play else elo_of(self.score)

    @property
    def elo_interval(self) -> Interval:
        low, high = map(elo_of, self.interval)
        return (nan, nan) if self.is_self_play else (low, high)

    def __repr__(self) -> str:
        return f"<Match {headline(self)}>"


def wilson(share: float, tosses: float) -> Interval:
    """Wilson's 95% interval."""
    middle = share + Z**2 / (2 * tosses)
    scale = 1 + Z**2 / tosses
    spread = Z * sqrt((share * (1 - share) + Z**2 / (4 * tosses)) / tosses)
    return share and (middle - spread) / scale, 1.0 if share == 1 else (middle + spread) / scale


def elo_of(score: float) -> float:
    return 400 * log10(score / (1 - score)) if 0 < score < 1 else copysign(inf, score - 0.5)


def with_interval(share: float, interval: Interval) -> str:
    return f"{share:.1%}, 95% interval {interval[0]:.1%} to {interval[1]:.1%}"


def headline(total: Match) -> str:
    """The result in one line.

    Against itself a player scores a half in the long run, so the question is about White.
    """
    if total.is_self_play:
        share = with_interval(total.white_score, total.white_interval)
        return f"in {with_count(total.count, 'game')}: White scores {share}"
    share = with_interval(total.score, total.interval)
    return f"+{total.wins} -{total.losses} ={total.draws}: score {share}"


class Result(NamedTuple):
    """Of one game."""

    trial: int  # its seed, which the two games of a pair share
    first: dc.Color  # the first player's side
    outcome: dc.Outcome
    turns: int
    script: str | None  # all that happened, if no throw of the dice could have changed it
    passes: int = 0


class Pairs:
    """The scores of whole pairs of games. One that repeats an earlier pair is no evidence."""

    def __init__(self, found: Sequence[Result] = ()) -> None:
        self.scores = Counter[float]()
        self.repeats_in_a_row = 0
        self._seen: set[object] = set()
        for pair in partition(2, found):
            self.add(pair)

    def add(self, pair: Sequence[Result]) -> None:
        if (story := _story(pair)) in self._seen:
            self.repeats_in_a_row += 1
        else:
            self.repeats_in_a_row = 0
            self._seen.add(story)
            self.scores[fmean(_points(each, each.first) for each in pair)] += 1


def _story(trial: Sequence[Result]) -> tuple[object, ...]:
    return tuple(each.script or each.trial for each in trial)


def _tosses(trials: Sequence[float], distinct: int) -> float:
    """How many tosses of a coin would tell as much as these trials.

    Trials that vary less than a coin does, as pairs and draws may, are worth more than one.
    """
    mean = fmean(trials)
    if not (widest := mean * (1 - mean)):
        return distinct
    spread = fmean((each - mean) ** 2 for each in trials) / widest
    return distinct * (distinct + DOUBT) / (distinct * spread + DOUBT)


def tally(
    found: Sequence[Result],
    is_self_play: bool,
    rules: str = "dice",
    hypotheses: Hypotheses | None = None,
) -> Match:
    """Add up the results. A trial is a pair of games, or one game of a player against itself."""
    trials = groupby(lambda each: each.trial, found).values()
    stories = set(map(_story, trials))
    winners = Counter(each.outcome.winner for each in found)
    wins = sum(each.outcome.winner is each.first for each in found)
    own = [fmean(_points(each, each.first) for each in trial) for trial in trials]
    whites = [fmean(_points(each, dc.WHITE) for each in trial) for trial in trials]
    return Match(
        wins=wins,
        losses=len(found) - wins - winners[None],
        draws=winners[None],
        white_wins=winners[dc.WHITE],
        black_wins=winners[dc.BLACK],
        mean_turns=fmean(each.turns for each in found),
        reasons=FrozenMapping(dict(Counter(each.outcome.reason for each in found).most_common())),
        repeats=len(found) - sum(map(len, stories)),
        is_self_play=is_self_play,
        rules=rules,
        sprt=hypotheses and sprt(Pairs(found).scores, hypotheses),
        _tosses=(_tosses(own, len(stories)), _tosses(whites, len(stories))),
    )


def _points(result: Result, side: dc.Color) -> float:
    return (1 + SIGNS[result.outcome.winner] * SIGNS[side]) / 2
