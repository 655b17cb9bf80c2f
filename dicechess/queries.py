"""What stands where, and what can be rolled, in collections that print well and take text."""

from functools import partial

from dicechess.house.answers import marked
from dicechess.model import layout
from dicechess.model.board import Board
from dicechess.model.dice import Die, Roll, chances_of
from dicechess.model.layout import Layout
from dicechess.model.piece import KINDS, Piece
from dicechess.model.rule_set import DICE, Rules
from dicechess.notation.arguments import as_board, as_dice, as_layout, as_rules
from dicechess.notation.collections import Chances, Listing, Pieces
from dicechess.notation.pieces import as_square
from dicechess.rules import rolling
from dicechess.rules.rolling import ONLY_A_PAWN, faces_under
from dicechess.support.caches import cached
from dicechess.vectors import SquareLike


def pieces(board: Layout) -> Pieces:
    """The piece on each occupied square."""
    return Pieces(dict(layout.pieces(as_layout(board))))


def chances(board: Board) -> Chances:
    """Each roll that can be thrown next, with its chance. Dice on the board are ignored.

    >>> chances(dc.parse("startpos", rules="one-die"))
    <chances P 1/2, N 1/2>
    """
    return Chances(rolling.chances(as_board(board)))


def piece_at(board: Layout, square: SquareLike) -> Piece | None:
    """The piece on `square`, or None if it is empty.

    >>> piece_at(dc.START, "e2")
    dc.Piece(dc.WHITE, dc.PAWN)
    """
    return layout.piece_at(as_layout(board), as_square(square))


def rolls(rules: Rules | str = DICE) -> Listing[Roll]:
    """Every roll that a rule set can show on some board.

    >>> len(rolls()), "PPN" in rolls(), rolls()[0].probability
    (56, True, Fraction(1, 216))
    """
    rule_set = as_rules(rules)
    if marked(rule_set, "throws"):  # such a rule may bring any dice, and fewer of them
        throws = [(KINDS,) * (count + 1) for count in range(rule_set.dice)]
    else:
        dice = (faces_under(rule_set),) * rule_set.dice
        throws = [dice, (ONLY_A_PAWN, *dice[1:])] if rule_set.opening_pawn else [dice]
    return Listing.of(_rolls_of(*throws), partial(as_dice, rule_set))


@cached
def _rolls_of(*throws: tuple[Die, ...]) -> list[Roll]:
    found = {roll for dice in throws for roll in chances_of(dice)}
    return sorted(found, key=lambda roll: list(map(KINDS.index, roll)))
