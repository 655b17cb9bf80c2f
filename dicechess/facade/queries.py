"""The rules' own functions, with their answers in collections that print well and take text."""

from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar, cast

from dicechess import attacks, chance, layout, moves, turns
from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.facade.arguments import as_dice, as_move, as_rules
from dicechess.facade.views import Boards, Chances, Listing, Pieces, Squares
from dicechess.layout import Layout, cell
from dicechess.move import Move, Moves
from dicechess.piece import Piece
from dicechess.plumbing.values import real
from dicechess.rules import DICE, Rules
from dicechess.vectors import Position, SquareLike

P = ParamSpec("P")
T = TypeVar("T")
V = TypeVar("V")


def viewed(function: Callable[P, T], view: Callable[[Board, T], V]) -> Callable[P, V]:
    """`function` takes a board first. Its signature, docstring and source stay what is shown."""

    @wraps(function)
    def with_a_view(*given: P.args, **named: P.kwargs) -> V:
        board = cast(Board, real(Layout, given[0] if given else named.get("board")))
        return view(board, function(*given, **named))

    with_a_view.__module__ = __name__  # where a pickle finds it
    return with_a_view


def _listing(board: Board, found: Moves) -> Listing[Move]:
    return Listing.of(found, partial(as_move, board))


def _squares(_: Board, found: frozenset[Position]) -> Squares:
    return Squares(found)


all_moves = viewed(moves.all_moves, _listing)
dice_moves = viewed(moves.dice_moves, _listing)
moves_from = viewed(moves.moves_from, _listing)
moves_of_kind = viewed(moves.moves_of_kind, _listing)
legal_moves = viewed(turns.legal_moves, _listing)
all_attackers = viewed(attacks.all_attackers, _squares)
first_attackers = viewed(attacks.first_attackers, _squares)
hanging = viewed(attacks.hanging, _squares)
successors = viewed(turns.successors, lambda _, found: Boards(found))
chances = viewed(chance.chances, lambda board, _: Chances(board))
pieces = viewed(layout.pieces, lambda board, _: Pieces(board))


def piece_at(board: Layout, square: SquareLike) -> Piece | None:
    """The piece on `square`, or None if it is empty.

    >>> piece_at(dc.START, "e2")
    dc.Piece(dc.WHITE, dc.PAWN)
    """
    return real(Layout, board).cells[cell(real(Position, square))]


def rolls(rules: Rules | str = DICE) -> Listing[Roll]:
    """Every roll that a rule set can show on some board.

    >>> len(rolls()), "PPN" in rolls(), rolls()[0].probability
    (56, True, Fraction(1, 216))
    """
    rule_set = as_rules(rules)
    return Listing.of(chance.rolls(rule_set), partial(as_dice, rule_set))
