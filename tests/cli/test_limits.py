"""Limits hold under a cap on memory and time, and output does not depend on the surroundings."""

import json
import os
import subprocess
import sys

import pytest
from helpers import COMMAND, KIWIPETE, QUEENS, ROOT, run

MIB = 2**20
OTHER_RULES = f"'{sys.executable}' -m dicechess serve --rules no-king-capture"
needs_rlimits = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def capped(mebibytes, cpu_seconds=20):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds,) * 2)

    return {"preexec_fn": cap}


@needs_rlimits
@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "8/" * 2049],
        ["explain", "startpos P", "e2e4 " * 820],
        ["perft", "--depth", 10**30],
        ["perft", "--rolls", ",".join(["PPP"] * 51)],
        ["tree", "--depth", 51],
        ["match", "random", "random", "--count", 10**20],
        ["suite", "--cases", 10**20],
        ["diff", "--engine", "unused", "--cases", 10**20],
        ["diff", "--engine", "unused", "--request", "perft 51 startpos"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_what_is_past_a_limit_is_refused(arguments):
    result = run(*arguments, **capped(100))
    assert result.returncode == 2 and "limit" in result.stderr


@needs_rlimits
def test_a_request_of_any_length_costs_no_memory():
    result = run("serve", stdin=b"x" * (200 * MIB) + b"\nperft N startpos\n", **capped(100))
    assert result.stdout.splitlines() == [
        b"error limit: request: longer than the limit of 4 KiB",
        b"ok 4",
    ]


def test_exactly_4_kib_is_not_past_the_limit():
    lines = ("perft N startpos".ljust(size) + "\r\n" for size in (4096, 4097))
    assert run("serve", stdin="".join(lines).encode()).stdout.startswith(b"ok 4\nerror limit")


@needs_rlimits
@pytest.mark.long
@pytest.mark.parametrize("start", [b"[{", b"[\n{\n", b'{"turns":\n[\n'])
@pytest.mark.parametrize("from_stdin", [False, True])
def test_a_game_file_past_its_limit_is_refused(tmp_path, start, from_stdin):
    content = start + (b" " * 1023 + (b"\n" if b"\n" in start else b" ")) * (64 * 1024 + 1)
    (tmp_path / "big").write_bytes(content)
    source = ("-", content) if from_stdin else (tmp_path / "big", b"")
    result = run("replay", source[0], stdin=source[1], **capped(400))
    assert result.returncode == 2 and b"limit of 64 MiB" in result.stderr


@needs_rlimits
@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "start", "part"),
    [
        (["replay"], "[\n", '{"turns": [\n{"dice": [1, 2, 3]}\n]},\n'),
        (["replay"], "1. (PBQ) {", "words\n"),
        (["diff", "--engine", "unused", "--positions"], "", "8/8 "),
        (["diff", "--engine", "unused", "--positions"], "[\n", '"startpos",\n'),
        (["diff", "--engine", "unused", "--baseline"], "{\n", '"a": 1,\n'),
    ],
)
def test_70_mib_are_refused_at_once(tmp_path, command, start, part):
    (tmp_path / "big").write_text(start + part * (70 * MIB // len(part)))
    result = run(*command, tmp_path / "big", **capped(400, cpu_seconds=4))
    assert result.returncode == 2 and "limit of" in result.stderr


@needs_rlimits
def test_spaces_in_a_sheet_cost_nothing():
    sheet = "1. (NQQ) Nf3" + " " * 900_000 + "(QQQ) pass"
    assert run("replay", "-", stdin=sheet, **capped(100, cpu_seconds=4)).returncode == 0


@needs_rlimits
@pytest.mark.long
def test_json_lines_has_no_limit_and_streams():
    game = json.loads((ROOT / "tests" / "data" / "games" / "legal-play-site.json").read_text())
    line = json.dumps(game | {"turns": [], "result": None, "termination": None, "pad": "x" * MIB})
    result = run("replay", "-", stdin=(line + "\n") * 120, **capped(100))
    assert result.stdout == "Games: 120 legal, 0 wrong, 0 malformed.\n"


@needs_rlimits
@pytest.mark.long
@pytest.mark.parametrize(("flags", "mark"), [([], b"\n"), (["--json"], b"{}")])
def test_a_million_turns_stream_in_100_mib(flags, mark):
    assert run("turns", QUEENS, *flags, stdin=b"", **capped(100, 120)).stdout.count(mark) == 904_882


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param(["suite", "--cases", 110], marks=pytest.mark.long),
        ["show", KIWIPETE, "--attackers", "d5", "--svg", "-"],
        ["explain", KIWIPETE, "e5", "--dice", "NRK"],
        ["play", "4k3/4p3/8/8/8/8/8/R3K2R w KQ - 80 1", "--computer", "both", "--seed", 1],
        pytest.param(["diff", "--engine", OTHER_RULES, "--json"], marks=pytest.mark.long),
    ],
    ids=lambda arguments: arguments[0],
)
def test_output_depends_on_neither_the_hash_seed_nor_the_locale(arguments):
    surroundings = [
        {"PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"},
        {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ]
    one, other = (run(*arguments, env=os.environ | each).stdout for each in surroundings)
    assert one == other != ""


@pytest.mark.skipif(os.name != "posix", reason="it takes POSIX away")
def test_the_commands_work_without_posix():
    code = (
        "import multiprocessing, os, signal, sys\n"
        "del os.killpg, signal.SIGHUP; multiprocessing.set_start_method('spawn')\n"
        "sys.modules['readline'] = None\n"
        "from dicechess.cli.main import main; main()"
    )
    engine = " ".join(f"'{word}'" for word in [*COMMAND, "serve"])
    arguments = ["diff", "--engine", engine, "--cases", "4", "--jobs", "2"]
    result = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_importing_is_light():
    code = "import sys, dicechess; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "rich", "hypothesis", "subprocess", "dicechess.oracle"} & set(loaded)


@needs_rlimits
@pytest.mark.parametrize("command", [["replay"], ["diff", "--engine", "unused", "--baseline"]])
def test_an_endless_line_is_refused(command):
    with subprocess.Popen(
        ["bash", "-c", "echo -n '{\"a\": '; yes 1 | tr -d '\\n'"], stdout=subprocess.PIPE
    ) as endless:
        result = subprocess.run(
            [*COMMAND, *command, "-"], stdin=endless.stdout, capture_output=True, **capped(400)
        )
    assert result.returncode == 2 and b"stdin, line 1: longer than the limit" in result.stderr
