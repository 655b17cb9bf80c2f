"""What stands where, and what can be rolled, in collections that print well and take text."""

from functools import partial

from dicechess.house.kinds import all_rolls
from dicechess.laws import chance
from dicechess.state import layout
from dicechess.state.board import Board
from dicechess.state.layout import Layout
from dicechess.terms.dice import Roll
from dicechess.terms.piece import Piece
from dicechess.terms.rules import DICE, Rules
from dicechess.text.arguments import as_board, as_dice, as_layout, as_rules
from dicechess.text.views import Chances, Listing, Pieces
from dicechess.vectors import SquareLike, as_square


def pieces(board: Layout) -> Pieces:
    """The piece on each occupied square."""
    return Pieces(dict(layout.pieces(as_layout(board))))


def chances(board: Board) -> Chances:
    """Each roll that can be thrown next, with its chance. Dice on the board are ignored.

    >>> chances(dc.parse("startpos", rules="one-die"))
    <chances P 1/2, N 1/2>
    """
    return Chances(chance.chances(as_board(board)))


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
    return Listing.of(all_rolls(rule_set), partial(as_dice, rule_set))
