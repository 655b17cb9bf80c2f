"""The JSON values of a text, one after another. One that is damaged does not hide the rest."""

import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO, Any

from dicechess import LimitError, ParseError
from dicechess.disk.reading import MAX_DOCUMENT, numbered_lines

TOO_BIG = "larger than the limit of 64 MiB; with one value on each line, only a line is limited"
_VALUE = re.compile(r"\S")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    for key, value in pairs if len(merged) < len(pairs) else ():
        if merged[key] != value:
            raise ValueError(f"the key {key[:40]!a} has two values")
    return merged


def json_values(text: str, name: str, first_line: int = 1) -> Iterator[Any]:
    """The JSON values that follow each other in `text`. The first error ends them."""
    for _, value in documents(io.StringIO(text), name, bool, first_line):
        if isinstance(value, ParseError):
            raise value
        yield value


def documents(
    text: IO[str], name: str, is_wanted: Callable[[Any], bool], first_line: int = 1
) -> Iterator[tuple[int, Any]]:
    """Each value or ParseError, with its first line.

    After a damaged value of several lines, its wreckage is passed over until a value `is_wanted`.
    """
    lines, ahead = numbered_lines(text, first_line), deque[tuple[int, str]]()
    is_lost = has_been_lost = False

    def take() -> tuple[int, str] | None:
        return ahead.popleft() if ahead else next(lines, None)

    while first := take():
        number, line = first
        if not line.strip(" \t\n\0\x1a" + ",]" * has_been_lost):
            continue
        if is_lost and not line.lstrip().startswith(("{", "[")):
            continue
        taken = [first]
        try:
            value, rest = _value(taken, take, name)
        except ParseError as error:
            if isinstance(error, LimitError) and len(taken) > 1:
                raise
            if not is_lost:
                yield number, error
            ahead.extendleft(reversed(taken[1:]))
            is_lost = is_lost or len(taken) > 1
            has_been_lost |= is_lost
        else:
            ahead.extendleft(reversed(rest))
            is_lost = is_lost and not is_wanted(value)
            yield from [] if is_lost else [(number, value)]


Line = tuple[int, str]


def _value(taken: list[Line], take: Callable[[], Line | None], name: str) -> tuple[Any, list[Line]]:
    """The value that starts in `taken`, and the lines left over. It takes more as it needs."""
    decoder, number = json.JSONDecoder(object_pairs_hook=_unique_keys), taken[0][0]
    size, is_all = len(taken[0][1]), False
    while size <= MAX_DOCUMENT:
        text = "".join(line for _, line in taken)
        try:
            value, end = decoder.raw_decode(text, len(text) - len(text.lstrip()))
        except json.JSONDecodeError as error:
            if is_all or _VALUE.search(text, error.pos):
                raise _not_json(error, text, name, number) from None
        except (RecursionError, ValueError) as error:
            why = "the JSON is nested too deeply" if isinstance(error, RecursionError) else error
            raise ParseError(f"{name}, line {number}", str(why).partition(";")[0]) from None
        else:
            last = text.count("\n", 0, end)
            return value, [(number + last, text[end:].partition("\n")[0]), *taken[last + 1 :]]
        enough = min(4 * size, MAX_DOCUMENT)  # so that all tries together cost little more than one
        while size <= enough and not (is_all := not (line := take())):
            assert line
            taken.append(line)
            size += len(line[1])
    raise LimitError(f"{name}, line {number}", TOO_BIG)


def _not_json(error: json.JSONDecodeError, text: str, name: str, first: int) -> ParseError:
    line = first + min(error.lineno - 1, text.rstrip().count("\n"))
    start = f", in the value that starts on line {first}" if line != first else ""
    place = f"{name}, line {line}, column {error.colno}"
    return ParseError(place, f"not JSON: {error.msg.removesuffix(' at')}{start}")
