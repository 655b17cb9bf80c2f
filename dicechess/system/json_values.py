"""The JSON values of a text, one after another. A damaged line does not hide the lines below it."""

import json
import re
from collections.abc import Iterator
from itertools import chain, dropwhile
from typing import Any

from dicechess import LimitError, ParseError
from dicechess.support.text import quoted
from dicechess.system.reading import MAX_DOCUMENT, Lines, integer

TOO_BIG = "larger than the limit of 64 MiB; with one value on each line, only a line is limited"
VERSION = 1  # of every format that has one
OBJECT = re.compile(r"\{.*\},?\s*")
GAP = re.compile(r"(?m)(?:[\s,\0\x1a\ufeff]+|^(?:```|~~~)[`~]* ?\w*)*")  # with Markdown's fences


class RunsOn(ParseError):
    """More text might complete the value."""


def check_header(document: object, format_name: str, what: str) -> None:
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise ParseError("format", f"this is not {what}")
    check_version(document.get("version"))


def check_version(version: object) -> None:
    if integer(version) != VERSION:
        given = quoted(version) if isinstance(version, int | float | str | None) else "that"
        raise ParseError("version", f"this release reads version {VERSION} only, not {given}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    for key, value in pairs if len(merged) < len(pairs) else ():
        if merged[key] != value:
            raise ValueError(f"the key {key[:40]!a} has two values")
    return merged


def _values(text: str, name: str, line: int) -> Iterator[tuple[int, Any]]:
    """Each value in `text`, after its first line. A ParseError, if there is one, is the last."""
    if len(text) > MAX_DOCUMENT:
        yield line, LimitError(f"{name}, line {line}", TOO_BIG)
        return
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    start = 0
    end = 0
    try:
        while (gap := GAP.match(text, end)) and gap.end() < len(text):
            line = line + text.count("\n", start, gap.end())
            start = gap.end()
            value, end = decoder.raw_decode(text, start)
            yield line, value
    except json.JSONDecodeError as error:
        below = text.count("\n", start, min(error.pos, len(text) - 1))
        where = f", in the value that starts on line {line}" if below else ""
        why = f"not JSON: {error.msg.removesuffix(' at')}{where}"
        kind = RunsOn if error.pos == len(text) else ParseError
        yield line, kind(f"{name}, line {line + below}, column {error.colno}", why)
    except (RecursionError, ValueError) as error:
        why = "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)
        yield line, ParseError(f"{name}, line {line}", why.partition(";")[0])


def values_from(number: int, line: str, lines: Lines) -> Iterator[tuple[int, Any]]:
    """The values of one line; or, if one runs on past it, those of all the rest.

    Below a damaged value, each line is read by itself, from the first that holds a whole object.
    """
    found = list(_values(line, lines.name, number))
    if not (found and isinstance(found[-1][1], RunsOn)):
        yield from found
        return
    for start, value in _values(rest := line + lines.rest(), lines.name, number):
        if isinstance(value, LimitError) and number == 1:  # else it may be one damaged line
            raise value
        yield start, value
    if isinstance(value, ParseError):
        again = chain(enumerate((each[0] for each in re.finditer(".*\n?", rest)), number), lines)
        below = dropwhile(lambda each: each[0] <= start or not OBJECT.fullmatch(each[1]), again)
        for at, text in below:
            yield from () if text.strip() == "]" else _values(text, lines.name, at)


def documents(lines: Lines) -> Iterator[tuple[int, Any]]:
    """Each value, or in its place a ParseError, after its first line."""
    return chain.from_iterable(values_from(number, line, lines) for number, line in lines)
