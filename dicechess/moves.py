"""Pseudo-legal moves: those that pass every rule but `max-dice` and `self-check`. All sorted."""

from collections.abc import Mapping
from functools import cache, lru_cache
from operator import itemgetter

from toolz import concat

from dicechess.board import Board, awaits_roll, is_over, pieces
from dicechess.castling import CASTLES, hindrance
from dicechess.dice import Roll
from dicechess.landing import promotions
from dicechess.move import Move, Moves
from dicechess.piece import KINDS, KING, ROOK, Kind, Piece
from dicechess.sight import by_sight
from dicechess.slide import valid_targets
from dicechess.vectors import Position

__all__ = ["all_moves", "dice_moves", "moves_from", "moves_of_kind"]

_shared_move = cache(Move)


def _piece_moves(board: Board, piece: Piece, origin: Position) -> Moves:
    """The end of the pipeline: each valid square becomes a move, or four promotions."""
    targets = sorted(step.target for step in valid_targets(board, piece, origin))
    return tuple(
        _shared_move(origin, target, promotion)
        for target in targets
        for promotion in promotions(board, piece, target)
    )


@lru_cache(maxsize=4096)
def _moves_by_kind(board: Board) -> Mapping[Kind, Moves]:
    """The moves of each kind of piece of the side to move, castling apart."""
    moves: dict[Kind, Moves] = dict.fromkeys(KINDS, ())
    for origin, piece in pieces(board):
        if piece.color is board.side:
            moves[piece.kind] += by_sight(_piece_moves, board, piece, origin)
    return moves


def _castlings(board: Board) -> Moves:
    own = (castle for castle in CASTLES.values() if castle.color is board.side)
    return tuple(castle.king for castle in own if not hindrance(board, castle))


def moves_paid_by(board: Board, dice: Roll) -> Moves:
    """The moves that `dice` pay for, in a game that is not over. With no dice, all are free."""
    by_kind = _moves_by_kind(board)
    if len(dice) == 1:
        return by_kind[dice[0]]
    kinds = set(dice or KINDS)
    # Each piece's moves are in order already.
    moves = sorted(concat([by_kind[kind] for kind in kinds]), key=itemgetter(0))
    castlings = _castlings(board) if board.rights and {KING, ROOK} <= kinds else ()
    return tuple(sorted([*moves, *castlings]) if castlings else moves)


def all_moves(board: Board) -> Moves:
    """The moves of the side to move, whatever the dice show.

    >>> len(all_moves(dc.START))
    20
    """
    return () if is_over(board) else moves_paid_by(board, Roll())


def dice_moves(board: Board) -> Moves:
    """The moves that the unspent dice can pay for.

    >>> [str(move) for move in dice_moves(dc.roll(dc.START, "NNQ"))]
    ['b1a3', 'b1c3', 'g1f3', 'g1h3']
    """
    return () if is_over(board) or awaits_roll(board) else moves_paid_by(board, board.dice)


def moves_from(board: Board, origin: Position) -> Moves:
    """The moves of the piece on `origin`, if it belongs to the side to move.

    >>> [str(move) for move in moves_from(dc.START, Position(4, 1))]
    ['e2e3', 'e2e4']
    """
    return tuple(move for move in all_moves(board) if move.origin == origin)


def moves_of_kind(board: Board, kind: Kind) -> Moves:
    """The moves of the mover's pieces of one kind. Castling is the king's.

    >>> len(moves_of_kind(dc.START, dc.PAWN))
    16
    """
    origins = {square for square, piece in pieces(board) if piece.kind is kind}
    return tuple(move for move in all_moves(board) if move.origin in origins)
