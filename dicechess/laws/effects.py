"""What a valid micro-move does, and what the end of a turn does. Nothing is checked."""

from functools import partial, reduce

from dicechess.laws.castling import castle_of, rights_after
from dicechess.laws.payment import pay
from dicechess.state.board import Board, with_dice
from dicechess.state.enpassant import late_pawns_after, maker, taken_square, targets_after
from dicechess.state.layout import Layout, mover_of, piece_at, placed
from dicechess.state.move import Move, Turn
from dicechess.state.victory import is_over
from dicechess.support.values import changed, trusted
from dicechess.terms.dice import NO_DICE
from dicechess.terms.piece import BLACK, PAWN, Piece
from dicechess.vectors import Position

Changes = dict[Position, Piece | None]


def changes(layout: Layout, move: Move) -> Changes:
    """The squares that `move` empties and fills."""
    piece = mover_of(layout, move)
    if castle := castle_of(layout, move):
        arrivals = {each.target: mover_of(layout, each) for each in castle}
        return {each.origin: None for each in castle} | arrivals
    arriving = trusted(Piece, piece.color, move.promotion) if move.promotion else piece
    return {move.origin: None, taken_square(layout, move): None, move.target: arriving}


def after(layout: Layout, move: Move) -> Layout:
    """The layout after `move`, with the same side still to move."""
    squares = changes(layout, move)
    cells, rights = placed(layout, squares), rights_after(layout, move)
    targets, late_pawns = targets_after(layout, move), late_pawns_after(layout, move)
    moved = moved_after(layout.moved, squares) if layout.rules.house else layout.moved
    return Layout(cells, layout.side, layout.rules, rights, targets, late_pawns, moved)


def moved_after(moved: frozenset[Position], squares: Changes) -> frozenset[Position]:
    """A piece has moved if it stands where a move of this turn put it."""
    return moved.difference(squares).union(filter(squares.get, squares))


def handed_over(layout: Layout) -> Layout:
    """The other side is to move, and only the targets of this turn are left."""
    targets = frozenset(target for target in layout.targets if maker(target) is layout.side)
    return Layout(layout.cells, layout.side.other, layout.rules, layout.rights, targets)


def resets_clock(layout: Layout, move: Move) -> bool:
    return mover_of(layout, move).kind is PAWN or captured(layout, move) is not None


def make_move(board: Board, move: Move, spare: int) -> Board:
    """The board after `move`, in a turn that may leave `spare` dice unspent."""
    clock, left = 0 if resets_clock(board, move) else board.clock + 1, pay(board.dice, board, move)
    return changed(board, **vars(after(board, move)), dice=left, clock=clock, spare=spare)


def captured(layout: Layout, move: Move) -> Piece | None:
    taken = piece_at(layout, taken_square(layout, move))
    return taken if taken and taken.color is not layout.side else None


def end_turn(board: Board) -> Board:
    """Drop the dice and hand over. A turn that has ended the game is not handed over."""
    if is_over(board):
        return with_dice(board, NO_DICE)
    move_number = board.move_number + (1 if board.side is BLACK else 0)
    return changed(with_dice(board, NO_DICE), **vars(handed_over(board)), move_number=move_number)


def after_turn(board: Board, turn: Turn) -> Board:
    """The board after a turn known to be legal."""
    return end_turn(reduce(partial(make_move, spare=0), turn, board))
