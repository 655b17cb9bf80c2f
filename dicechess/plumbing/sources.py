"""Checksums of the rules: is this copy edited, and does another process run the same?"""

import os
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from zlib import crc32

PACKAGE = os.path.dirname(os.path.dirname(__file__))
TESTED = os.path.join(PACKAGE, "shortcuts", "tested.txt")  # pathlib is slow to import
NO_RULES = {"__main__", "strategies"}


class Checksums(NamedTuple):
    text: str
    code: str  # of the same without comments, docstrings and layout


def _read(path: str) -> bytes:
    """Through the loader, which can also read inside a zip."""
    with suppress(OSError):
        return bytes(__spec__.loader.get_data(path)).replace(b"\r\n", b"\n")  # type: ignore[union-attr]
    return b""


def _code_in(source: bytes) -> bytes:
    import ast

    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.unparse(tree).encode()


@cache
def tested() -> dict[str, Checksums]:
    """Those of the files that the searches were tested against."""
    rows = map(str.split, _read(TESTED).decode(errors="replace").splitlines())
    return {row[0]: Checksums(*row[1:]) for row in rows if len(row) == 3}


@cache
def present() -> dict[str, Checksums]:
    """Those of today's files. Parsing is slow, so it is left out where the text is as tested."""
    names = [name.partition(".")[2] for name in sys.modules if name.startswith("dicechess.")]
    found = {}
    for name in sorted(set(names) - NO_RULES):
        path = getattr(sys.modules[f"dicechess.{name}"], "__file__", None) or ""
        if os.path.dirname(path) == PACKAGE:
            file, content = os.path.basename(path), _read(path)
            text, known = f"{crc32(content):08x}", tested().get(file)
            if known and known.text == text:
                found[file] = known
            else:
                code = _code_in(content) if file.endswith(".py") else content
                found[file] = Checksums(text, f"{crc32(code):08x}")
    return found


def can_be_checked() -> bool:
    return bool(tested()) and all(file.endswith(".py") for file in present())


def edited_files() -> list[str]:
    known = {(file, each.code) for file, each in tested().items()}
    return [file for file, each in present().items() if (file, each.code) not in known]


def fingerprint() -> str:
    """The same in two processes that play by the same rules."""
    return " ".join(each.code for each in present().values())


def listing() -> str:
    return "".join(f"{file} {each.text} {each.code}\n" for file, each in present().items())
