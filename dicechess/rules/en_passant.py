"""En passant: who may capture, and how long a target lasts.

A double step leaves a *target* on the square that it crosses. Its pawn is the *victim*.
"""

from dicechess.model.layout import NO_SQUARES, Changes, Layout, Squares, blocker, mover_of
from dicechess.model.move import Move
from dicechess.model.piece import BLACK, PAWN, WHITE, Color
from dicechess.slide import CROSSED_RANK, is_en_passant
from dicechess.vectors import Position, square_at

DOUBLE_STEP = {WHITE: (1, 3), BLACK: (6, 4)}  # from one rank to another


def side_that_left(target: Position) -> Color:
    """The side whose double step left `target`."""
    return WHITE if target.rank == CROSSED_RANK[WHITE] else BLACK


def victim(target: Position) -> Position:
    """Where the pawn that crossed `target` stands."""
    return square_at(target.file, DOUBLE_STEP[side_that_left(target)][1])


def beside_the_victim(target: Position) -> list[Position]:
    """Where a pawn must stand to capture on `target`."""
    file, rank = victim(target)
    return [square_at(each, rank) for each in (file - 1, file + 1) if 0 <= each < 8]


def beside_any_victim(layout: Layout) -> set[Position]:
    theirs = (target for target in layout.targets if side_that_left(target) is not layout.side)
    return {square for target in theirs for square in beside_the_victim(target)}


def taken_square(layout: Layout, move: Move) -> Position:
    """Where `move` captures, if anything stands there."""
    is_passing = is_en_passant(layout, mover_of(layout, move), move.target)
    may_take = is_passing and move.origin in beside_the_victim(move.target)
    return victim(move.target) if may_take and move.origin not in layout.late_pawns else move.target


def is_double_step(layout: Layout, move: Move) -> bool:
    color, kind = mover_of(layout, move)
    origin, target, _ = move
    if kind is not PAWN or (origin.rank, target.rank) != DOUBLE_STEP[color]:
        return False
    crossed = square_at(origin.file, CROSSED_RANK[color])
    return origin.file == target.file and not blocker(layout, (crossed, target))


def targets_left(layout: Layout, move: Move, changes: Changes) -> set[Position]:
    """The target that `move` leaves, if it is a double step."""
    mover = mover_of(layout, move)
    if not is_double_step(layout, move) or changes[move.target] != mover:
        return set()
    return {square_at(move.origin.file, CROSSED_RANK[mover.color])}


def targets_after(layout: Layout, changes: Changes, left: set[Position]) -> Squares:
    """The targets after a move. One lasts until its pawn moves on or is taken."""
    return Squares({target for target in layout.targets if victim(target) not in changes} | left)


def late_pawns_after(layout: Layout, changes: Changes) -> Squares:
    """The pawns that have come beside a victim in this turn, and so are too late to take it."""
    if layout.rules.late_en_passant or not (layout.targets or layout.late_pawns):
        return NO_SQUARES
    arrivals = {square for square, piece in changes.items() if piece == (layout.side, PAWN)}
    return Squares(layout.late_pawns.difference(changes) | (arrivals & beside_any_victim(layout)))
