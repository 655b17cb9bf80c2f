"""A game as JSON: in the play site's layout, or in that of the record which it came from."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Any

import dicechess as dc
from dicechess.disk.writing import write_whole
from dicechess.games import records
from dicechess.games.game import SCORES, Game, Played, as_game
from dicechess.games.records import Json, key_in
from dicechess.piece import KINDS
from dicechess.text.rulesets import rules_text

VERSION = 1
TERMINATIONS = {"king-capture": "king_captured", "clock": "draw_clock"}


def write(game: Game, path: str | PathLike[str]) -> None:
    """Replace the file in one step, or leave it as it was."""
    write_whole(Path(path), encoded(to_json(as_game(game))))


def encoded(document: Any) -> bytes:
    """Bytes that were no UTF-8 when they were read go back as they came."""
    text = json.dumps(document, indent=1, ensure_ascii=False) + "\n"
    text = re.sub("[\ud800-\udc7f\udd00-\udfff]", lambda lone: ascii(lone[0])[1:-1], text)
    return text.encode(errors="surrogateescape")


def to_json(
    game: Game, settings: Json | None = None, original: Json | None = None, kept: int = 0
) -> dict[str, Any]:
    """All that the `original` says is kept, and so are its first `kept` turns."""
    outcome, before = game.outcome, original or {"initialDfen": dc.dfen(game.start)}
    reason = outcome.reason if outcome and game.result is None else None
    own = {"version": VERSION, "rules": rules_text(game.start.rules), **(settings or {})}
    turns = before.get("turns") or []
    last = records.read_record(before, game.start.rules).turns[kept - 1].number if kept else 0
    added = (
        _turn_json(each, last + number, turns[0] if turns else _usual_turn(before))
        for number, each in enumerate(game.history[kept:], 1)
    )
    has_start = kept or any(before.get(key) for key in records.START) or len(game) > 0
    return {
        **before,
        **({} if has_start else {"initialDfen": dc.dfen(game.start)}),
        "result": SCORES[outcome.winner] if outcome else None,
        "termination": TERMINATIONS.get(reason, reason) if reason else game.termination,
        "dicechess": {**records.own_settings(before), **own},
        "turns": [*turns[:kept], *added],
    }


def _usual_turn(record: Json) -> Json:
    """An example of how a turn is spelled, for a record that has none yet."""
    is_analytics = "initial_fen" in record
    return {"turn_number": 1, "active_color": "w", "fen_after": ""} if is_analytics else {}


def _turn_json(played: Played, number: int, like: Json) -> dict[str, Any]:
    def key(spellings: tuple[str, ...]) -> str:
        return key_in(like, spellings) or spellings[0]

    side, dice = played.rolled.side, played.rolled.dice
    faces = [KINDS.index(kind) + 1 for kind in dice]
    is_text = isinstance(like.get(key(records.DICE)), str)
    is_short = len(str(like.get(key(records.COLOR), "White"))) == 1
    start = {key(records.BEFORE): dc.dfen(dc.board.with_dice(played.rolled, dc.Roll()))}
    return {
        key(records.NUMBER): number,
        key(records.COLOR): side[0] if is_short else side.title(),
        key(records.DICE): "".join(map(str, faces)) if is_text else faces,
        key(records.MOVES): list(map(str, played.turn)),
        **(start if key_in(like, records.BEFORE) else {}),
        key(records.AFTER): dc.dfen(played.after),
    }
