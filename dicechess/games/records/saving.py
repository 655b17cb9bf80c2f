"""The file of a game that is being played."""

import json
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import dicechess as dc
from dicechess.games.game import Game
from dicechess.games.history import Tags, as_tags
from dicechess.games.records.files import StoredGame, games_in
from dicechess.games.records.json_games import Json, own_settings
from dicechess.games.records.replaying import Fault, game_of
from dicechess.games.records.tokens import Part
from dicechess.games.records.writing import encoded, sheet, to_json
from dicechess.games.session import PlaySession
from dicechess.notation.rule_choice import RuleChoice
from dicechess.system.json_values import VERSION, check_version
from dicechess.system.reading import at, integer
from dicechess.system.writing import check_free, free_name, write_whole


def load(
    path: Path, fresh: PlaySession, rules: RuleChoice
) -> tuple[PlaySession, StoredGame, str | None]:
    """The unfinished game in a file, and any note. `fresh` has the settings that it lacks."""
    found, *others = islice(games_in(path), 2)
    if error := next((each for each in (found, *others) if isinstance(each, dc.ParseError)), None):
        raise error
    assert isinstance(found, StoredGame)
    with at(str(path)):
        if others:
            raise dc.ParseError("game", "the file holds more than one, and only one can be resumed")
        game = game_of(record := found.record(rules))
        if isinstance(game, Fault):
            raise dc.ParseError(f"turn {game.turn}", f"{game.rule}: {game.sentence}")
        if record.result is not None or game.termination:
            raise dc.ParseError("game", f"it has ended ({record.termination or record.result})")
        settings = own_settings(record.source) if record.source else _in_tags(game.tags)
        return _with_settings(replace(fresh, game=game), settings), found, record.note


def _in_tags(tags: Tags) -> Json:
    seed = {"seed": tags["Seed"]} if "Seed" in tags else {}
    computer = {"computer": tags["Computer"].lower().split()} if "Computer" in tags else {}
    return {**seed, **computer, "dice": tags.get("Dice", "").lower()}


def _with_settings(session: PlaySession, settings: Json) -> PlaySession:
    check_version(settings.get("version", VERSION))
    seed = integer(settings.get("seed", session.seed))
    computer = settings.get("computer", list(session.computer))
    is_colors = isinstance(computer, list) and all(each in list(dc.Color) for each in computer)
    if seed is None or not is_colors:
        why = "the seed must be a number, and computer a list of colours"
        raise dc.ParseError("dicechess", why)
    sides = frozenset(map(dc.Color, computer))
    is_real = settings.get("dice") == "real"
    return replace(session, seed=seed, computer=sides, asks_dice=is_real)


def _content(session: PlaySession, found: StoredGame | None, layout: str) -> bytes:
    game = session.game
    computer = sorted(session.computer)
    dice = "real" if session.asks_dice else "seeded"
    if layout == "sheet":
        settings = {"Seed": session.seed, "Computer": " ".join(computer), "Dice": dice}
        above, below = _skipped_lines(found)
        return above + sheet(replace(game, tags=as_tags({**game.tags, **settings}))) + below
    written = to_json(game, {"seed": session.seed, "computer": computer, "dice": dice})
    if found and found.document:
        written = _swapped(found.document, found.game, written)
    return encoded(written)


def _saved_as(found: StoredGame | None, content: bytes) -> bytes:
    """UTF-8 in the encoding of the resumed file. What that lacks came from an escape of JSON."""
    encoding = found.encoding if found else "utf-8"
    lacking = {each for each in set(content.decode()) if not each.encode(encoding, "ignore")}
    escapes = {ord(each): json.dumps(each)[1:-1] for each in lacking}
    return content.decode().translate(escapes).encode(encoding)


def _skipped_lines(found: StoredGame | None) -> tuple[bytes, bytes]:
    """The skipped lines above a sheet that was resumed, and the others."""
    tokens = found.game if found and found.document is None else []
    skipped = (each.text for each in tokens if each.part is Part.SKIPPED)
    lines = [f"{text}\n".encode() for text in skipped]
    above = len(list(takewhile(lambda each: each.part is Part.SKIPPED, tokens)))
    return b"".join(lines[:above]), b"".join(lines[above:])


def _swapped(document: Any, old: Any, new: Any) -> Any:
    """`document` with the new game in place of the old.

    `document` is the game, a list of it, or an object with such a list.
    """
    if document is old:
        return new
    if isinstance(document, list):
        return [new] if document and document[0] is old else document
    lists = {key: each for key, each in document.items() if isinstance(each, list)}
    return document | {key: _swapped(each, old, new) for key, each in lists.items()}


class SaveFile:
    """A file that is replaced in one step, and only while it holds what we put or saw there."""

    def __init__(
        self, path: Path, layout: str, found: StoredGame | None, *, saved: Game | None, force: bool
    ) -> None:
        """`saved` is the game in the file, if that is being resumed."""
        self.path = path
        self.saved = saved
        self._layout = layout
        self._found = found
        if path.exists() and not path.is_file():
            raise dc.DiceChessError(f"cannot save to {path}: it is not an ordinary file")
        if saved is not None and layout != "sheet" and any(_skipped_lines(found)):
            raise dc.DiceChessError(f"{path} has % lines, which JSON cannot hold: --save elsewhere")
        check_free(path, force=force or saved is not None)
        self._ours = [self._on_disk()]

    def _on_disk(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def write(self, session: PlaySession) -> None:
        """Save the game.

        If something else has changed the file, this game moves to a new name beside it.
        """
        if (seen := self._on_disk()) not in self._ours:
            self.path = free_name(self.path)
            seen = b""
            self._ours = [seen]
            self.saved = None
        if session.game != self.saved or len(self._ours) > 1:
            content = _saved_as(self._found, _content(session, self._found, self._layout))
            self._ours = [seen, content]  # Ctrl-C may come on either side of the replacing
            write_whole(self.path, [content])
            self._ours = [content]
            self.saved = session.game
