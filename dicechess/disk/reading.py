"""Read text and JSON, however an editor or a system saved them."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import PathLike, fspath
from typing import IO, Any

from dicechess import ParseError

Path = str | PathLike[str]
MAX_DOCUMENT = 64 * 2**20
_VALUE = re.compile(r"\S")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("dicechess-cp1252", _as_windows_text)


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
            yield io.TextIOWrapper(binary, encoding, errors="dicechess-cp1252")
        except OSError as error:
            raise ParseError(name_of(path), error.strerror or str(error)) from None


def numbered_lines(text: IO[str]) -> Iterator[tuple[int, str]]:
    """Each line. One past MAX_DOCUMENT comes cut, still too long, before its rest is skipped."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_DOCUMENT + 2), ""), 1):
        yield number, line.replace("\ufeff", "")  # files that were joined keep their marks
        while line and not line.endswith("\n"):
            line = text.readline(65536)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    for key, value in pairs if len(merged) < len(pairs) else ():
        if merged[key] != value:
            raise ValueError(f"the key {key[:40]!a} has two values")
    return merged


def json_values(text: str, name: str, first_line: int = 1) -> Iterator[Any]:
    """The JSON values that follow each other in `text`."""
    decoder, end = json.JSONDecoder(object_pairs_hook=_unique_keys), 0
    while start := _VALUE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            line = first_line + min(error.lineno - 1, text.rstrip().count("\n"))
            place = f"{name}, line {line}, column {error.colno}"
            raise ParseError(place, f"not JSON: {error.msg.removesuffix(' at')}") from None
        except (RecursionError, ValueError) as error:
            why = "the JSON is nested too deeply" if isinstance(error, RecursionError) else error
            raise ParseError(f"{name}, line {first_line}", str(why).partition(";")[0]) from None
        yield value


def integer(value: object) -> int | None:
    """A whole number in JSON, also as the tools that write 1.0 or "1" leave it."""
    text = str(value) if isinstance(value, int | float | str) else ""
    match = re.fullmatch(r"\s*([-+]?[0-9]{1,4000})(\.0*)?\s*", text)
    return int(match[1]) if match else None
