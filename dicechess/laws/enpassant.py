"""En passant: who may capture, and how long a target lasts."""

from dicechess.state.layout import NO_SQUARES, Changes, Layout, Squares, blocker, mover_of, piece_at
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
    may_take = is_passing and move.origin in beside_the_victim(move.target)
    return victim(move.target) if may_take and move.origin not in layout.late_pawns else move.target


def is_double_step(layout: Layout, move: Move) -> bool:
    (color, kind) = mover_of(layout, move)
    (origin, target, _) = move
    if kind is not PAWN or (origin.rank, target.rank) != DOUBLE_STEP[color]:
        return False
    crossed = square_at(origin.file, CROSSED_RANK[color])
    return origin.file == target.file and not blocker(layout, (crossed, target))


def targets_left(layout: Layout, move: Move, changes: Changes) -> set[Position]:
    """A double step leaves a target where it crosses."""
    mover = mover_of(layout, move)
    if not is_double_step(layout, move) or changes[move.target] != mover:
        return set()
    return {square_at(move.origin.file, CROSSED_RANK[mover.color])}


def targets_after(layout: Layout, changes: Changes, left: set[Position]) -> Squares:
    """A target lasts until its pawn moves on or is taken."""
    return Squares({target for target in layout.targets if victim(target) not in changes} | left)


def late_pawns_after(layout: Layout, changes: Changes) -> Squares:
    """A pawn that comes beside a victim in this turn is too late to take it."""
    if layout.rules.late_en_passant or not (layout.targets or layout.late_pawns):
        return NO_SQUARES
    arrivals = {square for square, piece in changes.items() if piece == (layout.side, PAWN)}
    return Squares(layout.late_pawns.difference(changes) | (arrivals & beside_any_victim(layout)))
