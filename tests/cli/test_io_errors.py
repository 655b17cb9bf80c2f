"""Full disks, closed streams and killed processes lose nothing, and the exit code stays true."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import psutil
import pytest
from helpers import COMMAND, QUEENS, ROOT, run
from test_broken_engines import is_gone, wait_until

from dicechess import games

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits and bash")
FILES = ROOT / "tests" / "data" / "files"


def limited(name, size):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(getattr(resource, name), (size, size))}


def test_a_game_that_no_longer_fits_on_the_disk_says_so_and_is_printed(tmp_path):
    game = ["play", "--seed", 5, "--save", tmp_path / "g"]
    result = run(*game, stdin="Nf3\nquit\n", **limited("RLIMIT_FSIZE", 500))
    assert result.returncode == 2 and "Saved" not in result.stdout
    assert len(next(games.read(tmp_path / "g"))) == 1 and len(list(tmp_path.iterdir())) == 1
    assert len(games.parse(result.stderr.partition("the game has 2:")[2])) == 2


def test_a_picture_that_does_not_fit_leaves_the_old_one(tmp_path):
    (tmp_path / "p").write_text("old")
    result = run("show", "--svg", tmp_path / "p", **limited("RLIMIT_FSIZE", 100))
    assert (result.returncode, (tmp_path / "p").read_text()) == (2, "old")


def test_a_read_only_game_is_not_replaced(tmp_path):
    path = shutil.copy(ROOT / "tests" / "data" / "fixtures" / "game-1.json", tmp_path / "g")
    path.chmod(0o444)
    result = run("play", "--resume", path)
    assert result.returncode == 2 and "read-only" in result.stderr


@pytest.mark.parametrize("name", ["analytics-download.json", "archive.json"])
def test_resuming_keeps_another_tools_layout_and_keys(tmp_path, name):
    game = json.loads((FILES / name).read_text()) | {"result": None, "termination": None}
    game["turns"] = game["turns"][:2]
    (path := tmp_path / "g").write_text(text := json.dumps({"games": [game], "page": 1}))
    run("play", "--resume", path, "--seed", 1)  # with this seed, White need not pass
    assert path.read_text() == text
    run("play", "--resume", path, "--computer", "white", "--seed", 1)
    document = json.loads(path.read_text())
    (saved,) = document["games"]
    assert document["page"] == 1 and saved | game | {"turns": saved["turns"]} == saved
    assert saved["turns"][:2] == game["turns"] and set(saved["turns"][2]) <= set(game["turns"][0])
    assert len(next(games.read(path))) > 2


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("diff --engine false 2>&1 | true", 3),
        ("diff --engine false 2>/dev/full", 3),
        ("show nonsense 2>&-", 2),
        ("show nonsense 2>/dev/full", 2),
        ("show --no-such-flag 2>/dev/full", 2),
        ("explain 'startpos P' Nf3 2>&-", 1),
        ("explain 'startpos P' Nf3 | true", 1),
        ("moves --dice P >&-", 2),
        ("moves --dice P >/dev/full", 2),
        ("serve <&-", 0),
        ("play <&-", 0),
        ("replay - <&-", 2),
    ],
)
def test_closed_and_full_streams(command, code):
    line = f"{shlex.join(COMMAND)} {command}; exit ${{PIPESTATUS[0]}}"
    result = subprocess.run(["bash", "-c", line], capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (code, False)


@pytest.mark.long
def test_running_out_of_memory_is_one_line():
    result = run("serve", stdin=f"turns {QUEENS}\n", **limited("RLIMIT_DATA", 50 * 2**20))
    assert (result.returncode, result.stderr) == (2, "error: out of memory\n")


@pytest.mark.long
def test_a_huge_reply_takes_little_more_memory_than_its_size():
    code = "import sys\nfor _ in sys.stdin: print('ok', 'a2a3 ' * 40_000_000, flush=True)"
    engine, request = shlex.join([sys.executable, "-c", code]), "moves startpos P"
    ignore = "pseudo,turns,play,attackers,odds,perft,next,successors,legal"
    flags = ["--request", request, "--ignore", ignore, "--timeout", 100]
    result = run("diff", "--engine", engine, *flags, **limited("RLIMIT_DATA", 2**30))
    assert (result.returncode, result.stderr) == (1, "")


def test_workers_do_not_outlive_a_killed_parent():
    with subprocess.Popen([*COMMAND, "perft", "--depth", "3", "--jobs", "2"]) as command:
        wait_until(lambda: len(psutil.Process(command.pid).children()) >= 2)
        family = psutil.Process(command.pid).children()
        command.kill()
    wait_until(lambda: all(map(is_gone, family)))


def test_jobs_need_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "from dicechess import oracle; from dicechess.oracle.verbs.protocol import reply\n"
        "print(oracle.diff(reply, cases=3, jobs=2).passed)"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]) == b"True\n"


def test_the_repl_ends_on_sigterm():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "repl"], **pipes) as repl:
        print("print(6 * 7, flush=True)", file=repl.stdin, flush=True)
        assert any("42" in line for line in repl.stdout)
        repl.terminate()
        assert repl.wait(30) == -15


def test_a_shell_completes_commands_flags_and_files():
    def offered(words):
        asking = {"COMP_WORDS": f"dicechess {words}", "COMP_CWORD": str(len(words.split()))}
        return run(
            env=os.environ | asking | {"_DICECHESS_COMPLETE": "bash_complete"}
        ).stdout.split()

    assert offered("tu") == ["plain,turns"] and offered("diff --eng") == ["plain,--engine"]
    assert offered("replay ga") == ["file,ga"]


@pytest.mark.parametrize("room", [100, 20_000])
def test_on_a_full_disk_a_match_leaves_the_old_file_or_whole_games(room, tmp_path):
    (path := tmp_path / "games").write_text("old")
    result = run(
        "match", "random", "random", "--save", path, "--force", **limited("RLIMIT_FSIZE", room)
    )
    assert result.returncode == 2 and f"cannot save to {path}" in result.stderr
    assert path.read_text() == "old" if room == 100 else run("replay", path).returncode == 0


def test_a_command_that_is_nearly_right_gets_a_suggestion():
    assert "Did you mean 'analyse'?" in run("analyze").stderr
