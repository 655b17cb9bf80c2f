"""Which rule set holds, where both a user and a file may name one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicechess.errors import ParseError
from dicechess.model.amendment import Amendment
from dicechess.model.rule_set import DICE, Rules
from dicechess.notation.rule_sets import parse_rules, rules_text
from dicechess.support.text import clean_text

HOUSE_SWITCH = re.compile(r"(?i)(?<=,)\s*house\s*=[^,]*")


def names_its_house(text: object) -> bool:
    return bool(HOUSE_SWITCH.search(str(text)))


class RuleChoice(NamedTuple):
    """What a user has said about the rules, where a file may have its say too."""

    named: Rules | None = None  # it outranks the file's rule set
    house: Sequence[Amendment] = ()  # those that can be named
    house_file: str | None = None  # where they come from
    is_explicit: bool = False  # `named` has all its house rules, even if that is none

    def in_force(self, stored: object = None) -> Rules:
        """The rule set that holds.

        If neither the user nor the `stored` text names a house rule, all of them apply.
        """
        own = DICE if stored is None else parse_rules(clean_text(stored, "rules"), self.house)
        rules = self.named or own
        usual = own.house if names_its_house(stored) else self.house
        return replace(rules, house=rules.house or (() if self.is_explicit else usual))

    def outranking(self, stored: object) -> Rules:
        """The rule set that holds, where the user's outranks a file's.

        A rule set that is outranked need not be readable, but its house rules must be given.
        """
        if self.named and isinstance(stored, str):
            stored = ",".join(["dice", *HOUSE_SWITCH.findall(stored)])
        return self.in_force(stored)

    def agreeing(self, stored: object, file: str) -> Rules:
        """The file's rule set, which the user's must equal: its answers hold under no other."""
        own = parse_rules(clean_text(stored, "rules"), self.house)
        if self.in_force(stored) != own:
            why = f"the {file} is for {rules_text(own)}, so leave --rules out"
            raise ParseError("rules", why if self.named else why.replace("--rules", "--house"))
        return own
