"""Is it fair? The quick player, and what a match may claim."""

import json
import pickle
import runpy
from math import inf
from random import Random

import pytest
from helpers import ROOT, run

import dicechess as dc
from dicechess import games
from dicechess.games import quick_player, random_player
from dicechess.games.matches.scores import Result, tally
from dicechess.house.rule import HouseRule

EXAMPLES = runpy.run_path(ROOT / "examples" / "house_rules.py").values()
TOUCHING = dc.parse("8/8/8/8/8/8/8/Kk6 w", rules="one-die,redraw=no")


def first(board, chance):
    return next(iter(dc.legal_turns(board)))


def last(board, chance):
    return dc.legal_turns(board)[-1]


@pytest.mark.parametrize(
    ("position", "rules", "turn"),
    [
        ("7k/8/8/8/8/8/8/1K5R w - - 0 1 RRP", "dice", "h1h8"),
        ("7k/8/8/3N4/8/8/q7/6K1 w - - 0 1 NNN", "dice", None),
        ("6k1/5ppp/8/8/8/8/7n/R5K1 w", "chess", "a1a8"),
    ],
)
def test_the_quick_player_wins_at_once(position, rules, turn):
    board = dc.parse(position, rules=rules)
    for seed in range(5):
        played = quick_player(board, Random(seed))
        assert dc.outcome(dc.play(board, played)).winner is dc.WHITE and turn in (None, str(played))


def test_the_quick_player_lies_between_the_others():
    assert games.match(quick_player, random_player, count=20).interval[0] > 0.5
    assert games.match(quick_player, games.computer, count=6).score < 0.5


@pytest.mark.parametrize(
    "rule", [each for each in EXAMPLES if isinstance(each, HouseRule)], ids=str
)
def test_the_quick_player_follows_every_house_rule(rule):
    rules = dc.Rules(house=[rule])
    (game,) = games.playouts(quick_player, quick_player, count=1, rules=rules)
    assert game.outcome and games.parse(str(game), rules=rules) == game


def test_two_players_get_the_same_start_and_dice_with_each_colour():
    played = list(games.playouts(random_player, quick_player, count=6, rules="dice960"))
    for one, other in zip(played[::2], played[1::2], strict=True):
        shared = min(len(one), len(other))
        assert (one.start, one.rolls[:shared]) == (
            other.start,
            other.rolls[:shared],
        ) and one != other
    assert len({game.start for game in played}) == 3


def test_a_player_against_itself_is_not_paired_and_a_given_start_is_kept():
    played = list(games.playouts(quick_player, quick_player, count=4, rules="dice960"))
    assert len({game.start for game in played}) == len({game.rolls[:3] for game in played}) == 4
    (game,) = games.playouts(first, last, count=1, start=dc.START, rules="dice960")
    assert game.start == dc.parse("startpos", rules="dice960")


def test_a_game_that_repeats_without_chance_is_no_evidence():
    start = dc.parse("6k1/5ppp/8/8/8/8/8/R5K1 w", rules="chess")
    for players, distinct in (((last, first), 2), ((quick_player, quick_player), 1)):
        start = dc.edit(start, clock=96)
        few, many = (games.match(*players, start=start, count=n) for n in (distinct, 40))
        assert (many.white_interval, many.repeats) == (few.white_interval, 40 - distinct)
    told = run("match", "quick", "quick", "--rules", "chess", "--start", dc.dfen(start)).stdout
    assert "more games will not help" in told and "99 games as repeats" in told


def test_real_matches_cover_a_known_value_95_times_in_100():
    """Each side in turn takes the other king with a chance of 1/6, so White wins 6 games of 11."""
    found = [
        games.match(first_win, first_win, start=TOUCHING, count=20, seed=n) for n in range(100)
    ]
    assert 90 <= sum(low <= 6 / 11 <= high for low, high in (m.white_interval for m in found)) <= 99
    assert {each.repeats for each in found} == {0}


def first_win(board, chance):
    return "a1b1" if board.side is dc.WHITE else "b1a1"


@pytest.mark.parametrize("pairs", [10, 50])
@pytest.mark.parametrize(
    "chances",  # of 0, 1/2 and 1 in a pair
    [(0.25, 0.5, 0.25), (0.05, 0.8, 0.15), (0.01, 0.09, 0.9), (0.4, 0, 0.6), (0, 0.9, 0.1)],
)
def test_intervals_over_pairs_cover_the_true_score(chances, pairs):
    chance, truth, covered = Random(0), chances[1] / 2 + chances[2], 0
    winners = [(dc.BLACK, dc.WHITE), (dc.WHITE, dc.WHITE), (dc.WHITE, dc.BLACK)]
    for _ in range(400):
        found = [
            Result(trial, side, dc.Outcome(winner, "king-capture"), 1, None)
            for trial, pair in enumerate(chance.choices(winners, chances, k=pairs))
            for side, winner in zip(dc.Color, pair, strict=True)
        ]
        low, high = tally(found, False).interval
        covered += low <= truth <= high
    assert 0.92 <= covered / 400 <= (0.985 if pairs == 50 and all(chances) else 1)


def test_elo():
    assert games.Match(3, 1, 0).elo == pytest.approx(190.85, abs=0.01)
    assert games.Match(50, 50, 0).elo_interval == pytest.approx((-67.7, 67.7), abs=0.1)
    assert (games.Match(4, 0, 0).elo_interval[1], games.Match(0, 4, 0).elo) == (inf, -inf)


def test_time_alone_ends_a_match_with_a_whole_pair():
    heard = []
    found = games.match(first, last, seconds=1e-9, on_progress=lambda *both: heard.append(both))
    assert found.count == 2 and [total for _, total in heard] == [1e-9] * 2
    assert games.match(first_win, first_win, start=TOUCHING, seconds=600, count=3).count == 3
    assert vars(pickle.loads(pickle.dumps(found))) == vars(found)
    for wrong in ({"seconds": 0}, {"seconds": inf}, {"count": 0}, {"rules": "go"}):
        with pytest.raises(dc.ParseError):
            games.playouts(first, last, **wrong)


def test_the_report_answers_the_question_that_was_asked():
    won = ["--start", "k7/8/8/8/8/8/R7/R6K w - - 0 1", "--rules", "one-die,faces=RRRRRK"]
    told = run("match", "quick", "quick", "--count", 40, *won).stdout.splitlines()
    assert told[0].startswith("quick against itself in 40 games: White scores ")
    assert told[1] == "The edge of White is beyond doubt."
    told = run("match", "random", "quick", "--count", 2).stdout.splitlines()
    assert told[1].startswith("Elo -infinity, 95% interval -infinity to +")
    assert told[2] == "No edge is beyond doubt. About 8 games would halve the interval."
    data = json.loads(
        run("match", "random", "quick", "--seconds", 0.001, "--jobs", 2, "--json").stdout
    )
    assert (data["losses"], data["elo"], data["elo_interval"][0], data["seed"]) == (
        2,
        None,
        None,
        1,
    )
