"""The lists of positions that `diff` reads. Every row is asked, or named in a note."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import dicechess as dc
from dicechess.notation.arguments import RulesLike, as_choice
from dicechess.notation.rule_choice import RuleChoice
from dicechess.oracle.cases.epd import Note, applied, from_row, read_epd
from dicechess.oracle.cases.plan import Given
from dicechess.oracle.cases.suites import given_request, report_requests, suite_entry
from dicechess.oracle.cases.tables import POSITION_COLUMNS, Table, has_a_position, header_in
from dicechess.oracle.report import FORMAT as REPORT
from dicechess.oracle.verbs import VERBS
from dicechess.support.text import quoted
from dicechess.system.json_values import values_from
from dicechess.system.reading import Lines, PathName, at, open_lines

MAX_LINE = 2**17
JSON = re.compile(r'\s*(\{\s*("|$)|\[\s*([{"\]]|$))')
COMMENT = re.compile(
    r'("[^"]*")|(?:^|\s)(?:#|//).*|^(?:[;%]|```|~~~).*'
)  # a # inside quotes starts none


def read_positions(path: PathName, rules: RulesLike | None, note: Note = str) -> Iterator[Given]:
    """The positions of a file, which must have one. `note` hears of all that is left out."""
    with open_lines(path) as lines:
        if lines.note:
            note(f"{lines.name}: {lines.note}")
        found = Reader(lines, as_choice(rules), note).positions()
        if not (first := next(found, None)):
            raise dc.ParseError(lines.name, "it holds no position")
        yield from chain([first], found)


class Reader:
    def __init__(self, lines: Lines, rules: RuleChoice, note: Note) -> None:
        self._lines = lines
        self._named = rules
        self._rules = rules.in_force()
        self._note = note
        self._table: Table | None = None
        self._block: list[Given] = []  # an `epd` line, to which the `perft` lines below belong
        self._titles: list[dc.ParseError] = []  # errors, unless a header follows

    def positions(self) -> Iterator[Given]:
        for number, line in self._lines:
            place = f"{self._lines.name}, line {number}"
            if JSON.match(line[:1000]):
                yield from chain(self._held_back(), self._in_json(line, number))
            elif table := header_in(text := _cleaned(line, place)):
                for title in self._titles:
                    self._note(f"{title.field}: skipped, as a title")
                self._table = table
                self._titles = []
            elif self._table:
                with at(place):
                    row = self._table.row(text, (line for _, line in self._lines))
                yield from chain(self._held_back(), self._in_a_row(row, place))
            else:
                yield from self._in_a_line(COMMENT.sub(r"\1", text).strip(" \n"), place)
        yield from self._held_back()

    def _held_back(self) -> Iterator[Given]:
        """What was waiting for the lines below it."""
        yield from self._block
        self._block = []
        if self._titles:
            raise self._titles[0]

    def _in_a_line(self, content: str, place: str) -> Iterator[Given]:
        word, _, rest = content.partition(" ")
        if word.lower() in VERBS and has_a_position(rest):
            yield from self._held_back()
            with at(place):
                yield given_request(content, place, self._rules)
            return
        if word.lower() == "perft" and self._block:
            with at(place):
                self._block = [applied(self._block[0], [content.split()], self._note)]
            return
        is_label = word.lower() == "id" and not has_a_position(rest)
        if is_label or word.startswith("sep=") or not content.strip(",;\t "):
            return
        if has_a_position(content):
            yield from self._held_back()
        is_block = word.lower() == "epd"
        try:
            with at(place):
                given = read_epd(rest if is_block else content, place, self._rules, self._note)
        except dc.ParseError as error:
            if has_a_position(content) or len(self._titles) > 20:
                raise next(iter(self._titles), error) from None
            self._titles.append(error)
        else:
            self._block += [given] if is_block else []
            yield from [] if is_block else [given]

    def _in_a_row(self, row: dict[str, object], place: str) -> Iterator[Given]:
        cells = [str(row.get(name, "")) for name in POSITION_COLUMNS]
        if any(re.match(r"(?!#|//).*(/|startpos)", cell, re.I) for cell in cells):
            with at(place):
                yield from_row(row, place, self._rules, self._note)
        elif row:
            self._note(f"{place}: skipped, since its column of positions holds none")

    def _in_json(self, line: str, number: int) -> Iterator[Given]:
        for start, value in values_from(number, line, self._lines):
            if isinstance(value, dc.ParseError):
                raise value
            with at(place := f"{self._lines.name}, line {start}"):
                if isinstance(value, dict) and value.get("format") == REPORT:
                    yield from report_requests(value, place, self._named)
                else:
                    yield from (self._entry(entry, place) for entry in self._entries(value))

    def _entries(self, value: Any) -> list[Any]:
        """A list, one entry, or lists of them under some keys."""
        if not isinstance(value, dict) or _is_entry(value):
            return value if isinstance(value, list) else [value]
        lists = {key: each for key, each in value.items() if isinstance(each, list)}
        wanted = {key: each for key, each in lists.items() if any(map(_is_entry, each))}
        for key in (key for key in value if wanted and key not in wanted):
            self._note(f"the key {quoted(key)} is not read")
        return list(chain(*wanted.values())) or [value]

    def _entry(self, entry: Any, place: str) -> Given:
        if isinstance(entry, str):
            return read_epd(entry, place, self._rules, self._note)
        if isinstance(entry, dict) and "format" not in entry and "checks" not in entry:
            return from_row(entry, place, self._rules, self._note)
        return suite_entry(entry, place, self._named)


def _is_entry(value: Any) -> bool:
    cells = value.items() if isinstance(value, dict) else [("fen", value)]
    return any(name.lower() in POSITION_COLUMNS and has_a_position(cell) for name, cell in cells)


def _cleaned(line: str, place: str) -> str:
    if len(line) > MAX_LINE:
        raise dc.LimitError(place, "longer than the limit of 128 KiB")
    return re.sub(r"[\0\x1a]", "", line).replace("\xa0", " ")
