"""The moves that the pieces can make, the dice pay for, and the rules allow: lazily, in order."""

from collections.abc import Iterable

from toolz import concat

from dicechess.laws.attack import in_check
from dicechess.laws.castling import castles_from, hindrance
from dicechess.laws.effects import after
from dicechess.laws.landing import promotions
from dicechess.laws.payment import can_pay, has_die
from dicechess.laws.victory import is_king_taken, is_over
from dicechess.slide import slide, take_while_valid
from dicechess.state.layout import Layout, pieces
from dicechess.state.move import Move, Moves
from dicechess.support.values import trusted
from dicechess.terms.amendment import amended
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.piece import Piece
from dicechess.vectors import MovingVector, Position, moving_vectors


def moves_along(layout: Layout, piece: Piece, origin: Position, vector: MovingVector) -> Moves:
    """The end of the pipeline: each valid square becomes a move, or one for each promotion."""
    ray = slide.unchecked(vector, origin)
    return tuple(
        trusted(Move, origin, step.target, promotion)
        for step in take_while_valid.unchecked(layout, origin, ray)
        for promotion in promotions(layout, piece, step.target)
    )


def castlings(layout: Layout, origin: Position) -> Moves:
    castles = castles_from(layout, origin)
    return tuple(move for move, castle in castles.items() if not hindrance(layout, castle))


@amended("moves")
def piece_moves(layout: Layout, piece: Piece, origin: Position) -> Moves:
    vectors = moving_vectors.unchecked(piece, layout.rules)
    along_rays = concat(moves_along(layout, piece, origin, vector) for vector in vectors)
    return (*along_rays, *castlings(layout, origin))


def paid_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves of the side to move that `dice` pay for. Two rays may give the same move."""
    for origin, piece in pieces(layout):
        if piece.color is layout.side and has_die(layout.rules, dice, piece.kind):
            moves = sorted(set(piece_moves(layout, piece, origin)))
            yield from (move for move in moves if can_pay(dice, layout, move))


def pseudo_moves(layout: Layout, dice: Roll = ONE_OF_EACH) -> Moves:
    """The paid moves, whether they are safe or not. A game that is over has none."""
    return () if is_over(layout) else tuple(paid_moves(layout, dice))


@amended("safety")
def no_self_check(layout: Layout, move: Move) -> bool:
    """Where this rule holds, a move may not leave its own king attacked, unless it wins."""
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
