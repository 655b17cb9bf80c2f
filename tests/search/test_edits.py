"""An edit of the rules is followed in plain mode, and a quick test tells that the searches differ."""

import os
import re
import shutil
import subprocess
import sys

from helpers import ROOT

SECTION = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("## Edit a clone")[1]
PATCH, SESSION = re.findall(r"^```(?:diff|text)\n(.*?)^```", SECTION, re.S | re.M)[:2]


def clone(folder):
    """With the edit that the docs show."""
    old, new = (
        "".join(line[1:] for line in PATCH.splitlines(True) if line[0] != out) for out in "+-"
    )
    source = shutil.copytree(ROOT / "dicechess", folder / "dicechess") / "rules" / "generation.py"
    assert old in source.read_text("utf-8")
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    return folder


def python(folder, plain, *arguments):
    environment = os.environ | {"DICECHESS_PLAIN": plain}
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    return subprocess.run([sys.executable, *arguments], **options).stdout


def test_plain_mode_gives_what_the_docs_show(tmp_path):
    (clone(tmp_path) / "session.txt").write_text(SESSION, "utf-8")
    code = "import doctest, dicechess as dc; print(doctest.testfile('session.txt', False, globs={'dc': dc}))"
    assert python(tmp_path, "1", "-c", code) == "TestResults(failed=0, attempted=3)\n"


def test_a_quick_test_says_that_the_searches_disagree(tmp_path):
    shutil.copytree(ROOT / "tests", clone(tmp_path) / "tests")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    said = python(tmp_path, "", "-m", "pytest", "-xq", "tests/search/test_equality.py")
    assert "AssertionError: The searches disagree with the rules." in said


def test_the_tutorials_edit_of_a_check_is_followed_by_moves_and_verdicts(tmp_path):
    source = shutil.copytree(ROOT / "dicechess", tmp_path / "dicechess") / "slide.py"
    source.write_text(
        source.read_text("utf-8").replace("no_pawn_capture_ahead: Rule.BLOCKED,", ""), "utf-8"
    )
    code = "import dicechess as dc; board = dc.parse('7k/8/8/p7/8/3nn3/4P3/R3K3 w - - 0 1 P')\n"
    code += "print(*dc.legal_moves(board), dc.validate.validate(board, 'e2e3').accepted)"
    assert python(tmp_path, "1", "-c", code) == "e2d3 e2e3 True\n"
