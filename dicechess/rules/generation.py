"""The moves that the pieces can make, the dice pay for, and the rules allow: lazily, in order."""

from collections.abc import Iterable

from toolz import concat

from dicechess.model.amendment import amended
from dicechess.model.dice import ONE_OF_EACH, Roll
from dicechess.model.layout import Layout, holds_king, pieces
from dicechess.model.move import PROMOTIONS, Move, Moves
from dicechess.model.piece import PAWN, Kind, Piece
from dicechess.rules.attack import in_check
from dicechess.rules.castling import castles_from, castling_obstacle
from dicechess.rules.effects import after
from dicechess.rules.payment import can_pay, has_die
from dicechess.rules.victory import is_king_taken, is_over
from dicechess.slide import slide, take_while_valid
from dicechess.vectors import LAST_RANK, MovingVector, Position, moving_vectors


def promotions(layout: Layout, mover: Piece, target: Position) -> tuple[Kind | None, ...]:
    """What `mover` may become on `target`. None is no promotion, as when a pawn takes the king."""
    on_last_rank = mover.kind is PAWN and target.rank == LAST_RANK[mover.color]
    return PROMOTIONS if on_last_rank and not holds_king(layout, target) else (None,)


def moves_along(layout: Layout, piece: Piece, origin: Position, vector: MovingVector) -> Moves:
    """The moves along one vector: one for each valid square, or for each promotion there."""
    return tuple(
        Move(origin, step.target, promotion)
        for step in take_while_valid(layout, origin, slide(vector, origin))
        for promotion in promotions(layout, piece, step.target)
    )


def castlings(layout: Layout, origin: Position) -> Moves:
    castles = castles_from(layout, origin)
    return tuple(move for move, castle in castles.items() if not castling_obstacle(layout, castle))


@amended("moves")
def piece_moves(layout: Layout, piece: Piece, origin: Position) -> Moves:
    vectors = moving_vectors(piece, layout.rules)
    along_rays = concat(moves_along(layout, piece, origin, vector) for vector in vectors)
    return (*along_rays, *castlings(layout, origin))


def paid_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves of the side to move that `dice` pay for. Two rays may give the same move."""
    for origin, piece in pieces(layout):
        if piece.color is layout.side and has_die(layout, dice, piece.kind):
            moves = sorted(set(piece_moves(layout, piece, origin)))
            yield from (move for move in moves if can_pay(dice, layout, move))


def pseudo_moves(layout: Layout, dice: Roll = ONE_OF_EACH) -> Moves:
    """The paid moves, whether they are safe or not. A game that is over has none."""
    return () if is_over(layout) else tuple(paid_moves(layout, dice))


@amended("safety")
def no_self_check(layout: Layout, move: Move) -> bool:
    """Whether `move` leaves its own king safe, or wins. Only some rule sets ask for that."""
    if not layout.rules.self_check:
        return True
    reached = after(layout, move)
    return not in_check(reached) or is_king_taken(reached)


@amended("allowed")
def allowed_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves that pass every rule but `max-dice`. Every turn is made of these."""
    if is_over(layout):
        return ()
    return (move for move in paid_moves(layout, dice) if no_self_check(layout, move))
