"""Standard chess only: a move may not leave its own king attacked."""

from collections.abc import Iterator

from dicechess.attacks import GROUPS, all_attackers, in_check, is_attacked, lines_to
from dicechess.board import Board, king_square
from dicechess.effects import move_pieces
from dicechess.move import Move, Moves
from dicechess.piece import BISHOP, ROOK, Color
from dicechess.vectors import SQUARES, Position


def exposes_king(board: Board, move: Move) -> bool:
    return in_check(move_pieces(board, move))


def safe_moves(board: Board, moves: Moves) -> Moves:
    """Those of `moves` that do not expose the king. Only the doubtful ones are tried."""
    king, enemy = king_square(board, board.side), board.side.other
    assert king
    if checkers := all_attackers(board, king, enemy):
        cures = _squares_toward(king, enemy, checkers) | board.targets
        tries = (move for move in moves if move.origin == king or move.target in cures)
        return tuple(move for move in tries if not exposes_king(board, move))

    def is_safe(move: Move) -> bool:
        if move.origin == king:
            return not is_attacked(board, move.target, enemy)
        return not exposes_king(board, move)

    # Out of check, only the king, a shield or en passant can do harm.
    doubtful, targets = {king, *_shields(board, king)}, board.targets
    return tuple(
        [m for m in moves if (m.origin not in doubtful and m.target not in targets) or is_safe(m)]
    )


def _squares_toward(king: Position, enemy: Color, checkers: frozenset[Position]) -> set[Position]:
    """Where a piece must land to take a checker or to block it."""
    lines = ({SQUARES[cell] for cell in line} for line, _ in lines_to(king, enemy, tuple(GROUPS)))
    return {square for line in lines if line & checkers for square in line}


def _shields(board: Board, king: Position) -> Iterator[Position]:
    """The pieces that stand alone between `king` and an enemy slider."""
    cells = board._cells
    for line, sliders in lines_to(king, board.side.other, (BISHOP, ROOK)):
        occupied = [cell for cell in line if cells[cell]]
        if len(occupied) > 1 and cells[occupied[1]] in sliders:
            yield SQUARES[occupied[0]]
