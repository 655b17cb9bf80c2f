"""The file of a game that is being played."""

from dataclasses import dataclass, replace
from itertools import count, islice, takewhile
from pathlib import Path
from typing import Any

import dicechess as dc
from dicechess.disk.reading import integer
from dicechess.disk.writing import check_writable, write_whole
from dicechess.games.files import Found, games_in
from dicechess.games.game import Game
from dicechess.games.progress import Progress
from dicechess.games.records import Json, at, own_settings, read_record
from dicechess.games.replaying import Fault, game_of
from dicechess.games.writing import VERSION, encoded, to_json


@dataclass(frozen=True)
class Original:
    """What a resumed file held."""

    found: Found
    game: Game


def load(path: Path, fresh: Progress, rules: dc.Rules | None) -> tuple[Progress, Original]:
    """The unfinished game in a file. `fresh` gives the settings that it lacks."""
    found, *others = islice(games_in(path), 2)
    if error := next((each for each in (found, *others) if isinstance(each, dc.ParseError)), None):
        raise error
    assert isinstance(found, Found)
    with at(str(path)):
        if others:
            raise dc.ParseError("game", "the file holds more than one, and only one can be resumed")
        game = game_of(record := read_record(found.game, rules))
        if isinstance(game, Fault):
            raise dc.ParseError(f"turn {game.turn}", f"{game.rule}: {game.sentence}")
        if record.result is not None or game.termination:
            raise dc.ParseError("game", f"it has ended ({record.termination or record.result})")
        progress = _with_settings(replace(fresh, game=game), own_settings(found.game))
    return progress, Original(found, game)


def _with_settings(progress: Progress, settings: Json) -> Progress:
    if integer(settings.get("version", VERSION)) != VERSION:
        why = f"this release reads saved games of version {VERSION} only"
        raise dc.ParseError("dicechess", why)
    seed = integer(settings.get("seed", progress.seed))
    computer = settings.get("computer", list(progress.computer))
    is_colors = isinstance(computer, list) and all(each in list(dc.Color) for each in computer)
    if seed is None or not is_colors:
        why = "the seed must be a number, and computer a list of colours"
        raise dc.ParseError("dicechess", why)
    return replace(progress, seed=seed, computer=frozenset(map(dc.Color, computer)))


def _document(progress: Progress, original: Original | None) -> Any:
    settings = {"seed": progress.seed, "computer": sorted(progress.computer)}
    if not original:
        return to_json(progress.game, settings)
    pairs = zip(progress.game.history, original.game.history, strict=False)
    kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    game, document = original.found
    return _swapped(document, game, to_json(progress.game, settings, game, kept))


def _swapped(document: Any, old: Any, new: Any) -> Any:
    """`document` is the game, a list of it, or an object with such a list."""
    if document is old:
        return new
    if isinstance(document, list):
        return [new] if document and document[0] is old else document
    return {
        key: _swapped(each, old, new) if isinstance(each, list) else each
        for key, each in document.items()
    }


class SaveFile:
    """A file that is replaced in one step, and only while it holds what we last saw in it."""

    def __init__(
        self, path: Path, original: Original | None, *, is_resumed: bool, force: bool
    ) -> None:
        self.path, self._original = path, original
        if path.exists() and not path.is_file():
            raise dc.DiceChessError(f"{path} is not an ordinary file")
        self._seen = self._content()
        if self._seen and not (force or is_resumed):
            raise dc.DiceChessError(f"{path} exists: --resume goes on with it, --force replaces it")
        check_writable(path)
        self.saved = original.game if original and is_resumed else None  # the game in the file

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def write(self, progress: Progress) -> None:
        """If something else has changed the file, this game moves to a new name beside it."""
        if self._content() != self._seen:
            names = (self.path.with_stem(f"{self.path.stem}-{n}") for n in count(2))
            self.path = next(name for name in names if not name.exists())
            self._seen, self.saved = b"", None
        if progress.game != self.saved:
            content = encoded(_document(progress, self._original))
            write_whole(self.path, content)
            self._seen, self.saved = content, progress.game
