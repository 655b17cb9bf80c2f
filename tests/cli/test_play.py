import json
import shutil
from random import Random

import pytest
from helpers import ROOT, mostly_long, run

import dicechess as dc
from dicechess import games
from dicechess.cli import coach
from dicechess.games import computer
from dicechess.games.records import saving
from dicechess.games.records.saving import SaveFile
from dicechess.games.session import PlaySession, moved
from dicechess.system.writing import write_whole

TWO_PEOPLE = ["play", "--computer", "none", "--seed", 1, "--dice", "PBQ"]


def saved_moves(path):
    return [turn["moves"] for turn in json.loads(path.read_text())["turns"]]


def test_the_computer_takes_the_king_when_it_can():
    board = dc.parse("7k/8/8/8/8/8/1P5P/B3q2K w - - 0 1 PBK")
    assert dc.outcome(dc.play(board, computer(board, Random(0)))).winner is dc.WHITE


def test_the_computer_keeps_its_king_safe_and_takes_what_is_free():
    assert str(computer(dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K"), Random(0))) == "a1a2"
    assert str(computer(dc.parse("7k/8/8/8/8/2q5/8/1N5K w - - 0 1 N"), Random(0))) == "b1c3"


@pytest.mark.parametrize("rules", mostly_long(zip(["chess", "dice", "either-die"]), 3))
def test_a_whole_game_is_seeded_saved_and_replays(tmp_path, rules):
    game = [
        "play",
        "4k3/4p3/8/8/8/8/8/R3K2R w KQ - 80 1",
        "--rules",
        rules,
        "--computer",
        "both",
        "--seed",
        2,
    ]
    first, second = (run(*game, "--save", tmp_path / name).stdout for name in "ab")
    assert first == second and ("wins" in first or "Draw" in first)
    assert json.loads((tmp_path / "a").read_text())["result"] in (1, 0, -1)
    assert run("replay", tmp_path / "a").returncode == 0


def test_nonsense_and_refusals_get_a_line_and_change_nothing(tmp_path):
    typed = (
        b"\xff\x1b[2J\n\nhelp\nNf3\ne4 Bc5\nundo\nwhy e2\nwhy\nmoves\nhint\ne4\nundo\nd4\nQd3 Bf4\n"
    )
    result = run(*TWO_PEOPLE, "--save", tmp_path / "g", stdin=typed)
    said = result.stdout.decode()
    assert (result.returncode, result.stderr) == (0, b"")
    assert all(
        each in said for each in ("Sorry", "no-die", "no-such-move", "nothing to undo", "Try ")
    )
    assert "\x1b" not in said
    assert saved_moves(tmp_path / "g")[0] == ["d2d4", "d1d3", "c1f4"]


def test_why_does_not_call_a_move_illegal_that_the_game_accepts():
    said = run(*TWO_PEOPLE, stdin="why e4\ne4\n").stdout
    assert "good so far" in said and "Illegal" not in said and "No (" not in said


def test_undo_takes_back_the_computers_answer_too_and_keeps_the_dice(tmp_path):
    result = run("play", "--seed", 5, "--save", tmp_path / "g", stdin="Nf3\nundo\nquit\n")
    shown = [line for line in result.stdout.splitlines() if line.startswith("DFEN")]
    assert shown[0] == shown[2] != shown[1] and saved_moves(tmp_path / "g") == []


def test_resuming_goes_on_as_if_nothing_had_happened(tmp_path):
    run("play", "--seed", 5, "--save", tmp_path / "whole", stdin="Nf3\nNc3 Nb5\nresign\n")
    run("play", "--seed", 5, "--save", tmp_path / "parts", stdin="Nf3\n")
    run("play", "--resume", tmp_path / "parts", stdin="Nc3 Nb5\nresign\n")
    assert (tmp_path / "whole").read_text() == (tmp_path / "parts").read_text()
    assert json.loads((tmp_path / "parts").read_text())["result"] == -1
    assert "has ended" in run("play", "--resume", tmp_path / "parts").stderr


def test_a_saved_game_of_version_1_still_opens_whole(tmp_path):
    fixture = ROOT / "tests" / "data" / "fixtures" / "game-1.json"
    shutil.copy(fixture, tmp_path / "g")
    assert run("play", "--resume", tmp_path / "g").returncode == 0
    assert json.loads((tmp_path / "g").read_text()) == json.loads(fixture.read_text())


def test_a_seed_that_a_tool_has_rewritten_is_the_same_seed(tmp_path):
    text = (ROOT / "tests" / "data" / "fixtures" / "game-1.json").read_text()
    (tmp_path / "g").write_text(
        text.replace('"seed": 5', '"seed": 5.0').replace('"version": 1', '"version": "1"')
    )
    assert run("play", "--resume", tmp_path / "g").stdout.startswith("Seed 5.")


def test_resuming_a_game_from_elsewhere_keeps_what_we_do_not_know(tmp_path):
    game = json.loads(
        (ROOT / "tests" / "data" / "games" / "illegal-turn-6-max-dice.json").read_text()
    )
    (tmp_path / "g").write_text(json.dumps(game))
    assert "turn 6: max-dice" in run("play", "--resume", tmp_path / "g").stderr
    game["turns"] = [game["turns"][0] | {"millis": 7}]
    (tmp_path / "g").write_text(json.dumps(game))
    run("play", "--resume", tmp_path / "g", "--seed", 1)
    kept = json.loads((tmp_path / "g").read_text())
    assert (kept["mode"], kept["turns"][0]["millis"], len(kept["turns"]) > 1) == (
        "classic",
        7,
        True,
    )


def test_another_game_is_never_overwritten_unasked(tmp_path):
    path = tmp_path / "g.json"
    path.write_text("precious")
    assert run("play", "--save", path).returncode == 2 and path.read_text() == "precious"
    assert run(*TWO_PEOPLE, "--save", path, "--force").returncode == 0 and saved_moves(path) == []
    file = SaveFile(path, "json", None, saved=None, force=True)
    path.write_text("changed meanwhile")
    file.write(moved(PlaySession(games.new(dc.roll(dc.START, "N")), 0, frozenset()), "Nf3"))
    assert path.read_text() == "changed meanwhile"
    assert saved_moves(tmp_path / "g-2.json") == [["g1f3"]]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_path_that_cannot_be_written_is_refused_before_play(tmp_path):
    result = run("play", "--save", tmp_path / "no" / "g")
    assert (result.returncode, result.stdout) == (2, "") and "cannot save" in result.stderr


def test_ctrl_c_just_after_a_save_is_not_taken_for_another_writer(tmp_path, monkeypatch):
    def interrupted(path, parts):
        write_whole(path, parts)
        raise KeyboardInterrupt

    file = SaveFile(tmp_path / "g", "json", None, saved=None, force=False)
    progress = moved(PlaySession(games.new(dc.roll(dc.START, "N")), 0, frozenset()), "Nf3")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(saving, "write_whole", interrupted)
        file.write(progress)
    file.write(progress)
    assert [*tmp_path.iterdir()] == [file.path] and saved_moves(file.path) == [["g1f3"]]


def test_a_sheet_is_resumed_as_a_sheet_with_its_seed_and_comments(tmp_path):
    path = tmp_path / "g.txt"
    run("play", "--seed", 5, "--save", tmp_path / "whole", stdin="Nf3\nNc3 Nb5\nresign\n")
    run("play", "--seed", 5, "--save", path, "--layout", "sheet", stdin="Nf3\n")
    path.write_text(path.read_text().replace("Nf3", "Nf3! {mine}"))
    run("play", "--resume", path, stdin="Nc3 Nb5\nresign\n")
    assert [*games.read(path)] == [*games.read(tmp_path / "whole")]
    assert "Nf3! {mine}" in path.read_text()


def test_the_coach_and_the_review_at_the_end():
    typed = "history\nrisk\nrisk Kb2\nhint\nKb2\nhistory\nresign\n"
    said = run(
        "play", "7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K", "--computer", "none", "--seed", 2, stdin=typed
    ).stdout
    assert "After Kb2, Black can win in its next turn: 91/216 = 42.1%." in said
    assert "The rolls that win: PRR NRR BRR RRR RRQ RRK\n" in said
    assert "Try Ka2 (a1a2): it leaves Black a 7.4% chance to win at once." in said
    assert "]\n1. (K) Kb2" in said and "Kb2 risked 42.1%, where Ka2 risks 7.4%" in said


def test_real_dice_are_asked_for_and_an_undo_keeps_them(tmp_path):
    typed = "help\nQ\nPP\n2\nNf3\nundo\nNc3\npawn\n"
    result = run("play", "--ask-dice", "--rules", "one-die", "--save", tmp_path / "g", stdin=typed)
    assert "No (no-such-roll)" in result.stdout and "too many" in result.stdout
    game = next(games.read(tmp_path / "g"))
    assert ([*map(str, game.rolls)], str(game[0])) == (["N", "P"], "b1c3")


def test_a_hint_that_takes_a_risk_names_the_safest_turn():
    # Of 216 throws, 91 show at least one rook, and 16 show at least two.
    board = dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K")
    assert coach.hint(board, dc.parse_turn("a1b2")).endswith(
        "a 42.1% chance to win at once. The safest turn is Ka2, which leaves 7.4%."
    )
    assert "safest" not in coach.hint(board, dc.parse_turn("a1a2"))
