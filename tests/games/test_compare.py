"""Comparing games, a player of one's own, and rollouts."""

import json
import math
import pickle
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pandas
import pytest
from helpers import ROOT, run, script

import dicechess as dc
from dicechess import games

SMALL = "r3k3/8/8/8/8/8/8/4K2R w - - 60 40"
HOUSE = ROOT / "examples" / "house_rules.py"


def test_a_row_is_the_match_with_that_seed():
    terms = {"count": 10, "seed": 4, "start": dc.parse(SMALL)}
    table = games.compare(["dice", dc.Rules(1)], player="random", **terms)
    for row, text in zip(table, ["dice", "dice,dice=1"], strict=True):
        match = games.match("random", games.random_player, rules=text, **terms)
        played = list(games.playouts("random", "random", rules=text, **terms))
        turns = [turn for game in played for turn in game]
        assert row[:4] == (text, match.white_score, match.white_interval, match.draws / 10)
        assert row[4:7] == (turns.count(()) / len(turns), len(turns) / 10, match.reasons)
        assert match.rules == text and math.isnan(match.elo)
    assert games.compare(["dice", dc.Rules(1)], player="random", jobs=2, **terms) == table
    assert pickle.loads(pickle.dumps(table)) == table and hash(table)
    assert list(pandas.DataFrame(table)["skill"]) == [row.skill for row in table]


def test_skill_is_against_a_copy_that_plays_a_turn_in_four_at_random():
    asked = Counter()

    def counting(board, chance):
        asked[board.side] += 1
        return dc.legal_turns(board)[0]

    start = dc.parse("7k/8/8/8/8/8/8/K7", rules=dc.Rules(0, king_capture_wins=False))
    (row,) = games.compare(start.rules, player=counting, count=8, start=start)
    assert row.mean_turns == 100 and row.skill == 0.5
    assert 75 < 1600 - asked.total() < 125  # a quarter of 400 turns


def test_a_comparison_that_is_stopped_gives_what_it_has():
    def stop(done, total):
        if done > 2:
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="stopped after 9 games"):
        whole, begun = games.compare(["dice"] * 3, count=4, start=SMALL, on_progress=stop)
    assert whole.skill_interval and begun.skill is None and sum(begun.reasons.values()) == 1


def test_the_command_gives_the_usual_game_and_each_rule_by_itself(tmp_path):
    flags = ["--house", HOUSE, "--count", 1, "--start", SMALL, "--svg", tmp_path / "plot.svg"]
    result = run("compare", *flags, "--json")
    names = [row["rules"] for row in json.loads(result.stdout)["rows"]]
    assert (
        names[:3] == ["dice", "dice,house=must-capture", "dice,house=once-a-turn"]
        and len(names) == 12
    )
    assert result.stderr.count("do not aim at hill") == 1
    assert set(names) < {part.text for part in ElementTree.parse(tmp_path / "plot.svg").iter()}
    assert run("compare", "dice", *flags).stdout.splitlines()[1].startswith("dice  ")


def test_the_command_takes_a_bot_and_a_time():
    result = run(
        "compare",
        "dice",
        "--player",
        script("examples/bot.py"),
        "--seconds",
        0.1,
        "--start",
        SMALL,
        "--json",
    )
    assert json.loads(result.stdout)["rows"][0]["skill_interval"]


def test_a_match_names_its_rules_and_has_no_elo_against_itself():
    def told(rules):
        flags = ["--count", 1, "--start", SMALL, "--json", "--house", HOUSE, "--rules", rules]
        return json.loads(run("match", "random", "random", *flags).stdout)

    assert told("dice")["rules"].count("+") == 10
    bare = told("dice,house=none")
    assert (bare["rules"], bare["elo"], bare["elo_interval"]) == ("dice", None, None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("side", dc.Color)
def test_a_player_finds_the_best_turn_where_each_move_adds_to_the_value(side, seed):
    wanted = {"c4": "P", "e4": "P", "c3": "N"}

    def evaluate(board):
        seen = board if side is dc.WHITE else dc.mirror(board)
        found = sum(
            weight
            for weight, at in enumerate(wanted, 1)
            if str(dc.piece_at(seen, at)) == wanted[at]
        )
        return found / (6 if side is dc.WHITE else -6)

    board = dc.roll(dc.edit(dc.START, side=side), "PPN")
    assert abs(evaluate(dc.play(board, games.player(evaluate)(board, Random(seed))))) == 1


def test_a_player_wins_at_once_passes_if_it_must_and_checks_its_function():
    mine = games.player(lambda board: 1)
    won = dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 RRK")
    mate = dc.parse("k7/8/1K6/8/8/8/8/7R", rules="chess")
    assert [str(mine(board, Random(0))) for board in (won, mate, dc.roll(dc.START, "QQQ"))] == [
        "a1a8",
        "h1h8",
        "pass",
    ]
    with pytest.raises(dc.DiceChessError, match="not a number from -1 to 1"):
        games.player(lambda board: 2)(dc.roll(dc.START, "P"), Random(0))


def test_a_throw_follows_the_chances():
    chance = Random(0)
    thrown = Counter(len(set(games.throw(dc.START, chance).dice)) for _ in range(2160))
    assert 40 < thrown[1] < 80 and 1130 < thrown[3] < 1270  # 6 and 120 of 216
    chess = dc.parse("startpos", rules="chess")
    assert games.throw(chess, chance) == chess
    with pytest.raises(dc.DiceChessError, match="has the dice"):
        games.throw(dc.roll(dc.START, "P"), chance)


@pytest.mark.parametrize("layout", ["json", "sheet"])
def test_a_game_starts_in_mid_turn_and_its_file_replays(layout, tmp_path):
    begun = dc.step(dc.roll(dc.START, "PPN"), "e2e4")
    game = games.playout("quick", "random", start=begun, seed=2)
    assert game.start == begun and game[0] in dc.legal_turns(begun) and game.outcome
    assert games.match("quick", "random", start=begun, rules="dice", count=2).count == 2
    games.write(game, tmp_path / "game", layout=layout)
    assert next(games.read(tmp_path / "game")) == game[1:]


def test_a_tree_by_position_has_the_first_turn_to_each_successor():
    board = dc.roll(dc.START, "PPN")
    node = dc.unfold(board, by="position")
    assert len(node.children) == 1028 and {
        each.board for each in node.children.values()
    } == dc.successors(board)
    assert "a3 b3 Nf3" in node and "b3 a3 Nf3" not in node


def test_pandas_keeps_the_reasons_in_json():
    frame = pytest.importorskip("pandas").DataFrame(games.compare(["dice"], count=2))
    assert '"reasons":{"0":{"king-capture":2}}' in frame.to_json()
