"""Turn the searches on again after an edit of the rules, if they still agree with those."""

import os
import subprocess
import sys
from pathlib import Path

from dicechess.plumbing import sources

if __name__ == "__main__":
    tests = Path(__file__).with_name("test_equality.py")
    if subprocess.call([sys.executable, "-m", "pytest", "-xq", "-n", "auto", "-m", "", tests]):
        sys.exit("The searches disagree with your rules, so they stay aside.")
    Path(sources.TESTED).write_text(sources.listing(), "utf-8")
    print(
        f"The searches agree with your rules, and are on again: {os.path.relpath(sources.TESTED)}"
    )
