"""No file is replaced unasked, no finished game is dropped, and no game is invented."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from helpers import COMMAND, run, script

import dicechess as dc
from dicechess import games, oracle
from dicechess.oracle.verbs.protocol import reply

ENGINE = ["--engine", script("examples/adapter.py"), "--rules", "chess", "--cases", 1]
WRITERS = {
    "match": ["match", "random", "random", "--count", 1, "--save"],
    "show": ["show", "--svg"],
    "diff": ["diff", *ENGINE, "--record"],
    "play": ["play", "--save"],
}


@pytest.mark.parametrize("command", WRITERS)
def test_only_force_replaces_a_file(command, tmp_path):
    path = tmp_path / "mine"
    for text in ("", "Buy A4 paper\n", "<!DOCTYPE html><svg></svg>", "<svg></svg>"):
        path.write_text(text)
        result = run(*WRITERS[command], path)
        assert (result.returncode, result.stdout, path.read_text()) == (2, "", text)
        assert "--force" in result.stderr
    assert run(*WRITERS[command], path, "--force").returncode == 0
    assert "dicechess" in path.read_text()
    again = run(*WRITERS[command], path)
    assert again.returncode == (0 if command == "show" else 2)  # a picture has our mark


@pytest.mark.parametrize("command", WRITERS)
def test_a_place_that_cannot_be_written_is_refused_before_the_work(command, tmp_path):
    for place in ("no/such/folder", ".", *["-"] * (command != "show")):
        result = run(*WRITERS[command], place, cwd=tmp_path)
        assert (result.returncode, result.stdout) == (2, "") and "cannot save" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_picture_is_not_given_the_name_of_another_format(tmp_path):
    result = run("show", "--svg", "x.PNG", "--force", cwd=tmp_path)
    assert result.returncode == 2 and ".svg" in result.stderr and not list(tmp_path.iterdir())


def test_a_gate_renews_its_own_baseline_and_no_other(tmp_path):
    own, other = tmp_path / "own", tmp_path / "other"
    other.write_text("notes")
    run(*WRITERS["diff"], own)
    gate = ["diff", *ENGINE, "--baseline", own, "--record"]
    assert (run(*gate, own).returncode, run(*gate, other).returncode) == (0, 2)
    assert other.read_text() == "notes"


def test_a_match_that_cannot_begin_leaves_the_file_alone(tmp_path):
    (path := tmp_path / "old").write_text("old")
    assert run("match", "no-such-bot", "random", "--save", path, "--force").returncode
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="it sends signals")
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 2), ("SIGTERM", 1), ("SIGKILL", 1)])
def test_a_match_that_is_stopped_keeps_its_games(name, jobs, tmp_path):
    path, stop = tmp_path / "games", getattr(signal, name)
    flags = ["--count", "100000", "--json", "--jobs", str(jobs), "--save", path]
    command = [*COMMAND, "match", "random", "random", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as match:
        while match.poll() is None and not (path.exists() and path.read_text().count("\n") > 2):
            time.sleep(0.05)
        match.send_signal(stop)
        said = match.communicate(timeout=60)[0]
    saved = list(games.read(path))
    assert len(saved) > 2 and all(game.outcome for game in saved)
    if name != "SIGKILL":
        told = json.loads(said)
        assert match.returncode == 128 + stop
        assert told["wins"] + told["losses"] + told["draws"] == len(saved)


@pytest.mark.parametrize("layout", ["json", "sheet"])
def test_a_game_remembers_that_its_dice_are_real(layout, tmp_path):
    path = tmp_path / "game"
    run("play", "--ask-dice", "--save", path, "--layout", layout, stdin="NQQ\nNf3\nquit\n")
    before = path.read_bytes()
    assert "Black rolls> " in run("play", "--resume", path, stdin="quit\n").stdout
    assert path.read_bytes() == before and len(next(games.read(path))) == 1
    assert "Seed" in run("play", "--resume", path, "--no-ask-dice", stdin="quit\n").stdout


def test_the_position_in_mid_turn_pastes_back():
    said = run("play", "8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN", stdin="c4\n").stdout
    position = re.findall("^DFEN (.*)", said, re.M)[-1]
    assert run("moves", position).stdout == run("moves", *position.split()).stdout == "b3c5\n"
    assert dc.legal_moves(dc.parse(position)) == (dc.parse_move("b3c5"),)
    assert "DFEN" not in run("show", position).stdout


def test_a_docstring_cannot_drive_the_terminal(tmp_path):
    rule = 'import dicechess as dc\n@dc.house.allows\ndef no(board, move):\n    "Red \\x1b[31m."'
    (tmp_path / "rule.py").write_text(rule)
    said = run("explain", "startpos P", "e4", "--house", tmp_path / "rule.py").stdout
    assert "Red \\x1b[31m." in said and "\x1b" not in said


def test_a_picture_that_was_edited_is_not_replaced(tmp_path):
    run("show", "--svg", path := tmp_path / "p.svg")
    drawn = path.read_text()
    for edited in (drawn.replace("Arial", "Times"), drawn + "<!-- mine -->"):
        path.write_text(edited)
        assert (run("show", "--svg", path).returncode, path.read_text()) == (2, edited)


def test_of_two_matches_with_one_file_the_earlier_is_told(tmp_path):
    path = tmp_path / "games"
    command = [*COMMAND, "match", "random", "random", "--force", "--save", path, "--count"]
    with subprocess.Popen([*command, "100000"], stderr=subprocess.PIPE, text=True) as earlier:
        while not path.exists():
            time.sleep(0.05)
        subprocess.run([*command, "3"], check=True)
        said = earlier.communicate(timeout=60)[1]
    assert earlier.returncode == 2 and f"{path}: something else has replaced it" in said
    assert len(list(games.read(path))) == 3


def test_a_file_that_appears_while_diff_records_is_left_alone(tmp_path):
    def engine(line):
        (tmp_path / "base").write_text("theirs")
        return reply(line)

    with pytest.raises(dc.DiceChessError, match=r"ours is in .*base-2"):
        oracle.diff(engine, cases=1, record=tmp_path / "base")
    assert (tmp_path / "base").read_text() == "theirs"
    assert oracle.diff(reply, baseline=tmp_path / "base-2")


def test_compare_prints_its_finished_rows_whatever_comes_after(tmp_path):
    rule = "import dicechess as dc\n@dc.house.allows\ndef odd(board, move): return {}"
    (house := tmp_path / "rule.py").write_text(rule.format("1 / 0"))
    result = run("compare", "--house", house, "--count", 2)
    assert result.returncode == 2 and "\ndice " in result.stdout and "odd" in result.stderr
    house.write_text(rule.format(f"open({str(tmp_path / 'plot.svg')!r}, 'w').close() or 1"))
    result = run("compare", "--house", house, "--count", 1, "--svg", tmp_path / "plot.svg")
    assert result.returncode == 2 and "house=odd" in result.stdout
    assert (tmp_path / "plot.svg").read_text() == ""


@pytest.mark.skipif(os.name == "nt", reason="it limits the size of files")
def test_a_save_that_fails_is_an_error_and_leaves_no_file(tmp_path):
    import resource

    os.close((pipe := os.pipe())[0])
    for most in (10, 20_000):
        ended = subprocess.run(
            [sys.executable, "-Bu", *COMMAND[1:], "match", "random", "random", "--save", tmp_path / "games"],
            stdout=pipe[1],
            stderr=subprocess.PIPE,
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (most, most)),
        )  # fmt: skip
        assert ended.returncode == 2 and b"File too large" in ended.stderr
    os.close(pipe[1])
