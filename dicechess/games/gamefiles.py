"""Find the games in a file: one game, a list of them, or one on each line."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from dicechess import LimitError, ParseError
from dicechess.disk.reading import (
    MAX_DOCUMENT,
    Path,
    json_values,
    name_of,
    numbered_lines,
    open_text,
)

Lines = Iterable[tuple[int, str]]
TOO_BIG = "larger than the limit of 64 MiB; with one game on each line there is no limit"


def games_in(path: Path) -> Iterator[Any | ParseError]:
    """The JSON of each game, or in its place the reason why it cannot be read."""
    name = name_of(path)
    try:
        with open_text(path) as text:
            lines = numbered_lines(text)
            head = _head(lines, name)
            if _is_json_lines([line for _, line in head]):
                yield from chain.from_iterable(_line(name, *each) for each in chain(head, lines))
            elif path != "-" and os.path.getsize(path) > MAX_DOCUMENT:
                raise LimitError(name, TOO_BIG)
            else:
                yield from _games(_whole(chain(head, lines), name), name, head[0][0])
    except ParseError as error:
        yield error


def _head(lines: Iterator[tuple[int, str]], name: str) -> list[tuple[int, str]]:
    """The first line that is not blank. If that is no whole game, all up to the next such."""
    if not (first := next(((number, line) for number, line in lines if line.strip()), None)):
        raise ParseError(name, "it is empty")
    if len(first[1]) > MAX_DOCUMENT:
        raise LimitError(name, TOO_BIG)
    head = [first]
    for each in () if _is_game(first[1]) else islice(lines, 10):
        head.append(each)
        if each[1].strip():
            break
    return head


def _is_game(line: str) -> bool:
    with suppress(ParseError):
        return line.lstrip().startswith("{") and any(
            isinstance(value, dict) and "turns" in value for value in json_values(line, "")
        )
    return False


def _is_json_lines(head: list[str]) -> bool:
    """A damaged first line must not hide the games after it."""
    return _is_game(head[-1]) and not head[0].lstrip().startswith("[")


def _line(name: str, number: int, line: str) -> Iterator[Any | ParseError]:
    try:
        if len(line) > MAX_DOCUMENT:
            raise LimitError(f"{name}, line {number}", "longer than the limit of 64 MiB")
        yield from _games(line, name, number)
    except ParseError as error:
        yield error


def _whole(lines: Lines, name: str) -> str:
    text = io.StringIO()
    for _, line in lines:
        if text.write(line) and text.tell() > MAX_DOCUMENT:
            raise LimitError(name, TOO_BIG)
    return text.getvalue()


def _games(text: str, name: str, first_line: int) -> Iterator[Any]:
    for value in json_values(text, name, first_line):
        if value == []:
            raise ParseError(f"{name}, line {first_line}", "the list holds no game")
        yield from value if isinstance(value, list) else [value]
