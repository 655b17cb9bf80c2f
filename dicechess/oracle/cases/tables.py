"""A table with a header: from a spreadsheet, from pandas, or in Markdown."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

import dicechess as dc
from dicechess.support.text import quoted

POSITION_COLUMNS = ("position", "fen", "dfen", "epd")
RULED_LINE = re.compile(r"[-|:+=\s]*")


def has_a_position(text: object) -> bool:
    return isinstance(text, str) and (text.count("/") >= 7 or "startpos" in text.lower())


def _cells(lines: Iterator[str], delimiter: str) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise dc.ParseError("row", str(error)) from None


class Table(NamedTuple):
    names: list[str]
    delimiter: str

    def row(self, line: str, below: Iterator[str]) -> dict[str, object]:
        """A row's cells by name, without the empty ones. One in quotes may go on `below`."""
        cells = [] if RULED_LINE.fullmatch(line) else _cells(chain([line], below), self.delimiter)
        if any(has_a_position(cell.partition("\n")[2]) for cell in cells):
            raise dc.ParseError("row", "a quote is not closed, and takes in the rows below it")
        if any(map(str.strip, cells[len(self.names) :])) and any(map(has_a_position, cells)):
            why = f"it has {len(cells)} cells, and the header has {len(self.names)}"
            raise dc.ParseError("row", why)
        row: dict[str, object] = {}
        for name, cell in zip_longest(self.names, map(str.strip, cells), fillvalue=""):
            if cell and row.setdefault(name, cell) != cell and name:
                raise dc.ParseError("row", f"two columns are named {quoted(name)}")
        return row


def header_in(line: str) -> Table | None:
    """The table that a line heads, if any.

    A header names a column of positions, and is neither one itself nor a comment in words.
    """
    if has_a_position(line) or re.match(r"\s*(#|//)\s*\w+\s+\w", line):
        return None
    splits = (Table(_cells(iter([line]), each), each) for each in ",;\t|")
    tables = (one._replace(names=[n.strip(" \t*`").lower() for n in one.names]) for one in splits)
    headers = (each for each in tables if set(each.names) & set(POSITION_COLUMNS))
    return max(headers, key=lambda each: len(each.names), default=None)
