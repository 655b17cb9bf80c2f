"""Turn the searches and the solver on again after an edit of the rules, if they still agree."""

import subprocess
import sys
from pathlib import Path

from dicechess.plumbing import sources

TESTS = Path(__file__).parent.parent


def passes(*arguments):
    return not subprocess.call(
        [sys.executable, "-m", "pytest", "-xq", "-n", "auto", "-m", "", *arguments]
    )


if __name__ == "__main__":
    if not passes(TESTS / "shortcuts" / "test_equality.py"):
        sys.exit("The searches disagree with your rules, so they stay aside.")
    print("The searches agree with your rules, and are on again.")
    Path(sources.TESTED).write_text(sources.listing() + "solver agrees too\n", "utf-8")
    if not passes(TESTS / "test_solve.py", "-k", "mean_over_the_rolls"):
        Path(sources.TESTED).write_text(sources.listing(), "utf-8")
        print("The solver disagrees with them, so it goes on refusing.")
