"""Whether the rules are still the code that the searches were tested against."""

import os
from functools import cache
from zlib import crc32

TESTED = os.path.join(os.path.dirname(__file__), "tested.txt")  # pathlib is slow to import
PACKAGE = os.path.dirname(os.path.dirname(__file__))
NO_RULES = {"refusals.py", "strategies.py"}


def _text(*path: str) -> str:
    with open(os.path.join(*path), encoding="utf-8", errors="replace") as file:
        return file.read()


def digests() -> list[str]:
    """A line for each file of the rules: its name and a checksum of its text."""
    files = {name for name in os.listdir(PACKAGE) if name.endswith(".py") and name[0].isalpha()}
    return [
        f"{name} {crc32(_text(PACKAGE, name).encode()):08x}" for name in sorted(files - NO_RULES)
    ]


@cache
def edited_files() -> list[str]:
    differing = set(digests()) ^ set(_text(TESTED).splitlines())
    return sorted({line.split()[0] for line in differing})
