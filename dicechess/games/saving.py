"""Games on disk, in the play site's layout."""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import dicechess as dc
from dicechess.board import with_dice
from dicechess.disk.reading import integer
from dicechess.games.gamefiles import games_in
from dicechess.games.records import at, own_settings, read_record
from dicechess.games.replaying import EARLY_ENDINGS, SCORES, first_fault
from dicechess.games.state import Game, Played
from dicechess.piece import KINDS
from dicechess.text.notation import NAMES

VERSION = 1
TERMINATIONS = {"king-capture": "king_captured", "clock": "draw_clock"}
ANALYTICS_KEYS = ("initial_fen", "turn_number", "active_color", "fen_after")
Json = Mapping[str, Any]


def load(path: Path, fresh: Game, rules: dc.Rules | None) -> tuple[Game, Json]:
    """The unfinished game in a file, and its JSON. `fresh` gives the settings that it lacks."""
    games = list(islice(games_in(path), 2))
    if error := next((each for each in games if isinstance(each, dc.ParseError)), None):
        raise error
    with at(str(path)):
        if len(games) > 1:
            raise dc.ParseError("game", "the file holds more than one, and only one can be resumed")
        document: Any = games[0]
        record = read_record(document, rules)
        if fault := first_fault(record):
            raise dc.ParseError(f"turn {fault.turn}", f"{fault.rule}: {fault.sentence}")
        if record.result is not None or record.termination in EARLY_ENDINGS:
            raise dc.ParseError("game", f"it has ended ({record.termination or record.result})")
        game = _with_settings(replace(fresh, start=record.start), own_settings(document))
    for turn in record.turns:
        rolled = with_dice(game.settled, turn.dice)
        played = Played(rolled, turn.moves, dc.play(rolled, turn.moves))
        game = replace(game, played=(*game.played, played))
    return game, document


def _with_settings(game: Game, settings: Json) -> Game:
    if integer(settings.get("version", VERSION)) != VERSION:
        raise dc.ParseError(
            "dicechess", f"this release reads saved games of version {VERSION} only"
        )
    seed = integer(settings.get("seed", game.seed))
    computer = settings.get("computer", list(game.computer))
    is_colors = isinstance(computer, list) and all(each in list(dc.Color) for each in computer)
    if seed is None or not is_colors:
        raise dc.ParseError(
            "dicechess", "the seed must be a number, and computer a list of colours"
        )
    return replace(game, seed=seed, computer=frozenset(map(dc.Color, computer)))


def to_json(game: Game, original: Json) -> dict[str, Any]:
    """Whatever else the `original` said, of the game or of a turn that stands, is kept."""
    outcome = dc.outcome(game.settled)
    result = -SCORES[game.settled.side] if game.resigned else outcome and SCORES[outcome.winner]
    ending = (
        "resign" if game.resigned else outcome and TERMINATIONS.get(outcome.reason, outcome.reason)
    )
    settings = {
        "rules": NAMES[game.start.rules],
        "seed": game.seed,
        "computer": sorted(game.computer),
    }
    before = dict(enumerate(original.get("turns", ()), 1))
    return _kept(original) | {
        "initialDfen": dc.dfen(game.start),
        "result": result,
        "termination": ending,
        "dicechess": {"version": VERSION, **settings},
        "turns": [_turn_json(each, n, before.get(n, {})) for n, each in enumerate(game.played, 1)],
    }


def _turn_json(played: Played, number: int, original: Json) -> dict[str, Any]:
    moves = list(map(str, played.turn))
    return _kept(original if original.get("moves") == moves else {}) | {
        "turnNumber": number,
        "activeColor": played.rolled.side.title(),
        "dice": [KINDS.index(kind) + 1 for kind in played.rolled.dice],
        "moves": moves,
        "fenAfter": dc.dfen(played.after),
    }


def _kept(original: Json) -> dict[str, Any]:
    return {key: value for key, value in original.items() if key not in ANALYTICS_KEYS}


class SaveFile:
    """A file that is replaced in one step, and only while it holds what we last saw in it."""

    def __init__(self, path: Path, original: Json, *, may_exist: bool) -> None:
        self.path, self._original = path, original
        if path.exists() and not path.is_file():
            raise dc.DiceChessError(f"{path} is not an ordinary file")
        self._seen = self._content()
        if self._seen and not may_exist:
            raise dc.DiceChessError(f"{path} exists: --resume goes on with it, --force replaces it")

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def write(self, game: Game) -> None:
        """If something else has changed the file, this game moves to a new name beside it."""
        if self._content() != self._seen:
            names = (self.path.with_stem(f"{self.path.stem}-{n}") for n in count(2))
            self.path = next(name for name in names if not name.exists())
        content = (json.dumps(to_json(game, self._original), indent=1) + "\n").encode()
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            raise dc.DiceChessError(f"cannot save to {self.path}: {error.strerror}") from None
        finally:
            with suppress(OSError):
                draft.unlink()
        self._seen = content
