"""Find the games in a file: one, a list of them, or several after each other."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from dicechess import ParseError
from dicechess.disk.documents import documents
from dicechess.disk.reading import Path, name_of, open_text

WRAPPERS = ("games", "items", "data")  # under which a service may give a list of games


class Found(NamedTuple):
    game: Any
    document: Any  # the JSON value that is the game, or holds it


def games_in(path: Path) -> Iterator[Found | ParseError]:
    """The JSON of each game, or in its place the reason why it cannot be read."""
    name, is_empty = name_of(path), True
    try:
        with open_text(path) as text:
            for line, document in documents(text, name, lambda each: _is_game(_games(each)[:1])):
                is_empty = False
                if isinstance(document, ParseError):
                    yield document
                elif games := _games(document):
                    yield from (Found(game, document) for game in games)
                else:
                    yield ParseError(f"{name}, line {line}", "the list holds no game")
        if is_empty:
            raise ParseError(name, "it is empty")
    except ParseError as error:
        yield error


def _is_game(games: list[Any]) -> bool:
    return any(isinstance(game, dict) and "turns" in game for game in games)


def _games(document: Any) -> list[Any]:
    if isinstance(document, dict) and "turns" not in document:
        lists = (document.get(key) for key in WRAPPERS)
        document = next((each for each in lists if isinstance(each, list)), document)
    return document if isinstance(document, list) else [document]
