"""The sequential test: its error rates, and the match that it stops."""

import json
from collections import Counter
from math import log
from random import Random

import pytest
from helpers import run

import dicechess as dc
from dicechess import games
from dicechess.games.matches.sprt import sprt

SMALL = "r3k3/8/8/8/8/8/8/4K2R"


def verdict(elo, hypotheses, draws, rng):
    """Simulate pairs of games between two players who are `elo` apart, until the test decides."""
    wins = 1 / (1 + 10 ** (-elo / 400)) - draws / 2
    pairs = Counter()
    while not (accepted := sprt(pairs, hypotheses).accepted):
        pairs[sum(rng.choices([1, 0.5, 0], [wins, draws, 1 - wins - draws], k=2)) / 2] += 1
    return accepted


@pytest.mark.parametrize(
    ("hypotheses", "draws", "runs"),
    [
        ((0, 120), 0, 200),
        pytest.param((0, 50), 0, 1000, marks=pytest.mark.long),
        pytest.param((-20, 20), 0.6, 1000, marks=pytest.mark.long),
    ],
)
def test_each_error_comes_about_once_in_twenty(hypotheses, draws, runs):
    rng = Random(1)
    most = 0.05 + 2 * (0.05 * 0.95 / runs) ** 0.5
    for elo, wrong in zip(hypotheses, ("H1", "H0"), strict=True):
        errors = sum(verdict(elo, hypotheses, draws, rng) == wrong for _ in range(runs))
        assert 0.01 <= errors / runs <= most


def test_with_two_scores_the_ratio_is_that_of_a_coin():
    chance = 1 / (1 + 10 ** (-30 / 400))
    expected = 550 * log(2 * chance) + 450 * log(2 * (1 - chance))
    found = sprt(Counter({1: 550, 0: 450}), (0, 30))
    assert found.llr == pytest.approx(expected, abs=0.01)
    assert (found.accepted, found.bounds) == ("H1", pytest.approx((-log(19), log(19))))


def test_a_match_stops_at_the_same_pair_with_any_jobs():
    one, two = (games.match("quick", "random", sprt=(0, 100), jobs=jobs) for jobs in (1, 2))
    assert one.sprt.accepted == "H1" and one.count % 2 == 0 and vars(one) == vars(two)
    assert len(list(games.playouts("quick", "random", sprt=(0, 100)))) == one.count
    before = games.match("quick", "random", sprt=(0, 100), count=one.count - 2)
    assert before.sprt.accepted is None


def test_a_weaker_or_an_equal_player_gets_h0():
    assert games.match("random", "quick", sprt=(0, 100)).sprt.accepted == "H0"
    assert games.match("random", "random", sprt=(0, 200), start=SMALL).sprt.accepted == "H0"


def test_pairs_that_only_repeat_decide_nothing_and_end_the_match():
    def first(board, rng):
        return dc.legal_turns(board)[0]

    start = "k7/8/1K6/8/8/8/8/7R w - - 99 80"
    found = games.match(
        first, lambda *given: first(*given), sprt=(0, 50), rules="chess", start=start
    )
    assert found.sprt.accepted is None and found.repeats == found.count - 2


def test_the_command_tells_the_verdict():
    match = ["match", "quick", "random", "--start", SMALL]
    assert "The test accepts H1: LLR" in run(*match, "--sprt", "-10,100").stdout
    told = json.loads(run(*match, "--sprt", "0,5", "--count", 4, "--json").stdout)["sprt"]
    assert (list(told), told["accepted"]) == (["accepted", "llr", "bounds"], None)
    assert json.loads(run(*match, "--count", 2, "--json").stdout)["sprt"] is None


@pytest.mark.parametrize("given", ["10", "a,b", (10, 0), (0, 0), (0, "nan"), (0, 1, 2), 5])
def test_bad_hypotheses_are_refused(given):
    with pytest.raises(dc.ParseError, match="sprt"):
        games.match("quick", "random", sprt=given)
