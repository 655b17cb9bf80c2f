"""Mutation-test the rules and the tree with mutmut, and show each survivor.

    pip install -e '.[test,mutation]' && python benchmarks/mutation.py

It works on a copy in `mutants/`, for two reasons. mutmut skips decorated functions, so the copy has
its caches applied by a call instead. And a warm cache hides a mutant, so each test empties them.
"""

import ast
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "mutants"
NOT_RULES = {"__init__.py", "__main__.py", "strategies.py"}
TESTS = ["rules", "pipeline", "attacks", "values", "tree", "cases", "chess", "properties"]
EMPTY_CACHES = """
import sys, pytest
settings.register_profile("once", settings.get_profile("quick"), phases=["generate"])
settings.load_profile("once")

@pytest.fixture(autouse=True)
def empty_caches():
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.startswith("dicechess") else ():
            getattr(value, "cache_clear", int)()
"""


def undecorated(source):
    module, body = ast.parse(source), []
    for node in module.body:
        body.append(node)
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            decorator = ast.unparse(node.decorator_list.pop())
            body.append(ast.parse(f"{node.name} = {decorator}({node.name})"))
    return "\n".join(map(ast.unparse, body))


def make_copy():
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("dicechess", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder)
    rules = [path for path in sorted(COPY.glob("dicechess/*.py")) if path.name not in NOT_RULES]
    for path in rules:
        path.write_text(undecorated(path.read_text("utf-8")), "utf-8")
    with (COPY / "tests" / "conftest.py").open("a") as conftest:
        conftest.write(EMPTY_CACHES)
    (COPY / "pyproject.toml").write_text(f"""
[tool.pytest.ini_options]
pythonpath = ["tests"]
[tool.mutmut]
source_paths = ["dicechess"]
only_mutate = {[f"dicechess/{path.name}" for path in rules]}
pytest_add_cli_args_test_selection = {[f"tests/test_{name}.py" for name in TESTS]}
pytest_add_cli_args = ["-k", "not overflow"]  # mutmut's wrappers make the stack deeper
""")


def mutmut(*arguments, **options):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=COPY, text=True, check=True, **options).stdout


def killed_at_import(name):
    """mutmut forks after importing, so code that builds tables needs a new process."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-xq",
        *(f"tests/test_{each}.py" for each in TESTS[:6]),
    ]
    options = {"cwd": COPY / "mutants", "env": os.environ | {"MUTANT_UNDER_TEST": name}}
    return subprocess.run(
        [*command, "-k", "not overflow"], capture_output=True, **options
    ).returncode


if __name__ == "__main__":
    make_copy()
    mutmut("run")
    lines = mutmut("results", "--all", "true", capture_output=True).strip().splitlines()
    results = dict(line.strip().split(": ") for line in lines)
    for name, result in results.items():
        if result == "no tests" and killed_at_import(name):
            results[name] = "killed"
        elif result not in ("killed", "timeout"):
            mutmut("show", name)
    print(Counter(results.values()))
