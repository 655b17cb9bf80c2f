"""Games as score sheets, or as JSON: in the play site's layout, or in that of their own record."""

import io
import json
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import dicechess as dc
from dicechess.evaluation import SIGNS
from dicechess.games.game import Game, as_game, marker_of, sheet_of
from dicechess.games.history import Played
from dicechess.games.records import json_games
from dicechess.games.records.json_games import Json, key_in
from dicechess.games.records.sheets import read_sheet, result_marker
from dicechess.games.records.splitting import sheets_in
from dicechess.games.records.tokens import Part, Token, tag_of
from dicechess.model.board import is_begun, with_dice
from dicechess.model.piece import KINDS
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.rule_sets import rules_text
from dicechess.support.text import quoted
from dicechess.system.json_values import VERSION
from dicechess.system.reading import Lines, at, integer
from dicechess.system.writing import write_whole

LAYOUTS = ("json", "sheet")
TERMINATIONS = {"king-capture": "king_captured", "clock": "draw_clock"}


def write(game: Game | Iterable[Game], path: str | PathLike[str], *, layout: str = "json") -> None:
    """Write one game, or any number. The file is replaced in one step, or left as it was."""
    if layout not in LAYOUTS:
        raise dc.ParseError("layout", f"{quoted(layout)} is neither 'json' nor 'sheet'")
    is_one = isinstance(game, Game) or not isinstance(game, Iterable)
    games = map(as_game, [game] if is_one else game)
    if layout == "sheet":
        parts = (b"\n" + sheet(each) if done else sheet(each) for done, each in enumerate(games))
    else:
        parts = (encoded(to_json(each), indent=1 if is_one else None) for each in games)
    write_whole(Path(path), parts)


def _from_a_whole_turn(game: Game) -> Game:
    """The part of a game that a file can hold.

    No file holds a begun turn, so a game that starts in one is written from its end.
    """
    return game[1:] if is_begun(game.start) else game


def sheet(game: Game) -> bytes:
    """The score sheet of a game, as bytes.

    It always has a result, so that another can follow it. It reads back, or is refused.
    """
    game = _from_a_whole_turn(game)
    lines = [sheet_of(game), "" if game.outcome or game.termination else "*"]
    content = _as_bytes("".join(f"{line}\n" for line in lines if line))
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8")
    with at("this game cannot be written as a score sheet"):
        if lost := _lost(game, list(sheets_in(Lines("", text)))):
            why = "it would read back as something else, so use the layout json"
            raise dc.ParseError(lost, why)
    return content


def _lost(game: Game, sheets: list[list[Token]]) -> str | None:
    tags = dict(tag_of(each) for each in sheets[0] if each.part is Part.TAG)
    for name, text in game.tags.items():
        is_taken = name.lower() in ("rules", "fen")
        is_contrary = name == "Result" and result_marker(text) not in (None, marker_of(game))
        if is_taken or is_contrary or tags.get(name) != text:
            return f"the tag {name}"
    record = read_sheet(sheets[0], RuleChoice(house=game.start.rules.house))
    said, read = (sorted(each.text.split() for each in some.comments) for some in (game, record))
    checks = {
        "the tag Variant": record.start == game.start,
        "a comment": said == read,
        "a turn": len(record.turns) == len(game),
    }
    return next((what for what, holds in checks.items() if not holds), None)


def encoded(document: Any, indent: int | None = 1) -> bytes:
    return _as_bytes(json.dumps(document, indent=indent, ensure_ascii=False) + "\n")


def _as_bytes(text: str) -> bytes:
    """What UTF-8 cannot hold is escaped, and so is the mark that a reader would drop."""
    return text.replace("\ufeff", r"\ufeff").encode(errors="backslashreplace")


def to_json(game: Game, settings: Json | None = None) -> dict[str, Any]:
    """A game as JSON.

    All that the game's own record said is kept, for the turns that it still has.
    """
    game = _from_a_whole_turn(game)
    before = game._source or {"initialDfen": dc.dfen(game.start), "turns": []}
    turns = before["turns"] or []
    like = turns[0] if turns else _usual_turn(before)
    last = integer(turns[-1].get(key_in(turns[-1], json_games.NUMBER))) if turns else None
    numbered = enumerate(game.history[len(turns) :], (len(turns) if last is None else last) + 1)
    added = [_turn_json(played, number, like) for number, played in numbered]
    said = {key: each for key, each in before.items() if key != "turns"}
    ending = {key: each for key, each in _ending(game) if added or said.get(key) is None}
    own = {"dicechess": _own(game, before) | dict(settings or {})}
    return said | _start(game, before) | ending | own | {"turns": [*turns, *added]}


def _start(game: Game, before: Json) -> dict[str, str]:
    """Nothing, if the record still gives the right one."""
    with suppress(dc.ParseError):
        if json_games.start_of(before, game.start.rules).board == game.start:
            return {}
    return {key_in(before, json_games.START) or json_games.START[0]: dc.dfen(game.start)}


def _ending(game: Game) -> Iterable[tuple[str, object]]:
    outcome = game.outcome
    reason = outcome.reason if outcome and game.result is None else None
    yield "result", SIGNS[outcome.winner] if outcome else None
    yield "termination", TERMINATIONS.get(reason, reason) if reason else game.termination


def _own(game: Game, before: Json) -> dict[str, Any]:
    players = json_games.player_tags(before)
    tags = {name: text for name, text in game.tags.items() if players.get(name) != text}
    notes = {"tags": tags, "comments": [comment._asdict() for comment in game.comments]}
    ours = {"version": VERSION, "rules": rules_text(game.start.rules), **notes}
    own = {**json_games.own_settings(before), **ours}
    return {key: each for key, each in own.items() if each or key not in notes}


def _usual_turn(record: Json) -> Json:
    """An example of how a turn is spelled, for a record that has none yet."""
    is_analytics = "initial_fen" in record
    return {"turn_number": 1, "active_color": "w", "fen_after": ""} if is_analytics else {}


def _turn_json(played: Played, number: int, like: Json) -> dict[str, Any]:
    def key(spellings: tuple[str, ...]) -> str:
        return key_in(like, spellings) or spellings[0]

    side = played.rolled.side
    dice = played.rolled.dice
    faces = [KINDS.index(kind) + 1 for kind in dice]
    is_text = isinstance(like.get(key(json_games.DICE)), str)
    is_short = len(str(like.get(key(json_games.COLOR), "White"))) == 1
    start = {key(json_games.BEFORE): dc.dfen(with_dice(played.rolled, dc.Roll()))}
    return {
        key(json_games.NUMBER): number,
        key(json_games.COLOR): side[0] if is_short else side.title(),
        key(json_games.DICE): "".join(map(str, faces)) if is_text else faces,
        key(json_games.MOVES): list(map(str, played.turn)),
        **(start if key_in(like, json_games.BEFORE) else {}),
        key(json_games.AFTER): dc.dfen(played.after),
    }
