"""En passant: who may capture, and how long a target lasts."""

from dicechess.board import Board, piece_at
from dicechess.move import Move
from dicechess.piece import BLACK, PAWN, WHITE, Color, Piece
from dicechess.vectors import SIXTH_RANK, Position

# For each possible target, where the pawn that crossed it stands; and the other way round.
VICTIM = {
    Position(file, crossed): Position(file, landed)
    for file in range(8)
    for crossed, landed in ((2, 3), (5, 4))
}
CROSSED = {victim: target for target, victim in VICTIM.items()}


def maker(target: Position) -> Color:
    """The side whose double step left `target`."""
    return WHITE if target.rank == SIXTH_RANK[BLACK] else BLACK


def is_open_target(board: Board, square: Position, color: Color) -> bool:
    """Whether the other side has left a target on `square`, and nothing stands on it."""
    return square in board.targets and maker(square) is not color and not piece_at(board, square)


def taken_square(board: Board, piece: Piece, move: Move) -> Position:
    """Where `move` captures, if anything stands there: its target, except en passant."""
    is_en_passant = piece.kind is PAWN and is_open_target(board, move.target, piece.color)
    return VICTIM[move.target] if is_en_passant else move.target


def targets_after(board: Board, piece: Piece, move: Move, taken: Position) -> frozenset[Position]:
    """A double step leaves a target. It goes when its pawn moves on or is taken."""
    if piece.kind is PAWN and abs(move.target.rank - move.origin.rank) == 2:
        return board.targets | {CROSSED[move.target]}
    return board.targets and board.targets - {CROSSED.get(move.origin), CROSSED.get(taken)}


def late_pawns_after(board: Board, piece: Piece, move: Move) -> frozenset[Position]:
    """A pawn that comes beside a victim in this turn is too late to take it."""
    if piece.kind is not PAWN or board.rules.late_en_passant:
        return board.late_pawns
    file, rank = move.target
    victims = [VICTIM[target] for target in board.targets if maker(target) is not piece.color]
    others = board.late_pawns - {move.origin}
    is_late = (file - 1, rank) in victims or (file + 1, rank) in victims
    return others | {move.target} if is_late else others
