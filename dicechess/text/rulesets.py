"""A rule set as text: a name, and then any changes."""

from dataclasses import asdict, fields, replace
from typing import Any

import dicechess.rules as named
from dicechess.errors import ParseError
from dicechess.plumbing.tidy import quoted, tidy
from dicechess.rules import CASTLING_DICE, Rules

NAMES = {
    named.DICE: "dice",
    named.DICE_LATE_EP: "dice-late-ep",
    named.NO_KING_CAPTURE: "no-king-capture",
    named.CHESS: "chess",
    named.DICE960: "dice960",
    named.CHESS960: "chess960",
    named.EITHER_DIE: "either-die",
    named.ONE_DIE: "one-die",
}
NAMED_SWITCHES = [each.name for each in fields(Rules)]
# For a switch of few values, the one that each word stands for. The others take their own text.
SWITCHES: dict[str, dict[str, Any]] = {
    each.name: {"yes": True, "no": False} for each in fields(Rules) if each.type is bool
} | {
    "dice": {str(count): count for count in range(4)},
    "castling": {word: word for word in CASTLING_DICE},
}


def parse_rules(text: str) -> Rules:
    """
    >>> parse_rules("dice,dice=2,max-dice=no") == Rules(dice=2, max_dice=False)
    True
    """
    name, *changes = (part.strip() for part in tidy(text, "rules").split(","))
    name = name.lower()
    base = next((rules for rules in NAMES if NAMES[rules] == name.replace("_", "-")), None)
    if not base:
        hint = ". Changes follow a name, as in dice,max-dice=no" * ("=" in name)
        raise ParseError("rules", f"{quoted(name)} is not one of {', '.join(NAMES.values())}{hint}")
    settings = set(map(_setting, changes))
    if len(dict(settings)) < len(settings):
        raise ParseError("rules", f"{quoted(text)} sets one switch in two ways")
    try:
        return replace(base, **dict(settings))
    except ValueError as error:
        raise ParseError("rules", _spelled(str(error))) from None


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
            f"{_spelled(switch)}={('no', 'yes')[setting] if isinstance(setting, bool) else setting}"
            for switch in NAMED_SWITCHES
            if (setting := getattr(rules, switch)) != getattr(base, switch)
        ]

    nearest = min(NAMES, key=lambda base: len(changes(base)))
    return ",".join([NAMES[nearest], *changes(nearest)])


def rules_repr(rules: Rules) -> str:
    """Its name; or the call that makes it, without the keywords that have their usual value."""
    if rules in NAMES:
        return f"dc.{NAMES[rules].upper().replace('-', '_')}"
    usual = {each.name: each.default for each in fields(Rules) if each.kw_only}
    given = (f"{name}={each!r}" for name, each in asdict(rules).items() if each != usual.get(name))
    return f"dc.Rules({', '.join(given)})"
