"""Work in other processes of this machine, however the user's program is laid out."""

import multiprocessing
import subprocess
import sys

import pytest
from helpers import run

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
