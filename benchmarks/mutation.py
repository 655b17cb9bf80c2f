"""Mutation-test the rules and the tree with mutmut, and show each survivor.

    pip install -e '.[test,mutation]' && python benchmarks/mutation.py

It runs in plain mode, so that no search hides a mutant. It works on a copy in `mutants/`.
"""

import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "mutants"
RULES = (
    "vectors.py",
    "slide.py",
    "validate.py",
    "turns.py",
    "tree.py",
    "rules/*.py",
    "model/*.py",
    "house/*.py",
)
TESTS = [
    "tests/test_pipeline.py",
    "tests/test_tree.py",
    "tests/house",
    "tests/analysis/test_worth.py",
]
TESTS += [f"tests/rules/test_{name}.py" for name in ("rules", "attacks", "rule_sets")]
TESTS += ["tests/rules/test_pieces_and_dice.py", "tests/library/test_values.py"]
TESTS += ["tests/analysis/test_analysis.py"]
# These are too slow in plain mode or start other processes; and mutmut deepens the stack.
SLOW = "big the_leaves_of overflow endless read_back oracle diff flag file engine fairy processes"
SLOW += " separate_model depth_3 each_turn no_best the_command of_equal_turns K-dice-2 3K1N2"
SLOW += " everything atomic_captures racing"
CHOSEN = ["-k", " and ".join(f"not {word}" for word in SLOW.split())]


def make_copy():
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("dicechess", "tests", "examples"):
        shutil.copytree(ROOT / folder, COPY / folder)
    rules = [path for each in RULES for path in sorted(COPY.glob(f"dicechess/{each}"))]
    (COPY / "pyproject.toml").write_text(f"""
[tool.pytest.ini_options]
pythonpath = ["tests"]
[tool.mutmut]
source_paths = ["dicechess"]
only_mutate = {[str(path.relative_to(COPY)) for path in rules]}
pytest_add_cli_args_test_selection = {TESTS}
pytest_add_cli_args = {CHOSEN}
also_copy = ["examples"]
timeout_multiplier = 2.0
""")


def mutmut(*arguments, **options):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=COPY, text=True, check=True, **options).stdout


def killed_at_import(name):
    """mutmut forks after importing, so code that builds tables needs a new process."""
    command = [sys.executable, "-m", "pytest", "-xq", *TESTS]
    options = {"cwd": COPY / "mutants", "env": os.environ | {"MUTANT_UNDER_TEST": name}}
    return subprocess.run([*command, *CHOSEN], capture_output=True, **options).returncode


if __name__ == "__main__":
    os.environ["DICECHESS_PLAIN"] = "1"
    make_copy()
    mutmut("run", *sys.argv[1:])
    lines = mutmut("results", "--all", "true", capture_output=True).strip().splitlines()
    results = dict(line.strip().split(": ") for line in lines)
    for name, result in results.items():
        if result == "no tests" and killed_at_import(name):
            results[name] = "killed"
        elif result not in ("killed", "timeout"):
            mutmut("show", name)
    print(Counter(results.values()))
