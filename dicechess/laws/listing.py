"""The moves that the pieces can make, the dice pay for, and the rules allow: lazily, in order."""

from collections.abc import Iterable

from toolz import concat

from dicechess.laws.attack import in_check
from dicechess.laws.castling import castles_from, hindrance
from dicechess.laws.effects import after
from dicechess.laws.payment import can_pay, has_die
from dicechess.slide import slide, take_while_valid
from dicechess.state.answers import kept_by
from dicechess.state.board import Board
from dicechess.state.landing import promotions
from dicechess.state.layout import Layout, holds_king, pieces
from dicechess.state.move import Move, Moves
from dicechess.state.reads import by_reads
from dicechess.state.victory import is_over
from dicechess.support.values import trusted
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.piece import Piece
from dicechess.vectors import MovingVector, Position, moving_vectors


@by_reads
def moves_along(layout: Layout, piece: Piece, origin: Position, vector: MovingVector) -> Moves:
    """The end of the pipeline: each valid square becomes a move, or one for each promotion."""
    return tuple(
        trusted(Move, origin, step.target, promotion)
        for step in take_while_valid(layout, origin, slide(vector, origin))
        for promotion in promotions(layout, piece, step.target)
    )


def castlings(layout: Layout, origin: Position) -> Moves:
    castles = castles_from(layout, origin)
    return tuple(move for move, castle in castles.items() if not hindrance(layout, castle))


@by_reads
def piece_moves(layout: Layout, piece: Piece, origin: Position) -> Moves:
    vectors = moving_vectors(piece, layout.rules)
    along_rays = concat(moves_along(layout, piece, origin, vector) for vector in vectors)
    return tuple(sorted({*along_rays, *castlings(layout, origin)}))


def own_piece_only(layout: Layout, piece: Piece) -> bool:
    return piece.color is layout.side


def paid_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves of the side to move that `dice` pay for. Nothing moves once the game is over."""
    if is_over(layout):
        return ()
    return (
        move
        for origin, piece in pieces(layout)
        if own_piece_only(layout, piece) and has_die(dice, layout.rules, piece.kind)
        for move in piece_moves(layout, piece, origin)
        if can_pay(dice, layout, move)
    )


def no_self_check(layout: Layout, move: Move) -> bool:
    """Where this rule holds, a move may not leave its own king attacked, unless it wins."""
    applies = layout.rules.self_check and not holds_king(layout, move.target)
    return not (applies and in_check(after(layout, move)))


def safe_moves(layout: Layout, moves: Iterable[Move]) -> Iterable[Move]:
    return (move for move in moves if no_self_check(layout, move))


def kept_moves(layout: Layout, moves: Iterable[Move]) -> Iterable[Move]:
    """Each house rule that restricts keeps some of what the one before it kept."""
    for rule in layout.rules.house:
        moves = kept_by(rule, layout, tuple(moves))
    return moves


def allowed_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves that pass every rule but `max-dice`. Every turn is made of these."""
    return kept_moves(layout, safe_moves(layout, paid_moves(layout, dice)))


def pseudo_moves(board: Board) -> Moves:
    """The dice moves; or, on a board without dice, all moves."""
    return tuple(paid_moves(board, board.dice or ONE_OF_EACH))
