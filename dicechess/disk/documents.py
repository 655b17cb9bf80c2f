"""The JSON values of a text, one after another. A damaged line does not hide the lines below it."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from dicechess import LimitError, ParseError
from dicechess.disk.reading import MAX_DOCUMENT, Lines, integer
from dicechess.plumbing.tidy import quoted

TOO_BIG = "larger than the limit of 64 MiB; with one value on each line, only a line is limited"
VERSION = 1  # of every format that has one
GAP = re.compile(r"[\s,\0\x1a\ufeff]*")


class Damaged(ParseError):
    """`start` is the first line of the value. If it `runs_on`, more text might complete it."""

    start, runs_on = 0, False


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


def json_values(text: str, name: str, line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each value in `text`, after its first line. The first error ends them."""
    if len(text) > MAX_DOCUMENT:
        raise LimitError(f"{name}, line {line}", TOO_BIG)
    decoder, start, end = json.JSONDecoder(object_pairs_hook=_unique_keys), 0, 0
    while (gap := GAP.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (RecursionError, ValueError) as error:
            raise _damaged(error, name, line, start) from None
        yield line, value


def _damaged(error: Exception, name: str, line: int, start: int) -> Damaged:
    if isinstance(error, json.JSONDecodeError):
        below = error.doc.count("\n", start, min(error.pos, len(error.doc) - 1))
        where = f", in the value that starts on line {line}" if below else ""
        why = error.msg.removesuffix(" at") + where
        damaged = Damaged(f"{name}, line {line + below}, column {error.colno}", f"not JSON: {why}")
        damaged.runs_on = error.pos == len(error.doc)
    else:
        why = "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)
        damaged = Damaged(f"{name}, line {line}", why.partition(";")[0])
    damaged.start = line
    return damaged


def documents(lines: Lines, is_wanted: Callable[[Any], bool] = bool) -> Iterator[tuple[int, Any]]:
    """Each value, or in its place a ParseError, after its first line.

    Lines are streamed until a value runs on past its line. Then the rest is read whole.
    """
    has_streamed = False
    for number, line in lines:
        found = list(_with_the_error(line, lines.name, number))
        if not (found and getattr(found[-1][1], "runs_on", False)):
            yield from found
            has_streamed = has_streamed or bool(found)
            continue
        rest, last = line + lines.rest(), (number, None)
        for last in _with_the_error(rest, lines.name, number):
            yield last
        if isinstance(last[1], Damaged) or (isinstance(last[1], LimitError) and has_streamed):
            again = enumerate((each[0] for each in re.finditer(".*\n?", rest)), number)
            yield from _salvaged(chain(again, lines), lines.name, last[0], is_wanted)
        return


def _with_the_error(text: str, name: str, line: int) -> Iterator[tuple[int, Any]]:
    try:
        yield from json_values(text, name, line)
    except ParseError as error:
        yield getattr(error, "start", line), error


def _salvaged(
    lines: Iterator[tuple[int, str]], name: str, damaged: int, is_wanted: Callable[[Any], bool]
) -> Iterator[tuple[int, Any]]:
    """Below a damaged value, its wreckage is passed over until a line holds what `is_wanted`."""
    is_found = False
    for number, line in lines:
        if number > damaged and (is_found or line.startswith("{")) and line.strip() != "]":
            found = list(_with_the_error(line, name, number))
            is_found = is_found or any(is_wanted(value) for _, value in found)
            yield from found if is_found else ()
