"""Peak memory of the long-running commands, at a usual size and at ten times that. Linux only.

python benchmarks/memory.py
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import dicechess as dc
from dicechess import games
from dicechess.games.records.writing import to_json
from dicechess.oracle.cases.positions import position

COMMAND = [sys.executable, "-m", "dicechess"]
QUEENS = "7k/6pp/8/1Q1Q4/Q1Q1Q3/1Q1Q4/2Q1Q3/K7 w - - 0 1 QQQ"


def measure(*arguments, stdin=os.devnull):
    """Peak MiB of the process itself, and the seconds to its first output and to its end."""
    report = (
        "print(*[x.split()[1] for x in open('/proc/self/status') if 'VmHWM' in x], file=sys.stderr)"
    )
    code = f"import sys\nfrom dicechess.cli.main import main\ntry: main()\nfinally: {report}"
    started, pipe = time.perf_counter(), subprocess.PIPE
    with open(stdin) as source:
        child = subprocess.Popen(
            [sys.executable, "-c", code, *arguments], stdin=source, stdout=pipe, stderr=pipe
        )
        child.stdout.read(1)
        first = time.perf_counter() - started
        _, peak = child.communicate()
    assert child.returncode == 0, peak
    return f"{int(peak) / 1024:.0f} MiB", first, time.perf_counter() - started


def request(number):
    return f"moves {dc.dfen(position(Random(number), dc.DICE))}"


def random_game(number):
    return json.dumps(to_json(games.playout(games.random_player, games.random_player, seed=number)))


def fed(make_line, count, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        path.write_text("".join(make_line(number) + "\n" for number in range(count)))
        return measure(*arguments, stdin=path)[0]


if __name__ == "__main__":
    for flags in ([], ["--json"]):
        peak, first, whole = measure("turns", QUEENS, *flags)
        print("turns", *flags, f"{peak}, first output {first:.2f} s, all {whole:.1f} s")
    engine = shlex.join([*COMMAND, "serve"])
    for times in (1, 10):
        print(f"serve, {2000 * times} requests:", fed(request, 2000 * times, "serve"))
        print(f"replay, {200 * times} games:", fed(random_game, 200 * times, "replay", "-"))
        print(
            f"diff, {500 * times} cases:",
            measure("diff", "--engine", engine, "--cases", str(500 * times))[0],
        )
