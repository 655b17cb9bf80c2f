"""A recorded game, read from either JSON layout. Nothing here judges it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import dicechess as dc
from dicechess.disk.reading import integer
from dicechess.facade.arguments import as_dice, as_rules, moves_in
from dicechess.text.dfen import given_fields
from dicechess.text.notation import parse_color, parse_move_of
from dicechess.text.tidy import quoted, tidy


@dataclass(frozen=True)
class RecordedTurn:
    number: int
    side: dc.Color
    dice: dc.Roll
    moves: dc.Turn
    stored: dc.Board | None
    stored_fields: int  # a stored position may leave its last fields out


@dataclass(frozen=True)
class Record:
    start: dc.Board
    turns: tuple[RecordedTurn, ...]
    result: int | None
    termination: str | None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where, in any error that comes from the block."""
    try:
        yield
    except dc.ParseError as error:
        raise dc.ParseError(place, str(error)) from None


def read_record(game: object, rules: dc.Rules | None) -> Record:
    """Without `rules`, the game is of the rule set that it names, or else of Dice Chess."""
    if not isinstance(game, Mapping):
        raise dc.ParseError("game", f"expected a JSON object, not {_kind(game)}")
    rule_set = rules or as_rules(own_settings(game).get("rules", dc.DICE))
    key, dfen = _needed(game, "initialDfen", "initial_fen")
    with at(key):
        start = dc.parse(dfen, rules=rule_set)
    _, turns = _needed(game, "turns")
    if not isinstance(turns, list):
        raise dc.ParseError("turns", f"expected a list, not {_kind(turns)}")
    result, termination = game.get("result"), game.get("termination")
    if result is not None and integer(result) not in (1, 0, -1):
        raise dc.ParseError("result", f"expected 1, 0 or -1, not {_kind(result)}")
    return Record(
        start,
        tuple(_turn(turn, index, start) for index, turn in enumerate(turns, 1)),
        integer(result),
        None if termination is None else tidy(termination, "termination").lower(),
    )


def own_settings(game: Mapping[str, Any]) -> Mapping[str, Any]:
    """What `dicechess play` adds to the games that it saves."""
    settings = game.get("dicechess")
    return settings if isinstance(settings, Mapping) else {}


def _turn(turn: object, index: int, start: dc.Board) -> RecordedTurn:
    if not isinstance(turn, Mapping):
        raise dc.ParseError(f"turn {index}", f"expected a JSON object, not {_kind(turn)}")
    number = integer(turn.get("turnNumber", turn.get("turn_number")))
    number = index if number is None else number
    with at(f"turn {number}"):
        key, color = _needed(turn, "activeColor", "active_color")
        side, rules = parse_color(color, key), start.rules
        dice = as_dice(rules, _flat(turn, "dice")) if rules.dice or turn.get("dice") else dc.Roll()
        if len(dice) != rules.dice and not (index == 1 and dice == start.dice):
            raise dc.ParseError("dice", f"expected {rules.dice} of them, not {len(dice)}")
        moves = dc.Turn(parse_move_of(side, str(move)) for move in moves_in(_flat(turn, "moves")))
        key = "fenAfter" if "fenAfter" in turn else "fen_after"
        if turn.get(key) in (None, ""):
            return RecordedTurn(number, side, dice, moves, None, 0)
        with at(key):
            stored = dc.parse(turn[key], rules=rules)
        return RecordedTurn(number, side, dice, moves, stored, given_fields(turn[key]))


def _needed(record: Mapping[str, Any], *keys: str) -> tuple[str, Any]:
    for key in keys:
        if record.get(key) is not None:
            return key, record[key]
    raise dc.ParseError(" or ".join(keys), "it is missing")


def _flat(turn: Mapping[str, Any], key: str) -> list[str] | str:
    _, value = _needed(turn, key)
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return [str(integer(each) or each) for each in value]
    if isinstance(value, str):
        return value
    raise dc.ParseError(key, f"expected a flat list, not {_kind(value)}")


def _kind(value: object) -> str:
    """Never the repr of a container, which may be nested deeper than the stack."""
    if isinstance(value, list | dict):
        return "this list" if isinstance(value, list) else "an object"
    return quoted(value)
