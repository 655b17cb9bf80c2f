"""Work on a real Dask cluster on loopback."""

import logging
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from helpers import COMMAND, ROOT, run
from test_pool import SHORT_MOVES

import dicechess as dc
from dicechess import games
from dicechess.system.cluster import DESERTED_SECONDS

distributed = pytest.importorskip("distributed")
CHESS_DEPTH_5 = ["perft", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", "--rules", "chess", "--depth", "5"]


@contextmanager
def counting_on_a_cluster():
    """A client, and the command, once some of its work is done and more is under way."""
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **settings) as cluster:
        arguments = [*COMMAND, *CHESS_DEPTH_5, "--scheduler", cluster.scheduler_address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with distributed.Client(cluster) as client, subprocess.Popen(arguments, **pipes) as command:
            try:
                deadline = time.monotonic() + 60
                while not client.processing().get(cluster.workers[0].worker_address):
                    assert time.monotonic() < deadline and command.poll() is None
                    time.sleep(0.02)
                yield cluster, client, command
            finally:
                command.kill()


@pytest.mark.long
def test_the_count_stays_exact_when_a_worker_is_killed_in_mid_run():
    with counting_on_a_cluster() as (cluster, _, command):
        psutil.Process(cluster.workers[0].pid).kill()
        assert command.poll() is None
        assert command.communicate(timeout=200) == ("674624\n", "")


@pytest.mark.long
def test_a_scheduler_that_goes_away_is_a_clear_error():
    with counting_on_a_cluster() as (cluster, client, command):
        client.close()
        cluster.sync(cluster.scheduler.close)
        output, errors = command.communicate(timeout=200)
        assert (command.returncode, output) == (2, "")
        assert "gave up" in errors and "Traceback" not in errors


@pytest.mark.long
def test_a_result_that_cannot_be_fetched_is_an_error_and_no_endless_wait():
    program = """
import os, sys
from dicechess.system.executors import run_in_order
from dicechess.system.cluster import workers
class Lost:
    def __reduce__(self):
        return os.close, (-1,)
with workers(1, sys.argv[1]) as executor:
    list(run_in_order(executor, lambda _: Lost(), [0], 1))
"""
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        command = [sys.executable, "-c", program, cluster.scheduler_address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "gave up: OSError" in result.stderr.splitlines()[-1]


@pytest.mark.long
def test_a_cluster_that_loses_its_last_worker_is_a_clear_error():
    with counting_on_a_cluster() as (cluster, _, command):
        cluster.scale(0)
        output, errors = command.communicate(timeout=200)
        assert (command.returncode, output) == (2, "") and "lost its last worker" in errors


def test_a_match_on_a_cluster_is_the_same_match():
    settings = {"count": 6, "start": dc.parse("r3k3/8/8/8/8/8/8/4K2R")}
    players = games.random_player, lambda board, chance: dc.legal_turns(board)[0]
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = games.match(*players, scheduler=cluster.scheduler_address, **settings)
    assert remote == games.match(*players, **settings)


@pytest.mark.long
def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run("perft", "--depth", 1, "--scheduler", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot reach the scheduler" in result.stderr and "Traceback" not in result.stderr


def test_a_players_own_error_comes_back_as_it_is_and_logging_is_left_alone():
    def broken(board, chance):
        raise RuntimeError("my own")

    logging.disable(logging.ERROR)
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        with pytest.raises(RuntimeError, match="my own"):
            games.match(broken, broken, count=2, scheduler=cluster.scheduler_address)
        assert logging.root.manager.disable == logging.ERROR
    logging.disable(logging.NOTSET)


@pytest.mark.long
def test_workers_take_a_house_rule_and_refuse_what_they_lack_by_name(tmp_path):
    flags = [
        "--house",
        ROOT / "examples" / "house_rules.py",
        "--rules",
        "dice,house=hill",
        "--rolls",
        "PN,pn",
    ]
    start = shutil.copytree(ROOT / "dicechess", tmp_path / "other" / "dicechess") / "__init__.py"
    start.write_text(start.read_text().replace(dc.__version__, "9.9"))
    library = tmp_path / "library"
    library.mkdir(parents=True)
    (library / "lacking.py").write_text("def player(board, chance): return 'pass'")
    (library / "lacking-1.dist-info").mkdir()  # so that it counts as installed
    (library / "lacking-1.dist-info" / "RECORD").write_text("lacking.py,,")
    environment = os.environ | {"PYTHONPATH": str(library)}
    (tmp_path / "rule.py").write_text(
        "import dicechess as dc, lacking\nmine = dc.house.allows(lacking.player)"
    )
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = ["--scheduler", cluster.scheduler_address]
        assert run("perft", *flags, *remote).stdout == run("perft", *flags).stdout != ""
        other = run("perft", *flags, *remote, cwd=tmp_path / "other")
        lacking = run(
            "perft", "--depth", 1, "--house", tmp_path / "rule.py", *remote, env=environment
        )
        code = f"import lacking, dicechess.games as g; g.match(lacking.player, g.computer, scheduler={remote[1]!r})"
        script = subprocess.run(
            [sys.executable, "-c", code], env=environment, capture_output=True, text=True
        )
        assert run("perft", *flags, *remote).returncode == 0
    assert (other.returncode, other.stdout) == (2, "") and "install 9.9" in other.stderr
    assert lacking.returncode == 2 and "needs the module lacking" in lacking.stderr
    assert "needs the module lacking" in script.stderr


@pytest.mark.long
def test_what_is_no_scheduler_is_refused_by_name():
    settings = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**settings) as cluster:
        wrong = {
            f"127.0.0.1:{cluster.scheduler.http_server.port}": "cannot reach the scheduler",
            cluster.workers[0].worker_address: "is a Dask worker",
        }
        for address, told in wrong.items():
            result = run("perft", "--depth", 1, "--scheduler", address, timeout=60)
            assert (result.returncode, result.stderr.count("\n")) == (
                2,
                1,
            ) and told in result.stderr


@pytest.mark.long
def test_workers_that_go_while_the_games_are_paused_are_a_clear_error():
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        players = games.random_player, games.random_player
        played = games.playouts(*players, count=9999, scheduler=cluster.scheduler_address)
        next(played)
        cluster.scale(0)
        time.sleep(DESERTED_SECONDS + 6)
        with pytest.raises(dc.DiceChessError, match="lost its last worker"):
            list(played)


@pytest.mark.long
def test_a_cluster_gets_the_users_modules_as_they_are(tmp_path):
    (tmp_path / "settings.py").write_text("REACH = 7")
    (tmp_path / "rule.py").write_text(SHORT_MOVES.format(read="__import__('settings').REACH"))
    (tmp_path / "plain.py").write_text(SHORT_MOVES.format(read="settings.REACH"))
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        asked = ["perft", "--rolls", "PPN,pn", "--scheduler", cluster.scheduler_address, "--house"]
        assert run(*asked, tmp_path / "plain.py").stdout == "92\n"
        assert run(*asked, tmp_path / "rule.py").stdout == "92\n"


def test_another_version_of_dask_is_refused_by_name(monkeypatch):
    monkeypatch.setattr("dicechess.system.cluster.version", lambda name: "2001.1")
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(dc.DiceChessError, match=f"Dask {distributed.__version__}, and we 2001.1"),
    ):
        games.match(games.random_player, games.random_player, scheduler=cluster.scheduler_address)
