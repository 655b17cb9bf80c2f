"""The rule sets that a board can carry, and their text: a name, and then any changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property, wraps
from typing import Annotated, Any, TypeVar, cast

from dicechess.errors import DiceChessError, ParseError
from dicechess.support.tidy import limited, quoted, tidy
from dicechess.support.values import among, remembered, value
from dicechess.terms.amendment import Amendment
from dicechess.terms.betza import parse_piece
from dicechess.terms.names import TAKEN_NAMES
from dicechess.terms.piece import LETTERS, Kind

F = TypeVar("F", bound=Callable[..., Any])
CASTLING_DICE = ("both", "king", "either")
CastlingDice = Annotated[str, among(CASTLING_DICE, "castling", "is not both, king or either")]
Betza = Annotated[str, parse_piece]
FAIR_FACES = "".join(LETTERS.values())


def parse_faces(text: str) -> str:
    faces = "".join(tidy(text, "faces").upper().split())
    if not (1 <= len(faces) <= 20 and set(faces) <= set(FAIR_FACES)):
        raise ParseError("faces", f"{quoted(text)} is not 1 to 20 of the letters {FAIR_FACES}")
    return "".join(sorted(faces, key=FAIR_FACES.index))


def as_house(given: object) -> tuple[Amendment, ...]:
    each = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    by_name: dict[str, Amendment] = {}
    for rule in limited(each, "house"):
        if not isinstance(rule, Amendment):
            raise ParseError("house", f"{quoted(rule)} has no mark from dicechess.house")
        if rule.name in by_name:
            raise ParseError("house", f"two rules are named {rule.name}")
        if rule.name in TAKEN_NAMES:
            raise ParseError("house", f"the name {rule.name} is taken by a built-in rule")
        by_name[rule.name] = rule
    return tuple(by_name.values())


@value
@dataclass(frozen=True, repr=False)
class Rules:
    """A rule set. With no dice, a turn is one move of any piece.

    >>> Rules(dice=0, king_capture_wins=False, self_check=True)
    dc.CHESS
    """

    dice: Annotated[int, among(range(4), "dice", "is not 0 to 3 dice")] = 3
    king_capture_wins: bool = True
    late_en_passant: bool = False
    self_check: bool = False
    _: KW_ONLY
    max_dice: bool = True
    castling: CastlingDice = "both"
    one_move: bool = False
    wild_doubles: bool = False
    chess960: bool = False
    faces: Annotated[str, parse_faces] = FAIR_FACES
    redraw: bool = False
    opening_pawn: bool = False
    die_promotes: bool = False
    knight: Betza = "N"
    bishop: Betza = "B"
    rook: Betza = "R"
    queen: Betza = "Q"
    house: Annotated[Sequence[Amendment], as_house] = ()

    def _check(self) -> None:
        if self.self_check and self.dice > 1 and not self.one_move:
            raise DiceChessError("self_check goes only where a turn is one move: add one_move")
        if self.castling == "either" and not self.one_move:
            raise DiceChessError("castling with either die goes only with one_move")
        if self.wild_doubles and not (self.one_move and self.dice == 2):
            raise DiceChessError("wild_doubles goes only with one_move and two dice")
        if not self.dice and (self.faces != FAIR_FACES or self.redraw or self.opening_pawn):
            raise DiceChessError("faces, redraw and opening_pawn go only with dice")
        for rule in self.house:
            rule.check(self.dice)
        if self.die_promotes and self.dice != 1:
            raise DiceChessError("die_promotes goes only with one die")

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in NAMED_SWITCHES}

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, each.name) for each in fields(self)))

    @cached_property
    def _usual(self) -> Callable[[], "Rules"]:
        return _handle(replace(self, house=()))

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        """Its name; or the call that makes it, without the keywords that have their usual value."""
        if self in NAMES:
            return f"dc.{NAMES[self].upper().replace('-', '_')}"
        usual = {each.name: each.default for each in fields(self) if each.kw_only}
        settings = self.__getstate__().items()
        given = (f"{name}={each!r}" for name, each in settings if each != usual.get(name))
        return f"dc.Rules({', '.join(given)})"

    @staticmethod
    def _read(text: str) -> "Rules":
        return parse_rules(text)


DICE = Rules()
DICE_LATE_EP = Rules(late_en_passant=True)
NO_KING_CAPTURE = Rules(king_capture_wins=False)
CHESS = Rules(dice=0, king_capture_wins=False, self_check=True)
DICE960 = replace(DICE, chess960=True)
CHESS960 = replace(CHESS, chess960=True)
EITHER_DIE = Rules(dice=2, self_check=True, castling="either", one_move=True, wild_doubles=True)
ONE_DIE = Rules(dice=1, castling="king", redraw=True, die_promotes=True)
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


def is_one_move(rules: Rules) -> bool:
    return rules.one_move or not rules.dice


def moves_a_turn(rules: Rules) -> int:
    return 1 if is_one_move(rules) else rules.dice


@remembered
def _handle(rules: Rules) -> Callable[[], Rules]:
    """One object for all equal rule sets, which is quick to hash."""
    return lambda: rules


def without_house(rules: Rules) -> Rules:
    return rules._usual()


def remembered_by_rules(function: F) -> F:
    """Like `remembered`, where the rule set comes first. It keeps no house rule alive."""
    recall = remembered(lambda handle, *given: function(handle(), *given))
    return cast(F, wraps(function)(lambda rules, *given: recall(rules._usual, *given)))


def other_pieces(rules: Rules) -> dict[Kind, str]:
    """The kinds that do not move as in chess, and how they do."""
    given = {kind: getattr(rules, kind, LETTERS[kind]) for kind in LETTERS}
    return {kind: piece for kind, piece in given.items() if piece != LETTERS[kind]}


def parse_rules(text: str, house: Sequence[Amendment] = ()) -> Rules:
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
