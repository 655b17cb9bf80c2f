"""The stable names by which errors, explanations and findings refer to the rules."""

from enum import StrEnum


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
