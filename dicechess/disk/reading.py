"""Read text, however an editor or a system saved them."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike, fspath
from typing import IO

from dicechess import ParseError

Path = str | PathLike[str]
MAX_DOCUMENT = 64 * 2**20


def name_of(path: Path) -> str:
    return "stdin" if path == "-" else fspath(path)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """UTF-8, UTF-16 or UTF-32, marked or not, with any line ends. `-` is standard input."""
    with ExitStack() as stack:
        try:
            source = sys.stdin.fileno() if path == "-" else path
            binary = stack.enter_context(open(source, "rb", closefd=path != "-"))
            encoding = json.detect_encoding(binary.peek(4)[:4])
            yield io.TextIOWrapper(binary, encoding, errors="surrogateescape")
        except UnicodeDecodeError as error:
            raise ParseError(name_of(path), f"it is not whole {error.encoding} text") from None
        except OSError as error:
            raise ParseError(name_of(path), error.strerror or str(error)) from None


def numbered_lines(text: IO[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """Each line. One past MAX_DOCUMENT comes cut, still too long, before its rest is skipped."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_DOCUMENT + 2), ""), first):
        yield number, line.replace("\ufeff", "")  # files that were joined keep their marks
        while line and not line.endswith("\n"):
            line = text.readline(65536)


def integer(value: object) -> int | None:
    """A whole number in JSON, also as the tools that write 1.0 or "1" leave it."""
    text = str(value) if isinstance(value, int | float | str) else ""
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,4000})(\.0*)?\s*", text)
    return int(match[1]) if match else None
