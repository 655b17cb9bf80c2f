"""Speed-ups, put in place of plain functions from outside. The rules know nothing of them.

A *memory* runs the plain function and keeps its answer. It knows no rule, so it follows any edit.
A *search* rests on how the rules fit together, so it serves only the code that it was tested on.
With DICECHESS_PLAIN=1 in the environment, neither is used.
"""

import os
import sys
from contextlib import suppress

from dicechess.plumbing.sources import can_be_checked, edited_files
from dicechess.shortcuts.swapping import SpeedUp, swap_in

EDITED = """\
dicechess: you have edited {files}, so the fast searches step aside.
Every answer follows your rules, but more slowly. To bring the searches back, undo the edit; or run
`python tests/shortcuts/renew.py`, which does so if they still agree with the rules."""
UNCHECKED = """\
dicechess: this copy lacks its .py files or shortcuts/tested.txt, so the rules cannot be checked
and the fast searches step aside. Every answer is right, but comes more slowly."""


def use(*, memories: bool, searches: bool) -> None:
    swap_in([])
    speed_ups: list[SpeedUp] = []
    if memories:
        # An edit may have renamed a function that a memory stands for.
        with suppress(*(ImportError, AttributeError) if edited_files() else ()):
            from dicechess.shortcuts.memories import IN_PLACE_OF_SEARCHES, MEMORIES

            speed_ups += MEMORIES if searches else MEMORIES + IN_PLACE_OF_SEARCHES
    if searches:
        from dicechess.shortcuts.searches import SEARCHES

        speed_ups += SEARCHES
    swap_in(speed_ups)


def use_all_that_fit() -> None:
    if os.environ.get("DICECHESS_PLAIN", "").strip().lower() not in ("", "0", "no", "false"):
        use(memories=False, searches=False)
        return
    if (edited := edited_files()) and sys.stderr and sys.stderr.isatty():
        told = EDITED.format(files=", ".join(edited)) if can_be_checked() else UNCHECKED
        print(told, file=sys.stderr)
    use(memories=True, searches=not edited)
