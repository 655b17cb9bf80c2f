"""The text of a rule set: a name, and then any changes. A mix with no meaning is refused."""

import copyreg
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from dicechess.errors import DiceChessError, ParseError
from dicechess.model.amendment import Amendment
from dicechess.model.move import PROMOTIONS
from dicechess.model.piece import LETTERS, Kind
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.model.rule_set import (
    CHESS,
    CHESS960,
    DICE,
    DICE960,
    DICE_LATE_EP,
    EITHER_DIE,
    NO_KING_CAPTURE,
    ONE_DIE,
    Rules,
)
from dicechess.notation.betza import parse_piece, reaches_of
from dicechess.notation.pieces import FAIR_FACES, parse_faces
from dicechess.support.caches import cached_by_rules
from dicechess.support.text import bounded_list, clean_text, quoted
from dicechess.support.values import among, check, converted, reads, reads_fields, show_repr
from dicechess.vectors import USUAL_MOVEMENTS, Movements

ENDINGS = ("checkmate", "stalemate", "clock", "resign", "timeout", "forfeit")
TOPICS = ("side-to-move", "move-number", "attacks", "perft", "protocol", "result", "parse", "limit")
TAKEN_NAMES = {*Rule, HOUSE_RULE, *ENDINGS, *TOPICS}
CASTLING_DICE = ("both", "king", "either")
NAMES = {
    DICE: "dice",
    DICE_LATE_EP: "dice-late-ep",
    NO_KING_CAPTURE: "no-king-capture",
    CHESS: "chess",
    DICE960: "dice960",
    CHESS960: "chess960",
    EITHER_DIE: "either-die",
    ONE_DIE: "one-die",
}
NAMED_SWITCHES = [each.name for each in fields(Rules)]
# For a switch of few values, the one that each word stands for. The others take their own text.
SWITCHES: dict[str, dict[str, Any]] = {
    each.name: {"yes": True, "no": False} for each in fields(Rules) if each.type is bool
} | {
    "dice": {str(count): count for count in range(4)},
    "castling": {word: word for word in CASTLING_DICE},
}


def as_house(given: object) -> tuple[Amendment, ...]:
    each = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    by_name: dict[str, Amendment] = {}
    for rule in bounded_list(each, "house"):
        if not isinstance(rule, Amendment):
            raise ParseError("house", f"{quoted(rule)} has no mark from dicechess.house")
        if rule.name in by_name:
            raise ParseError("house", f"two rules are named {rule.name}")
        if rule.name in TAKEN_NAMES:
            raise ParseError("house", f"the name {rule.name} is taken by a built-in rule")
        by_name[rule.name] = rule
    return tuple(by_name.values())


reads_fields(
    Rules,
    dice=among(range(4), "dice", "is not 0 to 3 dice"),
    castling=among(CASTLING_DICE, "castling", "is not both, king or either"),
    faces=parse_faces,
    house=as_house,
    **dict.fromkeys(PROMOTIONS, parse_piece),
)


@check.register
def _check_the_mix(rules: Rules) -> None:
    if rules.self_check and rules.dice > 1 and not rules.one_move:
        raise DiceChessError("self_check goes only where a turn is one move: add one_move")
    if rules.castling == "either" and not rules.one_move:
        raise DiceChessError("castling with either die goes only with one_move")
    if rules.wild_doubles and not (rules.one_move and rules.dice == 2):
        raise DiceChessError("wild_doubles goes only with one_move and two dice")
    if not rules.dice and (rules.faces != FAIR_FACES or rules.redraw or rules.opening_pawn):
        raise DiceChessError("faces, redraw and opening_pawn go only with dice")
    for rule in rules.house:
        rule.check(rules.dice)
    if rules.die_promotes and rules.dice != 1:
        raise DiceChessError("die_promotes goes only with one die")


def _switches(rules: Rules) -> dict[str, object]:
    return {name: getattr(rules, name) for name in NAMED_SWITCHES}


copyreg.pickle(Rules, lambda rules: (object.__new__, (Rules,), _switches(rules)))


@show_repr.register
def _as_python(rules: Rules) -> str:
    """Its name; or the call that makes it, without the keywords that have their usual value."""
    if rules in NAMES:
        return f"dc.{NAMES[rules].upper().replace('-', '_')}"
    usual = {each.name: each.default for each in fields(rules) if each.kw_only}
    settings = _switches(rules).items()
    given = (f"{name}={each!r}" for name, each in settings if each != usual.get(name))
    return f"dc.Rules({', '.join(given)})"


def other_pieces(rules: Rules) -> dict[Kind, str]:
    """The kinds that do not move as in chess, and how they do."""
    given = {kind: getattr(rules, kind, LETTERS[kind]) for kind in LETTERS}
    return {kind: piece for kind, piece in given.items() if piece != LETTERS[kind]}


@reads(Rules)
def parse_rules(text: str, house: Sequence[Amendment] = ()) -> Rules:
    """The text can name any of the rules in `house`. It never holds code.

    >>> parse_rules("dice,dice=2,max-dice=no") == Rules(dice=2, max_dice=False)
    True
    """
    name, *changes = (part.strip() for part in clean_text(text, "rules").split(","))
    name = name.lower()
    base = next((rules for rules in NAMES if NAMES[rules] == name.replace("_", "-")), None)
    if not base:
        hint = ". Changes follow a name, as in dice,max-dice=no" if "=" in name else ""
        raise ParseError("rules", f"{quoted(name)} is not one of {', '.join(NAMES.values())}{hint}")
    settings = set(map(_setting, changes))
    if len(dict(settings)) < len(settings):
        raise ParseError("rules", f"{quoted(text)} sets one switch in two ways")
    switches = dict(settings)
    switches["house"] = _house_named(switches["house"], house) if "house" in switches else ()
    try:
        return replace(base, **switches)
    except ValueError as error:
        raise ParseError("rules", _spelled(str(error))) from None


def _house_named(text: str, house: Sequence[Amendment]) -> list[Amendment]:
    known = {rule.name: rule for rule in house}
    names = [_spelled(name.strip()) for name in text.split("+")]
    if text.lower() == "none" and text not in known:
        return []
    if unknown := [name for name in names if name not in known]:
        how = "pass rules=dc.Rules(house=[...]) with it, or --house with the file that defines it"
        raise ParseError("rules", f"the house rule {quoted(unknown[0], 80)} was not given: {how}")
    return [known[name] for name in names]


def _setting(change: str) -> tuple[str, Any]:
    name, _, word = (part.strip() for part in change.partition("="))
    if (switch := name.lower().replace("-", "_")) not in NAMED_SWITCHES:
        known = _spelled(", ".join(NAMED_SWITCHES))
        raise ParseError("rules", f"{quoted(name)} is not one of the switches {known}")
    if switch not in SWITCHES:
        return switch, word
    if word.lower() not in SWITCHES[switch]:
        words = " or ".join(SWITCHES[switch])
        raise ParseError("rules", f"{_spelled(switch)}= takes {words}, not {quoted(word)}")
    return switch, SWITCHES[switch][word.lower()]


def _spelled(text: str) -> str:
    return text.replace("_", "-")


def rules_text(rules: Rules) -> str:
    """The name that needs the fewest changes, and those changes.

    >>> rules_text(Rules(dice=2, max_dice=False))
    'dice,dice=2,max-dice=no'
    """

    def changes(base: Rules) -> list[str]:
        return [
            f"{_spelled(switch)}={_word(setting)}"
            for switch in NAMED_SWITCHES
            if (setting := getattr(rules, switch)) != getattr(base, switch)
        ]

    nearest = min(NAMES, key=lambda base: len(changes(base)))
    return ",".join([NAMES[nearest], *changes(nearest)])


def _word(setting: object) -> str:
    if isinstance(setting, tuple):
        return "+".join(rule.name for rule in setting)
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    return str(setting)


@cached_by_rules
def _movements(rules: Rules) -> Movements:
    invented = {kind: reaches_of(piece) for kind, piece in other_pieces(rules).items()}
    return Movements(USUAL_MOVEMENTS | invented)


reads(Movements)(lambda rules: _movements(converted(Rules, rules)))
