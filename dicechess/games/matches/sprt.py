"""A sequential probability ratio test over pairs of games, in the generalised form of fishtest."""

from collections import Counter
from itertools import islice
from math import log
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.support.text import quoted

ERROR_RATE = 0.05  # of either kind
BOUND = log((1 - ERROR_RATE) / ERROR_RATE)
PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
UNSEEN = 1e-3  # the count of a score that has not come yet, so that it stays possible
MOST_ELO = 2000
Hypotheses = tuple[float, float]


class Sprt(NamedTuple):
    """The state of the test. It accepts H1 when `llr` reaches the upper bound, and H0 the lower."""

    accepted: str | None
    llr: float
    bounds: tuple[float, float] = (-BOUND, BOUND)


def as_hypotheses(given: Any) -> Hypotheses:
    """Read two Elo differences, as a pair or as text like 0,10."""
    try:
        low, high = map(float, given.split(",") if isinstance(given, str) else islice(given, 3))
    except (TypeError, ValueError):
        raise dc.ParseError("sprt", f"{quoted(given)} is not two numbers, like 0,10") from None
    if not -MOST_ELO <= low < high <= MOST_ELO:
        raise dc.ParseError("sprt", f"the first Elo must be lower, and both within {MOST_ELO:,}")
    return low, high


def sprt(pairs: Counter[float], hypotheses: Hypotheses) -> Sprt:
    """Test the pairs, which are counted by the first player's mean score in each."""
    counts = {score: pairs[score] or UNSEEN for score in PAIR_SCORES}
    low, high = (_log_likelihood(counts, 1 / (1 + 10 ** (-elo / 400))) for elo in hypotheses)
    llr = high - low if pairs else 0.0
    return Sprt("H1" if llr >= BOUND else "H0" if llr <= -BOUND else None, llr)


def _log_likelihood(counts: dict[float, float], mean: float) -> float:
    """That of the likeliest distribution with this mean, less a constant.

    It gives each score its share of the counts, divided by `1 + tilt * (score - mean)`. The tilt
    that makes the mean right is found by halving.
    """
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        excess = sum(
            n * (score - mean) / (1 + tilt * (score - mean)) for score, n in counts.items()
        )
        low, high = (tilt, high) if excess > 0 else (low, tilt)
    return -sum(n * log(1 + tilt * (score - mean)) for score, n in counts.items())
