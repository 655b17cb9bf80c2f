"""The names of the rules, and the rule sets that a board can carry."""

from dataclasses import dataclass
from enum import StrEnum

from dicechess.errors import DiceChessError


class Rule(StrEnum):
    """The stable name of each rule. A move that breaks several is refused by the first."""

    GAME_OVER = "game-over"
    NOT_ROLLED = "not-rolled"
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


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule set. With no dice, a turn is one move of any piece.

    >>> Rules(dice=0, king_capture_wins=False, self_check=True)
    dc.CHESS
    """

    dice: int = 3
    king_capture_wins: bool = True
    late_en_passant: bool = False
    self_check: bool = False

    def __post_init__(self) -> None:
        if type(self.dice) is not int or not 0 <= self.dice <= 3:
            raise DiceChessError(f"a rule set has 0 to 3 dice, not {self.dice!r}")
        switches = (self.king_capture_wins, self.late_en_passant, self.self_check)
        if not all(isinstance(switch, bool) for switch in switches):
            raise DiceChessError(f"a rule set's switches are True or False, not {switches!r}")
        if self.self_check and (self.dice or self.king_capture_wins):
            raise DiceChessError("self_check goes only with dice=0 and king_capture_wins=False")

    def __repr__(self) -> str:
        if self in NAMES:
            return "dc." + NAMES[self].upper().replace("-", "_")
        return (
            f"dc.Rules(dice={self.dice}, king_capture_wins={self.king_capture_wins}, "
            f"late_en_passant={self.late_en_passant}, self_check={self.self_check})"
        )


DICE = Rules()
DICE_LATE_EP = Rules(late_en_passant=True)
NO_KING_CAPTURE = Rules(king_capture_wins=False)
CHESS = Rules(dice=0, king_capture_wins=False, self_check=True)
NAMES = {
    DICE: "dice",
    DICE_LATE_EP: "dice-late-ep",
    NO_KING_CAPTURE: "no-king-capture",
    CHESS: "chess",
}
