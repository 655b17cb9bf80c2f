"""Find the games in a file: score sheets; or in JSON one, a list, or several after each other."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.disk.documents import documents
from dicechess.disk.reading import Lines, PathName, at, name_of, open_lines
from dicechess.games.records import Record, read_record
from dicechess.games.sheets import OPENING, read_sheet, sheets_in
from dicechess.text.rulesets import RuleChoice

WRAPPERS = ("games", "items", "data")  # under which a service may give a list of games


class Found(NamedTuple):
    game: Any  # its JSON, or the tokens of its sheet
    document: Any  # the JSON value that is the game or holds it; None for a sheet

    def record(self, rules: RuleChoice) -> Record:
        return (read_sheet if self.document is None else read_record)(self.game, rules)


def games_in(path: PathName) -> Iterator[Found | dc.ParseError]:
    """Each game, or in its place the reason why it cannot be read."""
    try:
        with open_lines(path) as lines:
            if not (first := lines.first()).strip("\0\x1a"):
                raise dc.ParseError(name_of(path), "it is empty")
            if OPENING.match(first):
                with at(lines.name):
                    yield from (Found(sheet, None) for sheet in sheets_in(lines))
            else:
                yield from _in_json(lines)
    except dc.ParseError as error:
        yield error


def _in_json(lines: Lines) -> Iterator[Found | dc.ParseError]:
    line = 0
    for line, document in documents(lines, _is_game):
        if isinstance(document, dc.ParseError):
            yield document
        elif games := _games(document):
            yield from (Found(game, document or {}) for game in games)
        else:
            yield dc.ParseError(f"{lines.name}, line {line}", "the list holds no game")
    if not line:
        raise dc.ParseError(lines.name, "it is empty")


def _is_game(document: Any) -> bool:
    return any(isinstance(game, dict) and "turns" in game for game in _games(document)[:1])


def _games(document: Any) -> list[Any]:
    if isinstance(document, dict) and "turns" not in document:
        lists = (document.get(key) for key in WRAPPERS)
        document = next((each for each in lists if isinstance(each, list)), document)
    return document if isinstance(document, list) else [document]


def check_holds_games(path: Path) -> None:
    """Before it is replaced by other games."""
    if path.is_file() and path.stat().st_size:
        first = next(games_in(path))
        if isinstance(first, dc.ParseError) or not (first.document is None or _is_game(first.game)):
            raise dc.DiceChessError(
                f"{path} holds something other than games, so it is not replaced"
            )
