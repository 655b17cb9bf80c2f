"""The rules' own answers, in collections that print well and take text."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from dicechess import attacks, chance, layout, moves, turns
from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.facade.arguments import as_board, as_dice, as_rules
from dicechess.facade.views import Boards, Chances, Listing, Pieces, as_listing, as_square_set
from dicechess.layout import Layout
from dicechess.piece import Piece
from dicechess.plumbing.values import checked, real
from dicechess.rules import DICE, Rules
from dicechess.vectors import Position

piece_at = checked(layout.piece_at)
all_moves = as_listing(moves.all_moves)
dice_moves = as_listing(moves.dice_moves)
moves_from = as_listing(moves.moves_from)
moves_of_kind = as_listing(moves.moves_of_kind)
legal_moves = as_listing(turns.legal_moves)
all_attackers = as_square_set(attacks.all_attackers)
first_attackers = as_square_set(attacks.first_attackers)
hanging = as_square_set(attacks.hanging)


def pieces(board: Layout) -> Mapping[Position, Piece]:
    """The piece on each occupied square."""
    return Pieces(real(Layout, board))


def successors(board: Board) -> frozenset[Board]:
    """The distinct boards that the legal turns reach."""
    return Boards(turns.successors(board))


def rolls(rules: Rules | str = DICE) -> tuple[Roll, ...]:
    """Every roll that a rule set can show on some board.

    >>> len(rolls()), "PPN" in rolls(), rolls()[0].probability
    (56, True, Fraction(1, 216))
    """
    return Listing.of(chance.rolls(as_rules(rules)), partial(as_dice, as_rules(rules)))


def chances(board: Board) -> Mapping[Roll, Fraction]:
    """The next roll: each that can be thrown, with its chance. Dice on the board are ignored.

    >>> chances(dc.parse("startpos", rules="one-die"))
    <chances P 1/2, N 1/2>
    """
    return Chances(as_board(board))
