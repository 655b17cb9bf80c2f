"""What every reader does first: check the size, and undo what editors do to typed text."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from dicechess.errors import LimitError, ParseError

MAX_BYTES = MAX_ITEMS = 4096
T = TypeVar("T")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"), "")
_QUOTES = dict.fromkeys(map(ord, "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"), " ")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_CONTROL = r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_PLAIN = _INVISIBLE | _QUOTES | _DASHES


def clean_text(text: object, field: str) -> str:
    """`text` with plain dashes, and without quotes or invisible marks."""
    if not isinstance(text, str):
        raise ParseError(field, f"expected text, not {type(text).__name__}")
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise LimitError(field, "longer than the limit of 4 KiB")
    return text.translate(_PLAIN).strip()


def bounded_list(items: Iterable[T], field: str) -> list[T]:
    """The items as a list. One that is too long, or endless, is refused before its end."""
    if len(taken := list(islice(items, MAX_ITEMS + 1))) > MAX_ITEMS:
        raise LimitError(field, f"more than the limit of {MAX_ITEMS:,} items")
    return taken


def words(text: object, field: str) -> list[str]:
    """The items of a list, whether spaces, commas or brackets set them apart."""
    return re.findall(r"[^\s,;\[\]()]+", clean_text(text, field))


def quoted(text: object, most: int = 40) -> str:
    """Someone's input, short and safe to show in a message."""
    shown = ascii(text)
    return shown if len(shown) <= most else shown[:most] + "..."


def join_with_or(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def with_count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def first_and_more(items: Sequence[object], most: int, gap: str = " ") -> str:
    shown = gap.join(map(str, items[:most]))
    return f"{shown} and {len(items) - most} more" if len(items) > most else shown


def printable(text: str) -> str:
    """`text` with all escaped that could drive a terminal, or that UTF-8 cannot hold."""
    return re.sub(_CONTROL, lambda found: ascii(found[0])[1:-1], text)


def escape(text: str) -> str:
    """`text` as it may stand in SVG or HTML, which refuse control characters."""
    import html  # slow to import

    return html.escape(printable(text))
