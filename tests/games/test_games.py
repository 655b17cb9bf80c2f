import base64
import gzip
import json
import multiprocessing
import pickle
import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import SystemRandom
from xml.etree import ElementTree

import pytest
from helpers import ROOT, RULE_SETS, run, texts

import dicechess as dc
from dicechess import games
from dicechess.games import random_player
from dicechess.notation.rule_sets import rules_text
from dicechess.system.executors import process_pool

GAME = games.parse("1. (PBQ) e4 Qh5 Bc4 (QQQ) pass 2. (QQK) Qxf7 Qxe8")
SMALL = "1r2k1r1/p6p/8/8/8/8/P6P/1R2K1R1 w KQkq - 70 9"


def first_turn(board, chance):
    return dc.legal_turns(board)[0]


def test_a_game_is_a_value_that_can_be_branched():
    assert (len(GAME), len(GAME.boards), str(GAME.outcome)) == (3, 4, "White wins (king-capture)")
    assert texts(GAME.turns) == ["e2e4,d1h5,f1c4", "pass", "h5f7,f7e8"]
    branch = games.add(GAME[:1], "NQQ", "Nf6")
    assert (branch.boards[:2], branch.outcome, len(GAME)) == (GAME.boards[:2], None, 3)
    assert GAME[1:].boards == GAME.boards[1:]
    assert {pickle.loads(pickle.dumps(GAME))} == {GAME}


def test_add_checks_the_dice_and_the_turn():
    for game, dice, turn in [(GAME[:0], "PNB", "a3"), (GAME[:0], "P", "e4"), (GAME, "PPP", "pass")]:
        with pytest.raises(dc.DiceChessError):
            games.add(game, dice, turn)


@pytest.mark.parametrize("rules", RULE_SETS, ids=rules_text)
def test_a_game_reads_back_from_its_score_sheet_and_its_file(rules, tmp_path):
    game = games.playout(random_player, random_player, seed=2, start=dc.parse(SMALL, rules=rules))
    games.write(game, tmp_path / "g")
    assert game.outcome and [games.parse(str(game))] == [*games.read(tmp_path / "g")] == [game]


def test_a_last_turn_that_was_cut_short_is_kept(tmp_path):
    (game,) = games.read(
        ROOT / "tests" / "data" / "games" / "legal-analytics-timeout-in-mid-turn.json"
    )
    games.write(game, tmp_path / "g")
    assert (str(game.turns[-1]), game.outcome.reason) == ("d8e7,e7d6", "timeout")
    assert [games.parse(str(game))] == [*games.read(tmp_path / "g")] == [game]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("1. (PBQ) e4 Qh5 Bc4 (PPP) e5", "Turn 2: e7e5 spends 1"),
        ("1. e4 e5", "no dice before it"),
        ("1. (PBX) e4", "turn 1"),
        (str(GAME).replace("1-0", "0-1"), "ended otherwise"),
    ],
)
def test_a_wrong_score_sheet_says_where(sheet, message):
    with pytest.raises(dc.DiceChessError, match=message):
        games.parse(sheet)


def test_reading_a_wrong_game_says_where():
    with pytest.raises(dc.IllegalMove, match="game 1, turn 6: max-dice"):
        next(games.read(ROOT / "tests" / "data" / "games" / "illegal-turn-6-max-dice.json"))


def test_an_illegal_turn_names_the_player_the_game_and_the_rule():
    def cheat(board, chance):
        return "e7e4"

    with pytest.raises(dc.IllegalMove, match=r"cheat \(Black\) in game 1 .*broke no-") as caught:
        games.match(random_player, cheat, count=2)
    assert caught.value.rule in ("no-die", "no-such-move")


def test_a_match_alternates_colours_and_is_the_same_for_any_jobs():
    start = dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 R")
    assert games.match(games.computer, games.computer, count=5, start=start) == games.Match(3, 2, 0)
    settings = {"count": 12, "seed": 4, "start": dc.parse(SMALL)}
    one, two = (
        games.match(lambda b, r: first_turn(b, r), random_player, jobs=n, **settings)
        for n in (1, 2)
    )
    assert one == two and one.wins + one.losses + one.draws == 12


def test_the_interval_is_wilsons():
    assert games.Match(50, 50, 0).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert games.Match(10, 0, 0).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_game_in_which_nobody_can_move_ends():
    frozen = dc.parse("5brk/4p1pb/4P1p1/6P1/1p6/1P1p4/BP1P4/KRB5 w")
    assert len(games.playout(first_turn, first_turn, start=frozen)) == 0
    assert len(games.playout(first_turn, first_turn, start=dc.edit(frozen, {"d5": "P"}))) > 0


def test_play_draws_a_chess960_start_from_its_seed(tmp_path):
    def start(seed, *position):
        run(
            "play",
            *position,
            "--rules",
            "dice960",
            "--seed",
            seed,
            "--save",
            tmp_path / "g",
            "--force",
        )
        return json.loads((tmp_path / "g").read_text())["initialDfen"]

    assert start(1) == start(1) != start(2)
    assert start(1, "startpos") == dc.dfen(dc.START)


def test_a_notebook_gets_a_picture_of_each_turn_and_of_a_nodes_top():
    page = GAME._repr_html_()
    frames = json.loads(gzip.decompress(base64.b64decode(re.search('frames="(.*?)"', page)[1])))
    assert [ElementTree.fromstring(each)[0].text for _, each in frames] == [
        *map(dc.dfen, GAME.boards)
    ]
    assert "<svg" not in page and "<script" not in page  # a notebook that is not trusted drops them
    node = dc.map_tree(lambda node: "<b>", dc.unfold(dc.START))
    assert "PPP (1/216): <b>" in ElementTree.fromstring(node._repr_svg_()).itertext()
    assert ElementTree.fromstring(dc.svg(dc.START, size=200)).get("width") == "200"


def test_threads_that_save_into_one_folder_each_store_their_own_game(tmp_path):
    def saves_well(number):
        games.write(game := GAME[: number % 4], tmp_path / str(number))
        return [*games.read(tmp_path / str(number))] == [game]

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(saves_well, range(80)))
    assert len([*tmp_path.iterdir()]) == 80


def test_a_record_that_is_read_and_written_keeps_all_that_it_said(tmp_path):
    path = ROOT / "tests" / "data" / "files" / "with-players.json"
    (game,), original = games.read(path), json.loads(path.read_text())

    def written(game):
        games.write(pickle.loads(pickle.dumps(game)), tmp_path / "g")
        assert [*games.read(tmp_path / "g")] == [game]
        return json.loads((tmp_path / "g").read_text())

    assert written(game).items() >= original.items() and game.tags == {"White": "A"}
    branch = written(games.add(game[:2], "QQQ", "pass"))
    assert (branch["whitePlayer"], branch["result"]) == ("A", None)
    assert branch["turns"][:2] == original["turns"][:2] and branch["turns"][2]["turnNumber"] == 3
    assert written(game[2:])["turns"] == original["turns"][2:]


def test_jobs_end_no_process_but_their_own():
    with process_pool(2) as pool:
        child = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[60])
        child.start()
        pool.submit(time.sleep, 60)
    assert multiprocessing.active_children() == [child]
    child.kill()


def test_a_game_of_chess_may_go_on_past_the_draw_that_nobody_claimed(tmp_path):
    game = games.new(dc.parse("k7/8/8/8/8/8/8/1R5K w - - 99 80", rules="chess"))
    game = games.add(game, None, "Rb2")
    assert game.outcome.reason == "clock"
    resigned = games.parse(
        str(games.add(game, None, "Ka7")).replace("1/2-1/2 {clock}", "1-0 {resign}")
    )
    games.write([game, resigned], tmp_path / "g")
    assert [*games.read(tmp_path / "g")] == [game, resigned] and resigned.outcome.winner is dc.WHITE
    with pytest.raises(dc.IllegalMove, match="has ended"):
        games.add(games.new(dc.parse("k7/8/8/8/8/8/8/1R5K w - - 100 80")), "PPP", "pass")


def test_a_control_character_in_a_value_leaves_the_picture_well_formed():
    node = dc.map_tree(lambda node: "a\x1b\ud800", dc.unfold(dc.START))
    assert "PPP (1/216): a\\x1b\\ud800" in ElementTree.fromstring(node._repr_svg_()).itertext()


def test_a_random_player_takes_any_source_of_chance():
    board = dc.roll(dc.START, "BBN")
    assert games.random_player(board, SystemRandom()) in dc.legal_turns(board)
