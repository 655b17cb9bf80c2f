"""What a valid micro-move does, and what the end of a turn does. Nothing is checked."""

from functools import partial, reduce

from dicechess.laws.castling import castle_of, rights_after
from dicechess.laws.payment import pay
from dicechess.state.answers import Changes, changes_by, first_that_says
from dicechess.state.board import Board, with_dice
from dicechess.state.enpassant import (
    late_pawns_after,
    maker,
    taken_square,
    targets_after,
    targets_left,
)
from dicechess.state.layout import Layout, Squares, layout_of, mover_of, piece_at, placed
from dicechess.state.move import Move, Turn
from dicechess.state.victory import is_over
from dicechess.support.values import changed, trusted
from dicechess.terms.dice import NO_DICE
from dicechess.terms.piece import BLACK, KING, PAWN, Color, Piece
from dicechess.terms.rules import marked


def usual_changes(layout: Layout, move: Move) -> Changes:
    piece = mover_of(layout, move)
    if castle := castle_of(layout, move):
        arrivals = {each.target: mover_of(layout, each) for each in castle}
        return {each.origin: None for each in castle} | arrivals
    arriving = trusted(Piece, piece.color, move.promotion) if move.promotion else piece
    return {move.origin: None, taken_square(layout, move): None, move.target: arriving}


def changes(layout: Layout, move: Move) -> Changes:
    """The squares that `move` empties and fills. Each house rule writes over what came before."""
    squares = usual_changes(layout, move)
    for rule in marked(layout.rules, "changes"):
        squares |= (own := changes_by(rule, layout, move))
        if any(piece and piece.kind is PAWN and at.rank in (0, 7) for at, piece in own.items()):
            raise rule.fault(layout_of(layout), f"put a pawn on a first or last rank, after {move}")
        if own and any(kings_gained(layout, squares, color) > 0 for color in Color):
            raise rule.fault(layout_of(layout), f"made a second king, after {move}")
    return squares


def kings_gained(layout: Layout, squares: Changes, color: Color) -> int:
    king = color, KING
    return sum((piece == king) - (piece_at(layout, at) == king) for at, piece in squares.items())


def after(layout: Layout, move: Move) -> Layout:
    """The layout after `move`, with the same side still to move."""
    squares = changes(layout, move)
    cells, rights = placed(layout, squares), rights_after(layout, squares)
    targets = targets_after(layout, squares, targets_left(layout, move, squares))
    moved = moved_after(layout.moved, squares) if layout.rules.house else layout.moved
    late_pawns = late_pawns_after(layout, squares)
    return Layout(cells, layout.side, layout.rules, rights, targets, late_pawns, moved)


def ending_rule(layout: Layout, move: Move) -> str | None:
    """The house rule by which `move` ends the turn."""
    return first_that_says(layout, "ends", move)


def played(layout: Layout, move: Move) -> Layout:
    reached, rule = after(layout, move), ending_rule(layout, move)
    return changed(reached, ended_by=rule) if rule else reached


def moved_after(moved: Squares, squares: Changes) -> Squares:
    """A piece has moved if it stands where a move of this turn put it."""
    return Squares(moved.difference(squares).union(filter(squares.get, squares)))


def handed_over(layout: Layout) -> Layout:
    """The other side is to move, and only the targets of this turn are left."""
    targets = Squares(target for target in layout.targets if maker(target) is layout.side)
    return Layout(layout.cells, layout.side.other, layout.rules, layout.rights, targets)


def resets_clock(layout: Layout, move: Move) -> bool:
    return mover_of(layout, move).kind is PAWN or captured(layout, move) is not None


def make_move(board: Board, move: Move, spare: int) -> Board:
    """The board after `move`, in a turn that may leave `spare` dice unspent."""
    clock, left = 0 if resets_clock(board, move) else board.clock + 1, pay(board.dice, board, move)
    return changed(board, **vars(played(board, move)), dice=left, clock=clock, spare=spare)


def captured(layout: Layout, move: Move) -> Piece | None:
    taken = piece_at(layout, taken_square(layout, move))
    return None if taken and castle_of(layout, move) else taken


def end_turn(board: Board) -> Board:
    """Drop the dice and hand over. A turn that has ended the game is not handed over."""
    if is_over(board):
        return with_dice(board, NO_DICE)
    move_number = board.move_number + (1 if board.side is BLACK else 0)
    return changed(with_dice(board, NO_DICE), **vars(handed_over(board)), move_number=move_number)


def after_turn(board: Board, turn: Turn) -> Board:
    """The board after a turn known to be legal."""
    return end_turn(reduce(partial(make_move, spare=0), turn, board))
