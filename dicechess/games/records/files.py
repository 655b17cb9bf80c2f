"""Find the games in a file: score sheets; or in JSON one, a list, or several after each other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.games.records.json_games import Record, read_record
from dicechess.games.records.sheets import read_sheet
from dicechess.games.records.splitting import sheets_in
from dicechess.games.records.tokens import ASIDES, Part, Token
from dicechess.games.sheet_text import JSON_START
from dicechess.notation.rule_choice import RuleChoice
from dicechess.support.text import quoted
from dicechess.system.json_values import documents
from dicechess.system.reading import Lines, PathName, at, open_lines

WRAPPERS = ("games", "items", "data")  # under which a service may give a list of games
MOVE = re.compile(r"(?i)\S{0,6}[a-h][1-8]\S{0,3}|[O0]-[O0]\S{0,3}|pass|0000|--|Z0")
SHEET_START = re.compile(r'\[\s*\w+\s*["“]|\d+\s*[.)(]|[(;%]|\{\s*\S')
LOOKED_AT = 100  # lines or sheets, to see what a file is


class StoredGame(NamedTuple):
    game: Any  # its JSON, or the tokens of its sheet
    document: Any  # the JSON value that is the game or holds it; None for a sheet
    encoding: str = "utf-8"
    note: str | None = None  # about its file

    def record(self, rules: RuleChoice) -> Record:
        record = (read_sheet if self.document is None else read_record)(self.game, rules)
        return replace(record, note="; ".join(filter(None, [self.note, record.note])) or None)


def games_in(path: PathName) -> Iterator[StoredGame | dc.ParseError]:
    """Each game, or in its place the reason why it cannot be read."""
    try:
        with open_lines(path) as lines:
            notes = iter([lines.note])
            for each in _in_json(lines) if _is_json(lines) else _as_sheets(lines):
                if isinstance(each, StoredGame):
                    each = each._replace(encoding=lines.encoding, note=next(notes, None))
                yield each
    except dc.ParseError as error:
        yield error


def _as_sheets(lines: Lines) -> Iterator[StoredGame]:
    with at(lines.name):
        yield from (StoredGame(sheet, None) for sheet in _in_sheets(lines))


def _is_json(lines: Lines) -> bool:
    """The first line that begins as JSON or as a sheet decides. With none, it is read as sheets."""
    starts = (line.strip()[:200] for line in lines.ahead() if not line.isspace())
    above = ""
    for start in islice(starts, LOOKED_AT):
        if JSON_START.match(start) or JSON_START.match(above + start):
            return True
        if SHEET_START.match(start):
            break
        above = start
    return False


def _in_sheets(lines: Lines) -> Iterator[list[Token]]:
    """The tokens of each score sheet.

    Other text gets one message, and not one for each piece that looks like a game's end.
    """
    sheets = sheets_in(lines)
    first = list[list[Token]]()
    for sheet in islice(sheets, LOOKED_AT):
        first.append(sheet)
        read = (token for token in sheet if token.part not in ASIDES)
        if any(token.part is Part.TAG or MOVE.fullmatch(token.text) for token in read):
            return chain(first, sheets)
    found = [token for sheet in first for token in sheet]
    if not found:
        raise dc.ParseError("games", "it is empty")
    parts = {token.part for token in found}
    if parts.difference(ASIDES, [Part.ROLL, Part.NUMBER]) != {Part.RESULT}:
        why = f"it begins with {quoted(found[0].text)}, and has no tag and no move"
        raise dc.ParseError("neither JSON nor a score sheet", why)
    return chain(first, sheets)


def _in_json(lines: Lines) -> Iterator[StoredGame | dc.ParseError]:
    for line, document in documents(lines):
        if isinstance(document, dc.ParseError):
            yield document
        elif games := _games(document):
            yield from (StoredGame(game, document or {}) for game in games)
        else:
            yield dc.ParseError(f"{lines.name}, line {line}", "the list holds no game")


def _games(document: Any) -> list[Any]:
    if isinstance(document, dict) and "turns" not in document:
        lists = (document.get(key) for key in WRAPPERS)
        document = next((each for each in lists if isinstance(each, list)), document)
    return document if isinstance(document, list) else [document]
