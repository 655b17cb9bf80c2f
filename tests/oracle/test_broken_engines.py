"""Engines that do not answer end in exit 3, with no traceback and no process left behind."""

import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from helpers import COMMAND, mostly_long, run

import dicechess as dc
from dicechess.system.process import Process

BROKEN = {
    "exit code 7": "import sys; print('last words', file=sys.stderr); sys.exit(7)",
    "no reply within": "import time; time.sleep(600)",
    "last line was 'chatter'": "while True: print('chatter')",
    "256 MiB": "import sys\nwhile True: sys.stdout.write('x' * 2**20)",
    "wrote more than": "import sys\nwhile True: sys.stderr.write('x' * 2**20)",
    "garbage": "import sys\nfor _ in sys.stdin: print('ok \\x1b[2J?', flush=True)",
    "more replies": "import os, sys\nfor _ in sys.stdin: os.write(1, b'ok\\nok\\n')",
    "supports none": "import sys\nfor _ in sys.stdin: print('unsupported', flush=True)",
    "closed its output": "import os, time; os.close(1); time.sleep(600)",
}


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.parametrize(("cause", "code"), mostly_long(BROKEN.items(), 4), ids=BROKEN)
def test_a_broken_engine_is_exit_3_with_the_cause_and_the_request(cause, code):
    is_slow = cause in ("no reply within", "last line was 'chatter'")
    result = run("diff", "--engine", python(code), "--timeout", 2 if is_slow else 60)
    assert result.returncode == 3
    assert cause in result.stderr and "Request: " in result.stderr
    assert "Traceback" not in result.stderr and "\x1b" not in result.stderr
    assert ("last words" in result.stderr) == ("last words" in code)


def test_no_shell_sees_the_command(tmp_path):
    result = run("diff", "--engine", "no-such-engine; touch marker", cwd=tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (3, [])
    assert "could not start" in result.stderr


def test_other_lines_are_ignored():
    code = (
        "import sys; from dicechess.oracle.verbs.protocol import reply; print('okay, ready')\n"
        "for line in sys.stdin: print('thinking', reply(line), sep='\\r\\n', flush=True)"
    )
    assert run("diff", "--engine", python(code), "--cases", 5).returncode == 0


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_reply_that_nobody_asked_for_is_seen_when_it_comes_by_itself():
    code = "import sys\nfor line in sys.stdin: print('ok', line, end='', flush=True)"
    with closing(Process([sys.executable, "-c", code])) as process:
        process.send("first")
        assert next(process.lines(60)) == "ok first"
        process.send("surplus")
        with pytest.raises(dc.DiceChessError, match="more replies than it got requests"):
            wait_until(
                lambda: process.ask("", lambda line: line == "ok surplus", ["ok surplus"]) is None
            )


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


ENGINE_WITH_A_CHILD = python(
    "import subprocess, sys; from dicechess.oracle.verbs.protocol import reply\n"
    "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
    "for line in sys.stdin: print(reply(line), flush=True)"
)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("stop", mostly_long(zip([signal.SIGINT, signal.SIGTERM]), 2))
@pytest.mark.parametrize(
    ("arguments", "children"),
    [
        (["diff", "--engine", ENGINE_WITH_A_CHILD, "--seconds", "600"], 4),
        (["perft", "--depth", "3"], 2),
    ],
    ids=["diff", "perft"],
)
def test_an_interrupted_command_ends_quietly_and_leaves_nothing(arguments, children, stop):
    with subprocess.Popen(
        [*COMMAND, *arguments, "--jobs", "2"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_until(lambda: len(psutil.Process(command.pid).children(recursive=True)) >= children)
        family = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(stop)
        assert (command.wait(60), command.stderr.read()) == (128 + stop, b"")
    wait_until(lambda: all(map(is_gone, family)))
