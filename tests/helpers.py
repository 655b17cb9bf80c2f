import logging
import shlex
import subprocess
import sys
from contextlib import chdir
from io import StringIO
from itertools import product
from pathlib import Path
from unittest.mock import patch

import pytest

import dicechess as dc
from dicechess.cli import main
from dicechess.notation.rule_sets import NAMES, SWITCHES

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "dicechess"]
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
QUEENS = "7k/6pp/8/1Q1Q4/Q1Q1Q3/1Q1Q4/2Q1Q3/K7 w - - 0 1 QQQ"
RULE_SETS = [
    *NAMES,
    dc.Rules(2),
    dc.Rules(0),
    dc.Rules(max_dice=False),
    dc.Rules(castling="king"),
    dc.Rules(one_move=True, castling="either"),
    dc.Rules(1, self_check=True, chess960=True),
    dc.Rules(2, knight="NN", rook="RD", faces="PPNRK", redraw=True, opening_pawn=True),
    dc.Rules(0, False, self_check=True, bishop="F3D", queen="RN"),
]


def meaningful_mixes():
    for settings in product(*(words.values() for words in SWITCHES.values())):
        try:
            yield dc.Rules(**dict(zip(SWITCHES, settings, strict=True)))
        except dc.DiceChessError:
            continue


def script(path, *arguments):
    return shlex.join([sys.executable, str(ROOT / path), *arguments])


def texts(values):
    return [str(value) for value in values]


def illegal(board, turn, how=dc.play):
    with pytest.raises(dc.IllegalMove) as caught:
        how(board, turn)
    return caught.value


def refusal(board, turn):
    return illegal(board, turn).rule


def after(board, turn):
    return dc.dfen(dc.play(board, turn))


NEED_A_PROCESS = {"-", "serve", "repl", "--jobs", "--scheduler", "--house"}


def run(*arguments, stdin="", **options):
    """Run the command line as a user would: in this process, unless the test needs another."""
    words = list(map(str, arguments))
    if isinstance(stdin, str) and options.keys() <= {"cwd"} and NEED_A_PROCESS.isdisjoint(words):
        return _run_here(words, stdin, options.get("cwd", "."))
    options = {"encoding": "utf-8" if isinstance(stdin, str) else None, "timeout": 300} | options
    command = [*COMMAND, *words]
    return subprocess.run(command, input=stdin, capture_output=True, check=False, **options)


def _run_here(words, stdin, folder):
    streams = {"stdin": StringIO(stdin, None), "stdout": StringIO(), "stderr": StringIO()}
    with patch.multiple(sys, argv=["dicechess", *words], **streams), chdir(folder):
        code = main._run()
    logging.disable(logging.NOTSET)  # `perft` silences Dask
    return subprocess.CompletedProcess(
        words, code, *(streams[name].getvalue() for name in ("stdout", "stderr"))
    )


def few_or_many(few, many):
    """A size for the usual run, and one for `pytest -m long`."""
    return [few, pytest.param(many, marks=pytest.mark.long)]


def mostly_long(cases, every):
    """Parameters of which the usual run takes a sample, and `pytest -m long` the rest."""
    return [
        pytest.param(*case, marks=[pytest.mark.long] * bool(number % every))
        for number, case in enumerate(cases)
    ]
