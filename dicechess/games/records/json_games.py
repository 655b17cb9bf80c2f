"""A recorded game, read from any of the JSON layouts. Nothing here judges it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import filterfalse
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.boards import position_of
from dicechess.games.history import Comment, Tags, as_tags
from dicechess.notation.arguments import as_dice, moves_in
from dicechess.notation.dfen import given_fields
from dicechess.notation.pieces import parse_color
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.rule_sets import rules_text
from dicechess.notation.turns import CASTLING
from dicechess.support.text import clean_text, quoted
from dicechess.system.reading import at, integer

Json = Mapping[str, Any]
# How the services spell each key. The first is the play site's, and ours.
START = ("initialDfen", "initial_fen", "initial_dfen", "initialFen")
NUMBER = ("turnNumber", "turn_number")
COLOR = ("activeColor", "active_color")
DICE = ("dice", "dice_sorted")
MOVES = ("moves", "played_moves")
BEFORE = ("position_fen", "fenBefore", "fen_before")
AFTER = ("fenAfter", "fen_after", "position_after_fen")
PLAYERS = {"White": ("whitePlayer", "white_player"), "Black": ("blackPlayer", "black_player")}
USUAL_VARIANTS = ("", "standard", "classic", "classical", "normal", "dicechess", "fromposition")


class Stored(NamedTuple):
    board: dc.Board
    fields: int  # a stored position may leave its last fields out


@dataclass(frozen=True)
class RecordedTurn:
    number: int
    side: dc.Color | None  # a sheet does not say
    dice: dc.Roll
    moves: tuple[str, ...]
    before: Stored | None = None
    after: Stored | None = None


@dataclass(frozen=True)
class Record:
    start: dc.Board
    knows_clock: bool
    turns: tuple[RecordedTurn, ...]
    result: int | None
    termination: str | None
    tags: Tags
    comments: tuple[Comment, ...]
    note: str | None
    source: Json | None = None


def key_in(record: Json, spellings: tuple[str, ...]) -> str | None:
    """The spelling that has a value, or else one that is there as null."""
    present = [key for key in spellings if key in record]
    return min(present, key=lambda key: record[key] is None, default=None)


def read_record(game: object, rules: RuleChoice) -> Record:
    """The game is of the rule set that `rules` names, or else that it names itself."""
    if not isinstance(game, Mapping):
        raise dc.ParseError("game", f"expected a JSON object, not {_kind(game)}")
    rule_set = rules.outranking(own_settings(game).get("rules"))
    start = start_of(game, rule_set)
    turns = game[_needed(game, ("turns",))]
    if not isinstance(turns, list | None):
        raise dc.ParseError("turns", f"expected a list, not {_kind(turns)}")
    result = game.get("result")
    termination = game.get("termination")
    if result is not None and integer(result) not in (1, 0, -1):
        raise dc.ParseError("result", f"expected 1, 0 or -1, not {_kind(result)}")
    return Record(
        start.board,
        start.fields > 4 or dc.pieces(start.board) == dc.pieces(dc.START),
        tuple(_turn(turn, index, start.board) for index, turn in enumerate(turns or (), 1)),
        integer(result),
        None if termination is None else clean_text(termination, "termination").lower(),
        as_tags(tags := player_tags(game) | _own(game, "tags", dict)),
        tuple(map(_comment, _own(game, "comments", list))),
        variant_note(game.get("variant") or tags.get("Variant"), rule_set),
        game,
    )


def player_tags(game: Json) -> dict[str, Any]:
    named = {tag: game.get(key_in(game, keys) or "") for tag, keys in PLAYERS.items()}
    return {tag: name for tag, name in named.items() if isinstance(name, str)}


def _own(game: Json, key: str, kind: type) -> Any:
    if not isinstance(found := own_settings(game).get(key) or kind(), kind):
        raise dc.ParseError(key, f"expected a {'list' if kind is list else 'JSON object'}")
    return found


def _comment(stored: Any) -> Comment:
    turn, move, text = map((stored if isinstance(stored, Mapping) else {}).get, Comment._fields)
    turn = integer(turn)
    move = integer(move)
    if turn is None or move is None or min(turn, move) < 0 or not isinstance(text, str):
        raise dc.ParseError("comments", "each needs a turn and a move from 0 up, and a text")
    return Comment(turn, move, text)


def _variant_name(variant: object) -> str:
    if isinstance(variant, Mapping):
        variant = variant.get("id") or variant.get("key") or variant.get("name") or "unnamed"
    return variant if isinstance(variant, str) else _kind(variant) if variant else ""


def _simplified(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def is_chess960(variant: object) -> bool:
    return bool(re.search("960|fischer", _simplified(_variant_name(variant))))


def variant_note(variant: object, rules: dc.Rules) -> str | None:
    name = _variant_name(variant)
    judged = rules_text(rules)
    is_usual = _simplified(name) in (*USUAL_VARIANTS, _simplified(judged))
    if is_usual or (rules.chess960 and is_chess960(name)):
        return None
    return f"it names the variant {quoted(name)}, but is judged by the rules {judged}"


def own_settings(game: Json) -> Json:
    """What `dicechess play` adds to the games that it saves."""
    settings = game.get("dicechess")
    return settings if isinstance(settings, Mapping) else {}


def start_of(game: Json, rules: dc.Rules) -> Stored:
    """The position at which a game starts.

    A download names no start: its first turn does, or else it is the usual one.
    """
    turns = game.get("turns")
    first = turns[0] if isinstance(turns, list) and turns and isinstance(turns[0], Mapping) else {}
    if stored := _stored(game, START, rules) or _stored(first, BEFORE, rules):
        return stored
    if key_in(first, BEFORE) or "dice_sorted" in first:
        return Stored(position_of("startpos", rules=rules), 6)
    raise dc.ParseError(" or ".join(START[:2]), "it is missing")


def _stored(record: Json, spellings: tuple[str, ...], rules: dc.Rules) -> Stored | None:
    if not (key := key_in(record, spellings)) or record[key] in (None, ""):
        return None
    with at(key):
        return Stored(position_of(record[key], rules=rules), given_fields(record[key]))


def _turn(turn: object, index: int, start: dc.Board) -> RecordedTurn:
    if not isinstance(turn, Mapping):
        raise dc.ParseError(f"turn {index}", f"expected a JSON object, not {_kind(turn)}")
    number = integer(turn.get(key_in(turn, NUMBER)))
    number = index if number is None else number
    rules = start.rules
    with at(f"turn {number}"):
        side = parse_color(turn[key := _needed(turn, COLOR)], key)
        has_dice = rules.dice or turn.get(key_in(turn, DICE))
        dice = as_dice(rules, _flat(turn, DICE)) if has_dice else dc.Roll()
        moves = tuple(map(str, moves_in(_flat(turn, MOVES) or [])))
        for move in filterfalse(CASTLING.fullmatch, moves):
            dc.parse_move(move)
        before = _stored(turn, BEFORE, rules)
        after = _stored(turn, AFTER, rules)
        return RecordedTurn(number, side, dice, moves, before, after)


def _needed(record: Json, spellings: tuple[str, ...]) -> str:
    if key := key_in(record, spellings):
        return key
    raise dc.ParseError(" or ".join(spellings), "it is missing")


def _flat(turn: Json, spellings: tuple[str, ...]) -> list[str] | str:
    """A turn's dice or moves, as text or a list of texts. Go writes null for an empty list."""
    value = turn[key := _needed(turn, spellings)]
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return [str(integer(each) or each) for each in value]
    if isinstance(value, str | None) or integer(value):
        return [] if value is None else value if isinstance(value, str) else str(integer(value))
    raise dc.ParseError(key, f"expected a flat list, not {_kind(value)}")


def _kind(value: object) -> str:
    """Never the repr of a container, which may be nested deeper than the stack."""
    if isinstance(value, list | dict):
        return "this list" if isinstance(value, list) else "an object"
    return quoted(value)
