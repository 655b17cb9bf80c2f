"""A cache, not a rule: a piece's moves depend only on what stands on its rays.

Most moves are made out of sight of most pieces, so the pipeline need not run for those again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter

from dicechess.board import CELL, Board, board_of
from dicechess.move import Moves
from dicechess.piece import PAWN, Piece
from dicechess.rules import DICE, NO_KING_CAPTURE
from dicechess.slide import rays_of
from dicechess.vectors import Position

Seen = tuple[Piece | None, ...]
Pipeline = Callable[[Board, Piece, Position], Moves]


@dataclass(frozen=True, eq=False, slots=True)
class _Sight:
    """The squares that a piece sees, its own first, and a quick way to read them."""

    piece: Piece
    squares: tuple[Position, ...]
    look: Callable[[Seen], Seen]


@cache
def _sight(piece: Piece, origin: Position) -> _Sight:
    squares = (origin, *(step.target for ray in rays_of(piece, origin) for step in ray))
    return _Sight(piece, squares, itemgetter(*(CELL[square] for square in squares)))


@lru_cache(maxsize=8192)
def _run_on(pipeline: Pipeline, sight: _Sight, seen: Seen, king_capture_wins: bool) -> Moves:
    """The board holds only what was seen, so no answer depends on who asked first."""
    placement = compress(zip(sight.squares, seen, strict=True), seen)
    board = board_of(placement, rules=DICE if king_capture_wins else NO_KING_CAPTURE)
    return pipeline(board, sight.piece, sight.squares[0])


def by_sight(pipeline: Pipeline, board: Board, piece: Piece, origin: Position) -> Moves:
    """`pipeline(board, piece, origin)`, shared between boards on which the piece sees the same."""
    sight = _sight(piece, origin)
    if board.targets and piece.kind is PAWN and not board.targets.isdisjoint(sight.squares):
        return pipeline(board, piece, origin)  # en passant depends on more than the pieces
    return _run_on(pipeline, sight, sight.look(board._cells), board.rules.king_capture_wins)
