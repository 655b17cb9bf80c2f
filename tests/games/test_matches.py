"""Matches that tell, commands as players, and a computer that finishes."""

import json
import shlex
import sys
from random import Random

import psutil
import pytest
from helpers import mostly_long, run, script

import dicechess as dc
from dicechess import games
from dicechess.cli.coach import hint

SMALL = dc.parse("r3k3/8/8/8/8/8/8/4K2R")
ONCE = """import json, dicechess as dc
turn = next(iter(dc.legal_turns(dc.parse(input()))))
print(json.dumps([str(move) for move in turn]), flush=True)
"""
BROKEN = {
    "no reply within 1 s": ONCE + "import time; time.sleep(600)",
    "exit code 1.*its stderr ended: bye": ONCE + "raise SystemExit('bye')",
    "broke max-dice": "import sys\nfor _ in sys.stdin: print('[]', flush=True)",
    "its last line was 'chatter'": ONCE + "input(); print('chatter', flush=True); input()",
    "256 MiB": "import sys\nwhile True: sys.stdout.write('x' * 2**20)",
}


def python(code):
    return shlex.join([sys.executable, "-c", code])


def test_a_match_gives_the_colours_the_lengths_and_the_reasons():
    options = {"count": 12, "start": dc.parse("4k3/8/8/8/8/8/8/QQ2K3 w - - 80 50")}
    players = games.random_player, games.random_player
    found, played = games.match(*players, **options), list(games.playouts(*players, **options))
    winners = [game.outcome.winner for game in played]
    assert (found.white_wins, found.black_wins) == (winners.count("white"), winners.count("black"))
    assert found.mean_turns == sum(map(len, played)) / 12
    assert found.reasons == {"king-capture": 12 - found.draws, "clock": winners.count(None)}
    assert vars(games.match(*players, jobs=2, **options)) == vars(found)


@pytest.mark.parametrize(("told", "code"), mostly_long(BROKEN.items(), 2), ids=BROKEN)
def test_a_broken_bot_loses_that_game_and_leaves_no_process(told, code):
    before = set(psutil.Process().children(recursive=True))
    options = {"count": 2, "timeout": 60 if "MiB" in told else 1}
    with pytest.warns(
        UserWarning, match=rf"game 1 \(seed \d+\), turn \d+, on dc.parse.*{told}"
    ) as seen:
        found = games.match(python(code), games.random_player, forfeit=True, **options)
    assert (found.losses, found.reasons, len(seen)) == (2, {"forfeit": 2}, 1)
    with pytest.raises(dc.DiceChessError, match=told):
        games.match(python(code), games.random_player, **options)
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_function_that_raises_forfeits_only_if_asked():
    def broken(board, chance):
        return 1 / 0

    with pytest.warns(UserWarning, match="broken .* raised ZeroDivisionError"):
        assert games.match(games.random_player, broken, count=2, forfeit=True).wins == 2
    with pytest.raises(ZeroDivisionError):
        games.match(games.random_player, broken, count=2)


def test_the_command_plays_two_commands_and_saves_the_games(tmp_path):
    bot, path = script("examples/bot.py", "one-die"), tmp_path / "games"
    flags = [
        "--count",
        2,
        "--start",
        dc.dfen(SMALL),
        "--rules",
        "one-die",
        "--save",
        path,
        "--force",
    ]
    told = json.loads(run("match", bot, bot, *flags, "--jobs", 2, "--json").stdout)
    saved = list(games.read(path))
    assert told["mean_turns"] == sum(map(len, saved)) / 2 and "forfeit" not in told["reasons"]
    assert told.keys() == {
        "sprt",
        "wins",
        "losses",
        "draws",
        "white_wins",
        "black_wins",
        "mean_turns",
        "reasons",
        "rules",
        *("score", "interval", "white_score", "white_interval", "elo", "elo_interval", "seed"),
    }
    result = run("match", "random", python("input(); print('[]')"), *flags)
    assert "+2 -0 =0" in result.stdout and result.stderr.count("forfeit") == 1
    assert [game.outcome.reason for game in games.read(path)] == ["forfeit"] * 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_never_replies_ends_the_match(jobs):
    mistyped = run("match", "random", python("import sys\nprint(sis)"), "--jobs", jobs)
    assert (mistyped.returncode, mistyped.stdout) == (3, "")
    assert "Traceback" in mistyped.stderr and "'sis' is not defined" in mistyped.stderr
    absent = run("match", "random", "no-such-bot", "--jobs", jobs)
    assert absent.returncode == 3 and "could not start" in absent.stderr


def test_a_bot_that_has_replied_in_any_game_only_forfeits():
    only_as_white = python("assert ' w ' in input(); print('[]')")
    with pytest.warns(UserWarning, match="max-dice|AssertionError") as seen:
        found = games.match(only_as_white, games.random_player, count=4, forfeit=True)
    assert (found.reasons, len(seen)) == ({"forfeit": 4}, 2)


def test_a_bot_may_start_slowly_chatter_and_reply_as_the_sites_do():
    code = """import time
print('Bot 1.0 [beta]', '[1]', '{"name": "bot"}', sep='\\n', flush=True)
time.sleep(2)
input()
print('{"moves": ["a1a8"], "depth": 1}')"""
    start = dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 R")
    game = games.playout(python(code), games.random_player, start=start, timeout=1)
    assert game.outcome == dc.Outcome(dc.WHITE, "king-capture")


def test_the_computer_finishes_a_won_ending():
    start = dc.parse("4k3/8/8/8/8/8/8/Q3K3", rules="one-die")
    assert games.match(games.computer, games.computer, count=10, start=start).white_wins >= 4


def test_no_advice_gives_the_queen_away():
    game = games.parse("1. (PQQ) e4 Qg4 Qe6 {bold} (PPP) dxe6 a6 a5")
    found, board = games.review(game), game.history[0].rolled
    assert found[0].better == dc.analyse(board).best
    assert f"({found[0].better})" in hint(board, games.computer(board, Random(0)))
    assert not dc.hanging(dc.play(board, found[0].better), dc.WHITE)
    *_, header, first, comment, second = str(found).splitlines()
    column = header.index("material") + len("material")
    assert (first[:column].split()[-1], comment, second[:column].split()[-1]) == (
        "0",
        "    {bold}",
        "-7",
    )


def test_a_seed_below_zero_has_games_of_its_own():
    one, other = (next(games.playouts(*[games.random_player] * 2, seed=seed)) for seed in (1, -1))
    assert one != other


@pytest.mark.parametrize("code", ["import time; time.sleep(600)", BROKEN["256 MiB"]])
@pytest.mark.long
def test_a_bot_that_never_replies_is_exit_code_3(code):
    assert run("match", python(code), "random", "--timeout", 1).returncode == 3


def test_a_bot_that_cannot_be_found_gets_a_hint(tmp_path):
    for name, advice in {"bot": "write ./bot", "my bot": "needs quotes"}.items():
        (tmp_path / name).touch()
        assert advice in run("match", name, "random", cwd=tmp_path).stderr


@pytest.mark.parametrize("reply", ['{"resign": true}', '{"moves": ["e2e4"], "resign": true}'])
def test_a_bot_that_resigns_loses(reply):
    bot = python(f"import sys\nfor _ in sys.stdin: print({reply!r}, flush=True)")
    found = games.match(bot, "random", count=2)
    assert (found.losses, found.reasons) == (2, {"resign": 2})


OPENINGS = ["r3k3/8/8/8/8/8/8/4K2R w - - 0 1", "q3k3/8/8/8/8/8/8/4K2Q b - - 0 1"]


def test_each_pair_starts_from_the_next_opening_and_then_from_the_top():
    played = games.playouts("quick", "random", count=6, openings=iter(OPENINGS))
    assert [dc.dfen(game.start) for game in played] == [OPENINGS[n] for n in (0, 0, 1, 1, 0, 0)]


def test_openings_are_read_from_a_position_list(tmp_path):
    book, saved = tmp_path / "book.epd", tmp_path / "games.jsonl"
    book.write_text("# a book\n" + "\n".join(OPENINGS))
    match = ["match", "quick", "random", "--count", 4, "--openings", book]
    assert run(*match, "--save", saved, "--rules", "one-die").returncode == 0
    starts = [game.start for game in games.read(saved)]
    assert starts == [dc.parse(OPENINGS[n], rules="one-die") for n in (0, 0, 1, 1)]
    assert "not both" in run(*match, "--start", "startpos").stderr


@pytest.mark.parametrize(
    ("openings", "told"),
    [([], "there is none"), (OPENINGS[0], "not a list"), (["8/8/8/8/8/8/8/K7"], "game is over")],
)
def test_bad_openings_are_refused(openings, told):
    with pytest.raises(dc.ParseError, match=told):
        games.match("quick", "random", openings=openings)
