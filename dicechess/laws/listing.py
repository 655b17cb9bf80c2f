"""The moves that the pieces can make, the dice pay for, and the rules allow: lazily, in order."""

from collections.abc import Iterable

from toolz import concat

from dicechess.laws.attack import in_check
from dicechess.laws.castling import castle_of, castles_from, hindrance
from dicechess.laws.effects import after, changes, kings_gained
from dicechess.laws.payment import can_pay, has_die
from dicechess.slide import slide, take_while_valid
from dicechess.state.answers import kept_by, targets_added_by
from dicechess.state.board import Board
from dicechess.state.landing import promotions
from dicechess.state.layout import Layout, holds_king, mover_of, piece_at, pieces
from dicechess.state.move import Move, Moves
from dicechess.state.victory import is_king_taken, is_over
from dicechess.support.values import trusted
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.house_rule import HouseRule
from dicechess.terms.piece import KING, PAWN, Piece
from dicechess.terms.rules import marked
from dicechess.vectors import FIRST_RANK, MovingVector, Position, moving_vectors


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
    return (*along_rays, *castlings(layout, origin))


def moves_added_by(rule: HouseRule, layout: Layout, piece: Piece, origin: Position) -> Moves:
    """A house rule's targets, less those that no move may have."""
    targets = (at for at in targets_added_by(rule, layout, origin) if may_land(layout, piece, at))
    moves = (Move(origin, at, kind) for at in targets for kind in promotions(layout, piece, at))
    return tuple(move for move in moves if move.target != origin and not castle_of(layout, move))


def may_land(layout: Layout, piece: Piece, target: Position) -> bool:
    if holds_king(layout, target) and not layout.rules.king_capture_wins:
        return False
    is_pawn_at_home = piece.kind is PAWN and target.rank == FIRST_RANK[piece.color]
    return not is_pawn_at_home and piece_at(layout, target) != (piece.color, KING)


def added_moves(layout: Layout, piece: Piece, origin: Position) -> dict[Move, HouseRule]:
    """Each with the first rule that adds it."""
    rules = reversed(marked(layout.rules, "adds"))
    return {move: rule for rule in rules for move in moves_added_by(rule, layout, piece, origin)}


def adding_rule(layout: Layout, move: Move) -> HouseRule | None:
    """None for a move that the usual rules have too."""
    piece = mover_of(layout, move)
    rule = added_moves(layout, piece, move.origin).get(move)
    return rule if rule and move not in piece_moves(layout, piece, move.origin) else None


def own_piece_only(layout: Layout, piece: Piece) -> bool:
    return piece.color is layout.side


def paid_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves of the side to move that `dice` pay for."""
    for origin, piece in pieces(layout):
        if own_piece_only(layout, piece) and has_die(layout.rules, dice, piece.kind):
            moves = {*piece_moves(layout, piece, origin), *added_moves(layout, piece, origin)}
            yield from (move for move in sorted(moves) if can_pay(dice, layout, move))


def no_self_check(layout: Layout, move: Move) -> bool:
    """Where this rule holds, a move may not leave its own king attacked, unless it wins."""
    if not layout.rules.self_check:
        return True
    return not in_check(reached := after(layout, move)) or is_king_taken(reached)


def keeps_its_king(layout: Layout, move: Move) -> bool:
    """A house rule's changes may not remove the mover's own king."""
    squares = changes(layout, move) if marked(layout.rules, "changes") else {}
    return not kings_gained(layout, squares, layout.side)


def safe_moves(layout: Layout, moves: Iterable[Move]) -> Iterable[Move]:
    return (move for move in moves if keeps_its_king(layout, move) and no_self_check(layout, move))


def kept_moves(layout: Layout, moves: Iterable[Move]) -> Iterable[Move]:
    """Each house rule that restricts keeps some of what the one before it kept."""
    for rule in marked(layout.rules, "keeps", "allows"):
        moves = kept_by(rule, layout, tuple(moves))
    return moves


def allowed_moves(layout: Layout, dice: Roll) -> Iterable[Move]:
    """The moves that pass every rule but `max-dice`. Every turn is made of these."""
    if is_over(layout) or layout.ended_by:
        return ()
    return kept_moves(layout, safe_moves(layout, paid_moves(layout, dice)))


def pseudo_moves(board: Layout, dice: Roll = ONE_OF_EACH) -> Moves:
    """None once the game is over. On a house rule's board, only a king's capture counts as that."""
    has_ended = is_over(board) if isinstance(board, Board) else is_king_taken(board)
    return () if has_ended else tuple(paid_moves(board, dice))
