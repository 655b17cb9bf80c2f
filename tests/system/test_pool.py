"""Work in other processes of this machine, however the user's program is laid out."""

import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import sysconfig
from functools import partial

import psutil
import pytest
from helpers import COMMAND, ROOT, run
from test_broken_engines import is_gone, wait_until

import dicechess as dc
from dicechess import games

RULE = """
import functools, dicechess as dc
from beside import FILES

@functools.cache
def is_open(file):
    return file in FILES or (file > 7 and is_open(file - 8))

@dc.house.allows
def kingside(board, move):
    return is_open(move.target.file)
"""


def test_a_house_file_may_import_a_file_beside_it_and_cache_a_helper(tmp_path):
    (tmp_path / "beside.py").write_text("FILES = (4, 5, 6, 7)")
    (tmp_path / "rule.py").write_text(RULE)
    result = run("perft", "--rolls", "P,n", "--house", tmp_path / "rule.py", "--jobs", 2)
    assert (result.stdout, result.stderr) == ("16\n", "")  # eight pawn moves, and then Nf6 or Nh6


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_script_needs_no_guard_and_keeps_its_start_method(method, tmp_path):
    (tmp_path / "script.py").write_text(
        "import functools, multiprocessing; from dicechess import games\n"
        f"multiprocessing.set_start_method({method!r}); print('once')\n"
        "@functools.cache\ndef helper(): return games.random_player\n"
        "found = games.match(lambda *given: helper()(*given), helper(), count=2, jobs=2)\n"
        "print(found.wins + found.losses + found.draws, multiprocessing.get_start_method())"
    )
    said = subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True)
    assert said.split() == ["once", "2", method]


SHORT_MOVES = """
import dicechess as dc, settings
settings.REACH = 1

def by_import():
    import settings as again
    return again.REACH

@dc.house.allows
def short(board, move):
    return abs(move.target.rank - move.origin.rank) <= {read}
"""
SETTINGS = """
import functools
REACH = 7
def reach(): return REACH
@functools.cache
def cached(): return REACH
class Holder:
    def get(self): return REACH
"""


@pytest.mark.parametrize(
    "read",
    [
        "settings.REACH",
        "by_import()",
        "settings.reach()",
        "settings.cached()",
        "settings.Holder().get()",
    ],
)
def test_workers_get_a_module_as_it_is_and_not_as_it_was_saved(read, tmp_path):
    (tmp_path / "settings.py").write_text(SETTINGS)
    (tmp_path / "rule.py").write_text(SHORT_MOVES.format(read=read))
    result = run("perft", "--rolls", "PPN,pn", "--house", tmp_path / "rule.py", "--jobs", 2)
    assert (result.stdout, result.stderr) == ("92\n", "")


def test_from_python_a_rule_and_a_player_in_a_package_are_sent_as_they_are(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "__init__.py").write_text("from mine import rules\nINDEX = 0")
    (tmp_path / "mine" / "rules.py").write_text(
        "import dicechess as dc, mine\nRANK = 7\n"
        "def player(board, chance): return dc.legal_turns(board)[mine.INDEX]\n"
        "@dc.house.wins\ndef far(board, color): return dc.piece_at(board, (6, RANK)) == (color, dc.PAWN)"
    )
    program = """
import dicechess as dc, mine
from dicechess import games
mine.INDEX, mine.rules.RANK = -1, 3
terms = dict(count=4, rules=dc.Rules(1, house=mine.rules.far))
one, two = ([*games.playouts(mine.rules.player, games.random_player, jobs=n, **terms)] for n in (1, 2))
print(one == two)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) == b"True\n"


def test_what_cannot_be_sent_is_refused_by_name(tmp_path):
    (tmp_path / "settings.py").write_text("REACH = 7; LOG = None")
    rule = SHORT_MOVES.format(read="settings.REACH")
    (tmp_path / "rule.py").write_text(rule)
    program = "import rule, settings, dicechess as dc; from dicechess import games\n"
    program += "settings.LOG = (n for n in 'ab')\n"
    program += "games.match('random', 'random', count=2, jobs=2, rules=dc.Rules(house=rule.short))"
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert b"settings.LOG cannot be pickled" in result.stderr


AWKWARD = """
import functools, importlib, importlib.resources, threading, types, dicechess as dc
from rich.console import Console
LOCK, CONSOLE, NEAR, FAR = threading.Lock(), Console(), object(), object()
MODE, INDEX, NESTED = NEAR, 0, types.SimpleNamespace(console=Console(), index=0)

class Habit:
    index = 0
    @functools.cached_property
    def extra(self): return self.index

@functools.singledispatch
def size(given): return 0
@size.register
def _(given: int): return given

def player(board, chance, far=FAR):
    from . import lazy
    with LOCK:
        index = lazy.INDEX + importlib.import_module("other").INDEX + globals().get("INDEX")
    index += len(importlib.resources.files(__package__).joinpath("lazy.py").read_text())
    index += size(Habit().extra) + NESTED.index + (MODE is far) + bool(CONSOLE) + 100
    turns = dc.legal_turns(board)
    return turns[index % len(turns)]
"""
CHANGING = """
import other, mine.players as players, dicechess as dc, pathlib
from dicechess import games
other.INDEX, players.INDEX, players.Habit.index, players.NESTED.index = 2, 4, 8, 16
players.MODE = players.FAR
source = pathlib.Path(players.__file__)
source.write_text(source.read_text().replace("+ 100", "+ 1000"))
REACH = 2
@dc.house.allows
def short(board, move): return abs(move.target.rank - move.origin.rank) <= globals().get("REACH", 7)
terms = dict(count=2, rules=dc.Rules(2, house=short))
one, two = ([*games.playouts(players.player, "random", jobs=n, **terms)] for n in (1, 2))
print(one == two)
"""


def test_ordinary_code_plays_the_games_of_one_job(tmp_path):
    (tmp_path / "mine").mkdir()
    files = {"mine/__init__": "", "mine/lazy": "INDEX = 1", "mine/players": AWKWARD}
    for name, text in (files | {"other": "INDEX = 0"}).items():
        (tmp_path / f"{name}.py").write_text(text)
    assert subprocess.check_output([sys.executable, "-Bc", CHANGING], cwd=tmp_path) == b"True\n"


def test_a_house_file_may_hold_what_cannot_be_pickled(tmp_path):
    rule = RULE.replace("from beside import FILES", "FILES = (4, 5, 6, 7); IDLE = (n for n in '')")
    (tmp_path / "my rule.txt").write_text(rule.replace("return is_open", "return IDLE and is_open"))
    one, two = (
        run("match", "random", "random", "--count", 2, "--house", tmp_path / "my rule.txt", "--jobs", jobs)
        for jobs in (1, 2)
    )  # fmt: skip
    assert (two.stdout, two.stderr) == (one.stdout, "")


@pytest.mark.parametrize("layout", ["a linked prefix", "libraries on the path"])
def test_the_standard_library_and_installed_ones_are_never_the_users_own(layout, tmp_path):
    (link := tmp_path / "link").symlink_to(sys.base_prefix)
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.base_prefix = {str(link)!r}")
    is_linked = layout == "a linked prefix"
    python = sys.executable if is_linked else sys._base_executable
    folders = [tmp_path] if is_linked else [ROOT, sysconfig.get_path("purelib")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
    command = [python, *COMMAND[1:], "match", "random", "random", "--count=2", "--jobs=2"]
    command += ["--house", ROOT / "examples" / "kamikaze.py"]
    assert b"in 2 games" in subprocess.check_output(command, env=environment)


@pytest.mark.skipif(os.name == "nt", reason="it sends signals")
def test_a_busy_bot_ends_when_its_worker_is_killed():
    bot = shlex.join([sys.executable, "-c", "while 'busy': pass"])
    command = [*COMMAND, "match", bot, "random", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as match:
        family = partial(psutil.Process(match.pid).children, recursive=True)
        wait_until(lambda: sum("read line" in "".join(each.cmdline()) for each in family()) == 2)
        wait_until(lambda: sum("busy" in each.cmdline()[-1] for each in family()) == 2)
        bots = [each for each in family() if "busy" in each.cmdline()[-1]]
        bots[0].parent().kill()
        assert b"a worker process died" in match.communicate(timeout=60)[1]
    wait_until(lambda: all(map(is_gone, bots)))


class Refusal(Exception):
    def __init__(self, side, why):
        super().__init__(f"{side}: {why}")
        self.side = side


def test_a_players_own_error_comes_back_whatever_its_class_takes():
    def player(board, chance):
        raise Refusal(board.side, "tired")

    with pytest.raises(Refusal, match=": tired") as caught:
        games.match(player, player, count=2, jobs=2)
    assert caught.value.side in list(dc.Color)


@pytest.mark.skipif(os.name == "nt", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_the_whole_group_leaves_no_bot_and_no_traceback(name, tmp_path):
    bot = shlex.join([sys.executable, "-c", "while 'busy': pass"])
    command = [*COMMAND, "match", bot, "random", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as match:
        family = partial(psutil.Process(match.pid).children, recursive=True)
        wait_until(lambda: sum("busy" in each.cmdline()[-1] for each in family()) == 2)
        members = family()
        os.killpg(match.pid, stop := getattr(signal, name))
        said = match.communicate(timeout=60)[1]
    wait_until(lambda: all(map(is_gone, members)))
    assert (match.returncode, said) == (128 + stop, b"note: stopped after 0 games\n")


def test_a_match_needs_no_other_program():
    result = run(
        "match", "random", "random", "--count", 2, "--jobs", 2, env=os.environ | {"PATH": ""}
    )
    assert (result.returncode, result.stderr) == (0, "")
