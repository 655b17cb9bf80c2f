"""Read text, however an editor or a system saved it."""

import io
import json
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from os import PathLike, fspath
from typing import IO

from charset_normalizer import from_bytes

from dicechess import LimitError, ParseError

PathName = str | PathLike[str]
MAX_DOCUMENT = 64 * 2**20
SAMPLE = 8 * 2**20  # the start of a file decides its encoding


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
    """Unicode, marked or not, or Windows' Latin-1, with any line ends. `-` is standard input."""
    try:
        source = sys.stdin.fileno() if path == "-" else path
        with io.BufferedReader(io.FileIO(source, closefd=path != "-"), SAMPLE) as binary:
            yield Lines(file_name(path), io.TextIOWrapper(binary, _encoding_of(binary.peek())))
    except UnicodeDecodeError as error:
        why = f"it is not whole {error.encoding} text: save it as UTF-8"
        raise ParseError(file_name(path), why) from None
    except OSError as error:
        raise ParseError(file_name(path), error.strerror or str(error)) from None


def _encoding_of(sample: bytes) -> str:
    """Chess text looks like noise to the library, so any Unicode that decodes comes first."""
    unicode = json.detect_encoding(sample).removesuffix("-sig")
    whole = sample[:-3] + re.sub(rb"[\xc2-\xf4][\x80-\xbf]*\Z", b"", sample[-3:])
    readings = from_bytes(whole, cp_isolation=[unicode, "cp1252"], threshold=inf)
    return min((each.encoding for each in readings), key="cp1252".__eq__, default=unicode)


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
