"""En passant: who may capture, and how long a target lasts."""

from dicechess.state.layout import Layout, mover_of, piece_at
from dicechess.state.move import Move
from dicechess.terms.piece import BLACK, PAWN, WHITE, Color, Piece
from dicechess.vectors import Position, square_at

DOUBLE_STEP = {WHITE: (1, 3), BLACK: (6, 4)}  # from one rank to another
CROSSED_RANK = {WHITE: 2, BLACK: 5}


def maker(target: Position) -> Color:
    """The side whose double step left `target`."""
    return WHITE if target.rank == CROSSED_RANK[WHITE] else BLACK


def victim(target: Position) -> Position:
    """Where the pawn that crossed `target` stands."""
    return square_at(target.file, DOUBLE_STEP[maker(target)][1])


def beside_the_victim(target: Position) -> list[Position]:
    """Where a pawn must stand to capture on `target`."""
    file, rank = victim(target)
    return [square_at(each, rank) for each in (file - 1, file + 1) if 0 <= each < 8]


def beside_any_victim(layout: Layout) -> set[Position]:
    theirs = (target for target in layout.targets if maker(target) is not layout.side)
    return {square for target in theirs for square in beside_the_victim(target)}


def is_en_passant(layout: Layout, piece: Piece, square: Position) -> bool:
    """Whether `piece` is a pawn, and `square` a target of the other side with nothing on it."""
    if piece.kind is not PAWN or square.rank != CROSSED_RANK[piece.color.other]:
        return False
    return square in layout.targets and not piece_at(layout, square)


def taken_square(layout: Layout, move: Move) -> Position:
    """Where `move` captures, if anything stands there."""
    is_passing = is_en_passant(layout, mover_of(layout, move), move.target)
    return victim(move.target) if is_passing else move.target


def is_double_step(layout: Layout, move: Move) -> bool:
    color, kind = mover_of(layout, move)
    return kind is PAWN and (move.origin.rank, move.target.rank) == DOUBLE_STEP[color]


def targets_after(layout: Layout, move: Move) -> frozenset[Position]:
    """A double step leaves a target where it crosses, until its pawn moves on or is taken."""
    gone = (move.origin, taken_square(layout, move))
    kept = frozenset(target for target in layout.targets if victim(target) not in gone)
    crossed = square_at(move.origin.file, CROSSED_RANK[mover_of(layout, move).color])
    return kept | {crossed} if is_double_step(layout, move) else kept


def late_pawns_after(layout: Layout, move: Move) -> frozenset[Position]:
    """A pawn that comes beside a victim in this turn is too late to take it."""
    if mover_of(layout, move).kind is not PAWN or layout.rules.late_en_passant:
        return layout.late_pawns
    return (layout.late_pawns - {move.origin}) | ({move.target} & beside_any_victim(layout))
