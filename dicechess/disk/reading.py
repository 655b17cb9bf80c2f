"""Read text, however an editor or a system saved it."""

import io
import json
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from typing import IO

from dicechess import LimitError, ParseError

PathName = str | PathLike[str]
MAX_DOCUMENT = 64 * 2**20


def file_name(path: PathName) -> str:
    return "stdin" if path == "-" else fspath(path)


class Lines(Iterator[tuple[int, str]]):
    """The numbered lines of a text. One past the limit comes cut, but still too long."""

    def __init__(self, name: str, text: IO[str]) -> None:
        self.name, self._text = name, text
        self._number, self._ahead, self._is_cut = 0, deque[str](), False

    def _read(self) -> str:
        while self._is_cut and (skipped := self._text.readline(65536)):
            self._is_cut = not skipped.endswith("\n")
        line = self._text.readline(MAX_DOCUMENT + 2)
        self._is_cut = len(line) > MAX_DOCUMENT and not line.endswith("\n")
        return line and (line.replace("\ufeff", "") or " ")  # joined files keep their marks

    def __next__(self) -> tuple[int, str]:
        if not (line := self._ahead.popleft() if self._ahead else self._read()):
            raise StopIteration
        self._number += 1
        return self._number, line

    def ahead(self) -> Iterator[str]:
        """The first lines, which will come again."""
        while line := self._read():
            self._ahead.append(line)
            yield line

    def rest(self) -> str:
        """All the lines that are left, or enough of them to be past the limit."""
        rest = "".join([*self._ahead, self._text.read(MAX_DOCUMENT), self._text.readline(2**20)])
        self._ahead.clear()
        self._number += rest.count("\n")
        return rest


@contextmanager
def open_lines(path: PathName) -> Iterator[Lines]:
    """UTF-8, UTF-16 or UTF-32, marked or not, with any line ends. `-` is standard input."""
    try:
        source = sys.stdin.fileno() if path == "-" else path
        with open(source, "rb", closefd=path != "-") as binary:
            encoding = json.detect_encoding(binary.peek(4)[:4])
            text = io.TextIOWrapper(binary, encoding, errors="surrogateescape")
            yield Lines(file_name(path), text)
    except UnicodeDecodeError as error:
        raise ParseError(file_name(path), f"it is not whole {error.encoding} text") from None
    except OSError as error:
        raise ParseError(file_name(path), error.strerror or str(error)) from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where, in any error that comes from the block."""
    try:
        yield
    except ParseError as error:
        kind = LimitError if isinstance(error, LimitError) else ParseError
        raise kind(place, str(error)) from None


def integer(value: object) -> int | None:
    """A whole number in JSON, also as the tools that write 1.0 or "1" leave it."""
    text = str(value) if isinstance(value, int | float | str) else ""
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,4000})(\.0*)?\s*", text)
    return int(match[1]) if match else None
