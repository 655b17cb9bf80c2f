"""Read text, however an editor or a system saved it."""

import codecs
import io
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from typing import IO, Any

import chardet

from dicechess import LimitError, ParseError

PathName = str | PathLike[str]
MAX_DOCUMENT = 64 * 2**20
UNICODE = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
GUESS = "it is not Unicode, so it was read as Windows-1252: save it as UTF-8 if a name looks wrong"
SAMPLE = 8 * 2**20  # the start of a file decides its encoding


def file_name(path: PathName) -> str:
    return "stdin" if path == "-" else fspath(path)


class Lines(Iterator[tuple[int, str]]):
    """The numbered lines of a text."""

    def __init__(self, name: str, text: IO[str]) -> None:
        self.name = name
        self.encoding = codecs.lookup(getattr(text, "encoding", None) or "utf-8").name
        self.note = None if self.encoding in UNICODE else GUESS
        self._text = text
        self._number = 0
        self._ahead = deque[str]()

    def _read(self) -> str:
        line = self._text.readline(MAX_DOCUMENT + 1)
        if len(line.removesuffix("\n")) > MAX_DOCUMENT:
            number = self._number + len(self._ahead) + 1
            raise LimitError(f"{self.name}, line {number}", "longer than the limit of 64 MiB")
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


def _may_be_cut(start: bytearray) -> bool:
    return not start[-1:].isascii() and len(start) < SAMPLE + 1024


class _Sampled(io.RawIOBase):
    """A file or a pipe, whose start is read ahead: as far as an ASCII character, to cut none."""

    def __init__(self, file: io.FileIO) -> None:
        start = bytearray(file.read(SAMPLE))
        while (len(start) < 16 or _may_be_cut(start)) and (more := file.read(1)):
            start += more
        self.sample = bytes(start)
        self._parts = io.BytesIO(self.sample), file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        return self._parts[0].readinto(buffer) or self._parts[1].readinto(buffer)


@contextmanager
def open_lines(path: PathName) -> Iterator[Lines]:
    """Unicode, marked or not, or Windows' Latin-1, with any line ends. `-` is standard input."""
    try:
        source = sys.stdin.fileno() if path == "-" else path
        with io.FileIO(source, closefd=path != "-") as file:
            sampled = _Sampled(file)
            text = io.TextIOWrapper(io.BufferedReader(sampled), _encoding_of(sampled.sample))
            yield Lines(file_name(path), text)
    except UnicodeDecodeError as error:
        why = f"it is not whole {error.encoding} text: save it as UTF-8"
        raise ParseError(file_name(path), why) from None
    except OSError as error:
        raise ParseError(file_name(path), error.strerror or str(error)) from None


def _encoding_of(sample: bytes) -> str:
    choices = ["ascii", *UNICODE, "cp1252"]
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=choices)["encoding"]
    return "utf-8" if found in (None, "ascii") else found


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where, in any error that comes from the block."""
    try:
        yield
    except ParseError as error:
        if error.field.startswith(f"{place}, line "):  # it says so already
            raise
        kind = LimitError if isinstance(error, LimitError) else ParseError
        raise kind(place, str(error)) from None


def integer(value: object) -> int | None:
    """A whole number in JSON, also as the tools that write 1.0 or "1" leave it."""
    text = str(value) if isinstance(value, int | float | str) else ""
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,4000})(\.0*)?\s*", text)
    return int(match[1]) if match else None
