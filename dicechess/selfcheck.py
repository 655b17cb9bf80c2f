"""Standard chess only: a move may not leave its own king attacked."""

from collections.abc import Iterator

from dicechess.attacks import in_check, is_attacked, lines_to
from dicechess.board import Board, king_square
from dicechess.effects import move_pieces
from dicechess.move import Move, Moves
from dicechess.piece import BISHOP, ROOK
from dicechess.vectors import SQUARES, Position


def exposes_king(board: Board, move: Move) -> bool:
    return in_check(move_pieces(board, move), board.side)


def safe_moves(board: Board, moves: Moves) -> Moves:
    """Those of `moves` that do not expose the king, without trying each one."""
    king, enemy = king_square(board, board.side), board.side.other
    if king is None or is_attacked(board, king, enemy):
        return tuple(move for move in moves if not exposes_king(board, move))
    shields = set(_shields(board, king))

    def is_safe(move: Move) -> bool:
        if move.origin == king:
            return not is_attacked(board, move.target, enemy)
        opens_a_line = move.origin in shields or move.target in board.targets
        return not (opens_a_line and exposes_king(board, move))

    return tuple(filter(is_safe, moves))


def _shields(board: Board, king: Position) -> Iterator[Position]:
    """The pieces that stand alone between `king` and an enemy slider."""
    cells = board._cells
    for line, sliders in lines_to(king, board.side.other, (BISHOP, ROOK)):
        occupied = [cell for cell in line if cells[cell]]
        if len(occupied) > 1 and cells[occupied[1]] in sliders:
            yield SQUARES[occupied[0]]
