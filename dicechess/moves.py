"""Pseudo-legal moves: those that pass every rule but `max-dice` and `self-check`. All sorted."""

from dicechess.board import Board
from dicechess.castling import castles_from, hindrance
from dicechess.dice import Roll
from dicechess.layout import Layout, is_over, mover_of, pieces
from dicechess.move import Move, Moves
from dicechess.payment import can_pay, has_die
from dicechess.piece import KINDS, Kind, Piece
from dicechess.plumbing import real, shortcut
from dicechess.slide import slide, take_while_valid
from dicechess.validate import no_self_check, promotions
from dicechess.vectors import MovingVector, Position, moving_vectors

__all__ = ["all_moves", "dice_moves", "moves_from", "moves_of_kind"]


def moves_along(layout: Layout, piece: Piece, origin: Position, vector: MovingVector) -> Moves:
    """The end of the pipeline: each valid square becomes a move, or four promotions."""
    return tuple(
        Move(origin, step.target, promotion)
        for step in take_while_valid(layout, origin, slide(vector, origin))
        for promotion in promotions(layout, piece, step.target)
    )


def castlings(layout: Layout, origin: Position) -> Moves:
    castles = castles_from(layout, origin)
    return tuple(move for move, castle in castles.items() if not hindrance(layout, castle))


def piece_moves(layout: Layout, piece: Piece, origin: Position) -> Moves:
    rays = (moves_along(layout, piece, origin, vector) for vector in moving_vectors(piece))
    return tuple(sorted(sum(rays, castlings(layout, origin))))


@shortcut("rays.paid_moves")
def paid_moves(layout: Layout, dice: Roll) -> Moves:
    """The moves of the side to move that `dice` pay for. Nothing moves once a king is taken."""
    return tuple(
        move
        for origin, piece in (() if is_over(layout) else pieces(layout))
        if piece.color is layout.side and has_die(dice, layout.rules, piece.kind)
        for move in piece_moves(layout, piece, origin)
        if can_pay(dice, layout, move)
    )


@shortcut("threats.only_doubtful_moves")
def safe_moves(layout: Layout, moves: Moves) -> Moves:
    return tuple(move for move in moves if no_self_check(layout, move))


def all_moves(board: Layout) -> Moves:
    """The moves of the side to move, whatever the dice show: as if it had one of every kind.

    >>> len(all_moves(dc.START))
    20
    """
    return paid_moves(board, Roll(KINDS))


def dice_moves(board: Board) -> Moves:
    """The moves that the unspent dice can pay for.

    >>> [str(move) for move in dice_moves(dc.roll(dc.START, "NNQ"))]
    ['b1a3', 'b1c3', 'g1f3', 'g1h3']
    """
    return paid_moves(board, board.dice)


def moves_from(board: Layout, origin: Position) -> Moves:
    """The moves of the piece on `origin`, if it belongs to the side to move.

    >>> [str(move) for move in moves_from(dc.START, Position(4, 1))]
    ['e2e3', 'e2e4']
    """
    return tuple(move for move in all_moves(board) if move.origin == real(Position, origin))


def moves_of_kind(board: Layout, kind: Kind) -> Moves:
    """The moves of the mover's pieces of one kind. Castling is the king's.

    >>> len(moves_of_kind(dc.START, dc.PAWN))
    16
    """
    return tuple(move for move in all_moves(board) if mover_of(board, move).kind is Kind(kind))
