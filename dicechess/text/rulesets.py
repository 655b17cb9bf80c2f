"""A rule set as text: a name, and then any changes."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import dicechess.rules as named
from dicechess.errors import ParseError
from dicechess.house_rule import HouseRule
from dicechess.plumbing.tidy import quoted, tidy
from dicechess.rules import CASTLING_DICE, DICE, Rules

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


def parse_rules(text: str, house: Sequence[HouseRule] = ()) -> Rules:
    """The text can name any of the rules in `house`. It never holds code.

    >>> parse_rules("dice,dice=2,max-dice=no") == Rules(dice=2, max_dice=False)
    True
    """
    name, *changes = (part.strip() for part in tidy(text, "rules").split(","))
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


def _house_named(text: str, house: Sequence[HouseRule]) -> list[HouseRule]:
    known = {rule.name: rule for rule in house}
    names = [_spelled(name.strip()) for name in text.split("+")]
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


def rules_repr(rules: Rules) -> str:
    """Its name; or the call that makes it, without the keywords that have their usual value."""
    if rules in NAMES:
        return f"dc.{NAMES[rules].upper().replace('-', '_')}"
    usual = {each.name: each.default for each in fields(Rules) if each.kw_only}
    settings = ((name, getattr(rules, name)) for name in NAMED_SWITCHES)
    given = (f"{name}={each!r}" for name, each in settings if each != usual.get(name))
    return f"dc.Rules({', '.join(given)})"


class RuleChoice(NamedTuple):
    """What a user has said about the rules, where a file may have its say too."""

    named: Rules | None = None  # it outranks the file's rule set
    house: Sequence[HouseRule] = ()  # those that can be named
    house_file: str | None = None  # where they come from

    def in_force(self, stored: object = None) -> Rules:
        """If neither the user nor the `stored` text names a house rule, all of them apply."""
        own = DICE if stored is None else parse_rules(tidy(stored, "rules"), self.house)
        rules = self.named or own
        return replace(rules, house=rules.house or own.house or self.house)

    def outranking(self, stored: object) -> Rules:
        """A rule set that is outranked need not be readable, but its house rules must be given."""
        if self.named and isinstance(stored, str):
            stored = ",".join(["dice", *re.findall(r"(?i)(?<=,)\s*house\s*=[^,]*", stored)])
        return self.in_force(stored)

    def agreeing(self, stored: object, file: str) -> Rules:
        """For a file whose answers hold only under its own rule set."""
        own = parse_rules(tidy(stored, "rules"), self.house)
        if self.in_force(stored) != own:
            why = f"the {file} is for {rules_text(own)}, so leave --rules out"
            raise ParseError("rules", why if self.named else why.replace("--rules", "--house"))
        return own
