"""The commands that read one position, and `serve`."""

import json
import subprocess

import pytest
from helpers import COMMAND, QUEENS, run

import dicechess as dc


def test_an_unquoted_position_and_dice_that_replace_its_own():
    result = run("moves", "k7/8/8/8/8/8/8/7K", "w", "-", "-", "0", "1", "PPP", "--dice", "K")
    assert (result.returncode, result.stdout) == (0, "h1g1\nh1g2\nh1h2\n")


def test_pseudo_moves_ignore_the_maximum():
    assert "a2a3" in json.loads(run("moves", "--dice", "PNB", "--pseudo", "--json").stdout)
    assert len(run("moves", "--pseudo").stdout.split()) == 20


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("k7/8/8/8/8/8/P7/7K w - - 0 1 PP", '{"a2a3":{"a3a4":{}},"a2a4":{"a4a5":{}}}'),
        ("startpos QQQ", "{}"),
        ("8/8/8/8/8/8/8/K7", "null"),
    ],
)
def test_turns_as_json_are_nested_by_move(position, expected):
    assert run("turns", position, "--json").stdout == expected + "\n"


def test_show_reads_back_and_says_what_it_dropped():
    result = run("show", "k7/8/8/8/8/8/8/7K b K e3 4 9 rr")
    assert dc.diagram(result.stdout) == dc.parse("k7/8/8/8/8/8/8/7K b - - 4 9 rr")
    assert "right K" in result.stderr and "target e3" in result.stderr
    assert "\x1b" not in result.stdout


def test_odds_as_json():
    report = json.loads(run("odds", "k7/8/8/8/8/8/8/R6K", "--json").stdout)
    assert (report["king_capture"]["of_216"], report["pass"]["odds"]) == (216 - 5**3, "8/27")


@pytest.mark.parametrize("jobs", [1, 2])
def test_perft_divides_by_turn_once_the_roll_is_known(jobs):
    result = run("perft", "--rolls", "NBQ,nnn", "--divide", "--jobs", jobs)
    assert result.stdout == "b1a3 174\nb1c3 174\ng1f3 174\ng1h3 174\n696\n"


def test_perft_divides_by_roll():
    report = json.loads(run("perft", "--depth", 1, "--divide", "--json").stdout)
    assert (report["count"], len(report["divide"]), report["divide"]["PPN"]) == (11245, 56, 2540)


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (["--depth", 0, "--divide"], 1),
        (["--depth", 4, "--rules", "chess", "--jobs", 2], 197_281),
        (["--rolls", "QQQ,qqq,QQQ,nnn"], 174),
        (["--rolls", "RK,kk,R", "7k/8/8/8/8/8/8/K6R", "--jobs", 2], 16152),
        (["--depth", 3, "8/8/8/8/8/8/8/K7"], 0),
    ],
)
def test_perft_in_work_units(arguments, count):
    assert run("perft", *arguments).stdout == f"{count}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["moves"], "not-rolled"),
        (["show", "8/8/8 w"], "8 ranks with / between them, but '8/8/8' has 3"),
        (["show", "\x1b[2J"], r"\x1b[2J"),
        (["turns", "--dice", "PPPP"], "4 dice"),
        (["turns", "--rules", "go"], "dice-late-ep"),
        (["perft"], "--depth"),
        (["perft", "--depth", "51"], "limit"),
        (["perft", "--depth", "1", "--jobs", "0"], "--jobs"),
        (["perft", "--depth", "1", "--scheduler", "nowhere"], "not an address"),
        (["fly"], "fly"),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(arguments, cause):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr and "Traceback" not in result.stderr


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "turns", QUEENS], **pipes) as process:
        assert process.stdout.readline().strip() == b"a4a2,a2a3,a3a2"
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_serve_gives_one_reply_to_each_line_however_bad():
    lines = [
        b"",
        b"\xff\xfe",
        b"fly startpos",
        b"moves",
        b"play startpos",
        b"attackers e4 startpos",
        b"moves " + b"8/" * 100_000,
        b"perft " + b"9" * 3000 + b" startpos",
        b"play e2e4 d1h5 f1c4 startpos PBQ",
        b"perft [1, 1, 2] startpos",
    ]
    replies = run("serve", stdin=b"\n".join(lines)).stdout.decode().splitlines()
    assert [reply.partition(":")[0] for reply in replies] == [
        "error parse",
        "unsupported",
        "unsupported",
        *["error parse"] * 3,
        *["error limit"] * 2,
        "ok rnbqkbnr/pppppppp/8/7Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq e3 2 1",
        "ok 2540",
    ]
