"""The names of the rules, and the rule sets that a board can carry."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Annotated

from dicechess.betza import parse_piece
from dicechess.errors import DiceChessError, ParseError
from dicechess.house_rule import HouseRule
from dicechess.piece import LETTERS, Kind
from dicechess.plumbing.tidy import limited, quoted, tidy
from dicechess.plumbing.values import among, value


class Rule(StrEnum):
    """The stable name of each rule. A move that breaks several is refused by the first."""

    GAME_OVER = "game-over"
    NOT_ROLLED = "not-rolled"
    NO_SUCH_ROLL = "no-such-roll"
    EMPTY_ORIGIN = "empty-origin"
    NOT_YOUR_PIECE = "not-your-piece"
    NO_DIE = "no-die"
    NO_SUCH_MOVE = "no-such-move"
    BLOCKED = "blocked"
    OWN_CAPTURE = "own-capture"
    PAWN_DIAGONAL = "pawn-diagonal"
    KING_CAPTURE = "king-capture"
    PROMOTION = "promotion"
    CASTLING = "castling"
    EN_PASSANT = "en-passant"
    MAX_DICE = "max-dice"
    SELF_CHECK = "self-check"

    def __repr__(self) -> str:
        return repr(self.value)


HOUSE_RULE = "house-rule"  # refuses a move that an edited generator leaves out, and no rule above
ENDINGS = ("checkmate", "stalemate", "clock", "resign", "timeout", "forfeit")
TOPICS = ("side-to-move", "move-number", "attacks", "perft", "protocol", "result", "parse", "limit")
TAKEN_NAMES = {*Rule, HOUSE_RULE, *ENDINGS, *TOPICS}
CASTLING_DICE = ("both", "king", "either")
CastlingDice = Annotated[str, among(CASTLING_DICE, "castling", "is not both, king or either")]
Betza = Annotated[str, parse_piece]
FAIR_FACES = "".join(LETTERS.values())


def parse_faces(text: str) -> str:
    faces = "".join(tidy(text, "faces").upper().split())
    if not (1 <= len(faces) <= 20 and set(faces) <= set(FAIR_FACES)):
        raise ParseError("faces", f"{quoted(text)} is not 1 to 20 of the letters {FAIR_FACES}")
    return "".join(sorted(faces, key=FAIR_FACES.index))


def as_house(given: object) -> tuple[HouseRule, ...]:
    each = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    by_name: dict[str, HouseRule] = {}
    for rule in limited(each, "house"):
        if not isinstance(rule, HouseRule):
            raise ParseError("house", f"{quoted(rule)} is not made by house.keeps, allows or wins")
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
    house: Annotated[Sequence[HouseRule], as_house] = ()

    def _check(self) -> None:
        if self.self_check and self.dice > 1 and not self.one_move:
            raise DiceChessError("self_check goes only where a turn is one move: add one_move")
        if self.castling == "either" and not self.one_move:
            raise DiceChessError("castling with either die goes only with one_move")
        if self.wild_doubles and not (self.one_move and self.dice == 2):
            raise DiceChessError("wild_doubles goes only with one_move and two dice")
        if not self.dice and (self.faces != FAIR_FACES or self.redraw or self.opening_pawn):
            raise DiceChessError("faces, redraw and opening_pawn go only with dice")
        if self.die_promotes and self.dice != 1:
            raise DiceChessError("die_promotes goes only with one die")

    def __repr__(self) -> str:
        from dicechess.text.rulesets import rules_repr

        return rules_repr(self)

    @staticmethod
    def _read(text: str) -> "Rules":
        from dicechess.text.rulesets import parse_rules

        return parse_rules(text)


DICE = Rules()
DICE_LATE_EP = Rules(late_en_passant=True)
NO_KING_CAPTURE = Rules(king_capture_wins=False)
CHESS = Rules(dice=0, king_capture_wins=False, self_check=True)
DICE960, CHESS960 = replace(DICE, chess960=True), replace(CHESS, chess960=True)
EITHER_DIE = Rules(dice=2, self_check=True, castling="either", one_move=True, wild_doubles=True)
ONE_DIE = Rules(dice=1, castling="king", redraw=True, die_promotes=True)


def is_one_move(rules: Rules) -> bool:
    return rules.one_move or not rules.dice


def moves_a_turn(rules: Rules) -> int:
    return 1 if is_one_move(rules) else rules.dice


def goals(rules: Rules) -> list[HouseRule]:
    """The house rules that win. The others restrict."""
    return [rule for rule in rules.house if rule.hook == "wins"]


def other_pieces(rules: Rules) -> dict[Kind, str]:
    """The kinds that do not move as in chess, and how they do."""
    given = {kind: getattr(rules, kind, LETTERS[kind]) for kind in LETTERS}
    return {kind: piece for kind, piece in given.items() if piece != LETTERS[kind]}
