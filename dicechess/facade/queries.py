"""Questions about a board: its pieces, pseudo-legal moves, attacks and odds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from dicechess import attacks, layout, moves, odds
from dicechess.board import Board
from dicechess.facade.arguments import SquareLike, as_board, as_move, as_square
from dicechess.facade.views import Listing, Pieces, Squares
from dicechess.move import Moves
from dicechess.piece import Color, Kind, Piece
from dicechess.text.notation import parse_color, parse_kind
from dicechess.vectors import Position


def piece_at(board: Board, square: SquareLike) -> Piece | None:
    """
    >>> piece_at(dc.START, "e2")
    dc.Piece(dc.WHITE, dc.PAWN)
    """
    return layout.piece_at(as_board(board), as_square(square))


def pieces(board: Board) -> Mapping[Position, Piece]:
    """The piece on each occupied square."""
    return Pieces(as_board(board))


def _listed(board: Board, found: Moves) -> Moves:
    return Listing.of(found, partial(as_move, board))


def all_moves(board: Board) -> Moves:
    """The pseudo-legal moves of the side to move, whatever the dice show."""
    return _listed(board, moves.all_moves(as_board(board)))


def dice_moves(board: Board) -> Moves:
    """The pseudo-legal moves that the unspent dice can pay for."""
    return _listed(board, moves.dice_moves(as_board(board)))


def pseudo_moves(board: Board) -> Moves:
    """The dice moves; or, on a board without dice, all moves."""
    return dice_moves(board) if board.dice else all_moves(board)


def moves_from(board: Board, origin: SquareLike) -> Moves:
    """The pseudo-legal moves of one piece of the side to move."""
    return _listed(board, moves.moves_from(as_board(board), as_square(origin)))


def moves_of_kind(board: Board, kind: Kind | str) -> Moves:
    """The pseudo-legal moves of one kind of piece of the side to move."""
    return _listed(board, moves.moves_of_kind(as_board(board), parse_kind(kind)))


def is_attacked(board: Board, square: SquareLike, color: Color | str) -> bool:
    """Whether a piece of `color` attacks `square`."""
    return attacks.is_attacked(as_board(board), as_square(square), parse_color(color))


def all_attackers(board: Board, square: SquareLike, color: Color | str) -> frozenset[Position]:
    """The squares of every piece of `color` that attacks `square`.

    >>> "g1" in all_attackers(dc.START, "f3", dc.WHITE)
    True
    """
    return Squares(attacks.all_attackers(as_board(board), as_square(square), parse_color(color)))


def first_attackers(board: Board, square: SquareLike, color: Color | str) -> frozenset[Position]:
    """Only the first group that attacks: pawns, knights, diagonal or straight sliders, king."""
    return Squares(attacks.first_attackers(as_board(board), as_square(square), parse_color(color)))


def hanging(board: Board, color: Color | str | None = None) -> frozenset[Position]:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended."""
    return Squares(attacks.hanging(as_board(board), None if color is None else parse_color(color)))


def in_check(board: Board, color: Color | str | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked."""
    return attacks.in_check(as_board(board), None if color is None else parse_color(color))


def king_capture_odds(board: Board) -> Fraction:
    """The chance that the side to move can take the king. Dice on the board are ignored."""
    return odds.king_capture_odds(as_board(board))


def pass_odds(board: Board) -> Fraction:
    """The chance that the side to move must pass. Dice on the board are ignored."""
    return odds.pass_odds(as_board(board))
