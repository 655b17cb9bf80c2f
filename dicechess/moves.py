"""The pseudo-legal moves. The generator is in `rules/generation.py`."""

from dicechess.model.board import Board
from dicechess.model.dice import ONE_OF_EACH
from dicechess.model.layout import Layout, mover_of
from dicechess.model.move import Move
from dicechess.model.piece import Kind
from dicechess.notation.arguments import as_board, as_layout
from dicechess.notation.collections import Listing, listed
from dicechess.rules.generation import paid_moves
from dicechess.rules.victory import is_king_taken
from dicechess.search.choice import pseudo_moves
from dicechess.support.values import checked
from dicechess.vectors import SquareLike

__all__ = ["all_moves", "dice_moves", "moves_from", "moves_of_kind"]


def all_moves(board: Layout) -> Listing[Move]:
    """The pseudo-legal moves of the side to move, whatever the dice show.

    >>> len(all_moves(dc.START))
    20
    """
    if isinstance(as_layout(board), Board):
        return listed(board, pseudo_moves(board))
    # A house rule that wins may ask this, so on its board only a king's capture ends the game.
    return listed(board, () if is_king_taken(board) else paid_moves(board, ONE_OF_EACH))


def dice_moves(board: Board) -> Listing[Move]:
    """The pseudo-legal moves that the unspent dice can pay for.

    >>> [str(move) for move in dice_moves(dc.roll(dc.START, "NNQ"))]
    ['b1a3', 'b1c3', 'g1f3', 'g1h3']
    """
    return listed(board, pseudo_moves(board, as_board(board).dice))


@checked
def moves_from(board: Layout, origin: SquareLike) -> Listing[Move]:
    """The pseudo-legal moves of the piece on `origin`, if it belongs to the side to move.

    >>> [str(move) for move in moves_from(dc.START, "e2")]
    ['e2e3', 'e2e4']
    """
    return listed(board, (move for move in all_moves(board) if move.origin == origin))


@checked
def moves_of_kind(board: Layout, kind: Kind | str) -> Listing[Move]:
    """The pseudo-legal moves of the mover's pieces of one kind. Castling is the king's.

    >>> len(moves_of_kind(dc.START, dc.PAWN))
    16
    """
    return listed(board, (move for move in all_moves(board) if mover_of(board, move).kind is kind))
