"""A rule set is a few switches. Every board carries one, and the laws read it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from dicechess.model.amendment import Amendment
from dicechess.support.caches import hash_once
from dicechess.support.values import value


@value
@dataclass(frozen=True)
class Rules:
    """A rule set. With no dice, a turn is one move of any piece.

    >>> Rules(dice=0, king_capture_wins=False, self_check=True)
    dc.CHESS
    """

    dice: int = 3
    king_capture_wins: bool = True  # or else it is refused
    late_en_passant: bool = False  # a pawn may take en passant after it has moved in this turn
    self_check: bool = False  # a move may not leave its own king attacked
    _: KW_ONLY
    max_dice: bool = True  # a turn must spend as many dice as it can
    castling: str = "both"  # it costs a king die and a rook die, or "king" alone, or "either"
    one_move: bool = False  # a turn is one move, and the other dice are dropped
    wild_doubles: bool = False  # two equal dice pay for any move
    chess960: bool = False
    faces: str = "PNBRQK"  # of each die
    redraw: bool = False  # a die is thrown again while its kind has no move
    opening_pawn: bool = False  # on move 1, one die shows a pawn
    die_promotes: bool = False  # a die also pays for a promotion to its kind
    knight: str = "N"  # these four may be invented pieces, in Betza's notation
    bishop: str = "B"
    rook: str = "R"
    queen: str = "Q"
    house: Sequence[Amendment] = ()

    __hash__ = hash_once


DICE = Rules()
DICE_LATE_EP = Rules(late_en_passant=True)
NO_KING_CAPTURE = Rules(king_capture_wins=False)
CHESS = Rules(dice=0, king_capture_wins=False, self_check=True)
DICE960 = Rules(chess960=True)
CHESS960 = Rules(dice=0, king_capture_wins=False, self_check=True, chess960=True)
EITHER_DIE = Rules(dice=2, self_check=True, castling="either", one_move=True, wild_doubles=True)
ONE_DIE = Rules(dice=1, castling="king", redraw=True, die_promotes=True)


def is_one_move(rules: Rules) -> bool:
    return rules.one_move or not rules.dice


def moves_a_turn(rules: Rules) -> int:
    return 1 if is_one_move(rules) else rules.dice
