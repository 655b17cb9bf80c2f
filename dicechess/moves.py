"""The moves that the pieces can make, the dice pay for, and the rules allow. All are sorted."""

from collections.abc import Iterable

from toolz import concat

from dicechess.attacks import in_check
from dicechess.board import Board
from dicechess.castling import castles_from, hindrance
from dicechess.dice import ONE_OF_EACH, Roll
from dicechess.effects import after
from dicechess.house_rule import HouseRule
from dicechess.landing import promotions
from dicechess.layout import Layout, holds_king, layout_of, mover_of, pieces
from dicechess.move import Move, Moves
from dicechess.payment import can_pay, has_die
from dicechess.piece import Kind, Piece
from dicechess.plumbing.tidy import limited
from dicechess.plumbing.values import real, trusted
from dicechess.slide import slide, take_while_valid
from dicechess.vectors import MovingVector, Position, SquareLike, moving_vectors
from dicechess.victory import is_over

__all__ = ["all_moves", "dice_moves", "moves_from", "moves_of_kind"]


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


def piece_moves(layout: Layout, piece: Piece, origin: Position) -> Moves:
    vectors = moving_vectors(piece, layout.rules)
    along_rays = concat(moves_along(layout, piece, origin, vector) for vector in vectors)
    return tuple(sorted({*along_rays, *castlings(layout, origin)}))


def own_piece_only(layout: Layout, piece: Piece) -> bool:
    return piece.color is layout.side


def paid_moves(layout: Layout, dice: Roll) -> Moves:
    """The moves of the side to move that `dice` pay for. Nothing moves once the game is over."""
    if is_over(layout):
        return ()
    return tuple(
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


def safe_moves(layout: Layout, moves: Moves) -> Moves:
    return tuple(move for move in moves if no_self_check(layout, move))


def kept_by(rule: HouseRule, layout: Layout, moves: Moves) -> Moves:
    """A house rule that restricts keeps some of the moves on offer, and can add none."""
    if rule.hook == "wins" or not moves:
        return moves
    try:
        if rule.hook == "allows":
            return tuple(move for move in moves if rule(layout, move))
        answer = rule(layout, moves)
        is_list = isinstance(answer, Iterable)
        kept = {real(Move, each) for each in limited(answer, "moves")} if is_list else None
    except Exception as error:
        raise rule.fault(layout, error) from error
    if kept is None:
        raise rule.fault(layout, f"returned {answer!r}, which is no list of moves")
    if strange := kept.difference(moves):
        raise rule.fault(layout, f"returned {min(strange, key=str)}, which is no move on offer")
    return tuple(filter(kept.__contains__, moves))


def kept_moves(layout: Layout, moves: Moves) -> Moves:
    """Each house rule sees what the one before it kept."""
    for rule in layout.rules.house:
        moves = kept_by(rule, layout_of(layout), moves)
    return moves


def allowed_moves(layout: Layout, dice: Roll) -> Moves:
    """The moves that pass every rule but `max-dice`. Every turn is made of these."""
    return kept_moves(layout, safe_moves(layout, paid_moves(layout, dice)))


def all_moves(board: Layout) -> Moves:
    """The pseudo-legal moves of the side to move, whatever the dice show.

    >>> len(all_moves(dc.START))
    20
    """
    return paid_moves(real(Layout, board), ONE_OF_EACH)


def dice_moves(board: Board) -> Moves:
    """The pseudo-legal moves that the unspent dice can pay for.

    >>> [str(move) for move in dice_moves(dc.roll(dc.START, "NNQ"))]
    ['b1a3', 'b1c3', 'g1f3', 'g1h3']
    """
    return paid_moves(board, real(Board, board).dice)


def pseudo_moves(board: Board) -> Moves:
    """The dice moves; or, on a board without dice, all moves."""
    return paid_moves(board, board.dice or ONE_OF_EACH)


def moves_from(board: Layout, origin: SquareLike) -> Moves:
    """The pseudo-legal moves of the piece on `origin`, if it belongs to the side to move.

    >>> [str(move) for move in moves_from(dc.START, "e2")]
    ['e2e3', 'e2e4']
    """
    origin = real(Position, origin)
    return tuple(move for move in all_moves(board) if move.origin == origin)


def moves_of_kind(board: Layout, kind: Kind | str) -> Moves:
    """The pseudo-legal moves of the mover's pieces of one kind. Castling is the king's.

    >>> len(moves_of_kind(dc.START, dc.PAWN))
    16
    """
    kind = real(Kind, kind)
    return tuple(move for move in all_moves(board) if mover_of(board, move).kind is kind)
