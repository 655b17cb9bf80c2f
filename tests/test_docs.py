"""Every example in the README, the docs and the docstrings."""

import ast
import doctest
import importlib
import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from faulty import Engine
from helpers import ROOT, mostly_long, run

import dicechess as dc
from dicechess.model.rule_names import Rule
from dicechess.oracle.cases.published import published
from dicechess.oracle.verbs.protocol import parse_request

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = ["dicechess", *(each.name for each in pkgutil.walk_packages(dc.__path__, "dicechess."))]
FLAGS = doctest.ELLIPSIS
SLOW_PAGES = ["README.md", "engines.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def pages_with(language):
    slow = [pytest.mark.long] * (language == "console")
    return [
        pytest.param(page, id=page.name, marks=slow if page.name in SLOW_PAGES else [])
        for page in PAGES
        if blocks(page, language)
    ]


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    module, runner = importlib.import_module(name), doctest.DocTestRunner(optionflags=FLAGS)
    for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            text, names = ast.get_docstring(node) or "", vars(module) | {"dc": dc}
            runner.run(doctest.DocTestParser().get_doctest(text, names, name, module.__file__, 0))
    assert runner.failures == 0


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_sessions(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = "\n".join(blocks(page, "pycon"))
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(session).failed == 0


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize("page", pages_with("console"))
def test_terminal_sessions(page, tmp_path):
    for folder in ("examples", "tests/data/games"):
        if (ROOT / folder).exists():
            shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    text = "".join(blocks(page, "console"))
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        needed = [name for name in ("node", "fairy-stockfish", "stockfish") if name in command]
        if not all(map(shutil.which, needed)):
            continue
        actual = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            check=False,
        ).stdout
        assert doctest.OutputChecker().check_output(expected, actual, FLAGS), f"{command}\n{actual}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


PERFT_ROWS = re.findall(
    r"^\| `dicechess (.*)` \| (.*) \|$", (ROOT / "docs" / "perft.md").read_text(), re.M
)


def request_of(command):
    arguments = shlex.split(command)
    return f"perft {arguments[-1]} {arguments[1] if '/' in arguments[1] else dc.dfen(dc.START)}"


def test_the_perft_table_is_the_list_that_ships():
    table = [
        (parse_request(request_of(command), dc.DICE), count.replace(",", ""))
        for command, count in PERFT_ROWS
    ]
    shipped = list(published(True).items())
    assert table[: len(shipped)] == shipped


@pytest.mark.parametrize(("command", "count"), mostly_long(PERFT_ROWS[::-1], 26))
def test_the_perft_table(command, count):
    expected = count.replace(",", "")
    assert run(*shlex.split(command)).stdout == expected + "\n"
    if int(expected) <= 300_000:
        assert Engine()(request_of(command)) == f"ok {expected}"


@pytest.mark.long
def test_the_table_of_solved_values():
    page = (ROOT / "docs" / "perft.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\S+/\S+)` \| (.*) \| (.*) \|$", page, re.M)
    assert len(rows) == 8
    for position, *values in rows:
        found = [dc.solve(dc.parse(position, rules=name)).value for name in ("dice", "one-die")]
        assert found == pytest.approx(list(map(float, values)), abs=1e-4)


def test_the_rules_page_has_every_rule():
    headings = re.findall(r"^### `(.*)`", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.M)
    assert headings == list(Rule)
