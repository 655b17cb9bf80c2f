"""What a valid move does, and what the end of a turn does. Nothing is checked."""

from functools import partial, reduce

from dicechess.model.amendment import amended
from dicechess.model.board import Board, with_dice
from dicechess.model.dice import NO_DICE
from dicechess.model.layout import Changes, Layout, Squares, mover_of, piece_at, placed
from dicechess.model.move import Move, Turn
from dicechess.model.piece import BLACK, PAWN, Piece
from dicechess.rules.castling import castle_of, rights_after
from dicechess.rules.en_passant import (
    late_pawns_after,
    side_that_left,
    taken_square,
    targets_after,
    targets_left,
)
from dicechess.rules.payment import pay
from dicechess.rules.victory import is_over
from dicechess.support.values import changed


@amended("changes")
def changes(layout: Layout, move: Move) -> Changes:
    """The squares that `move` empties and fills."""
    piece = mover_of(layout, move)
    if castle := castle_of(layout, move):
        arrivals = {each.target: mover_of(layout, each) for each in castle}
        return {each.origin: None for each in castle} | arrivals
    arriving = Piece(piece.color, move.promotion) if move.promotion else piece
    return {move.origin: None, taken_square(layout, move): None, move.target: arriving}


@amended("history")
def with_changes(layout: Layout, move: Move, squares: Changes) -> Layout:
    """The layout with these squares changed. The rights and targets follow the pieces."""
    return Layout(
        placed(layout, squares),
        layout.side,
        layout.rules,
        rights_after(layout, squares),
        targets_after(layout, squares, targets_left(layout, move, squares)),
        late_pawns_after(layout, squares),
    )


@amended("after")
def after(layout: Layout, move: Move) -> Layout:
    """The layout after `move`, with the same side still to move."""
    return with_changes(layout, move, changes(layout, move))


def captured(layout: Layout, move: Move) -> Piece | None:
    """The piece that `move` takes. A king that castles onto its own rook takes nothing."""
    taken = piece_at(layout, taken_square(layout, move))
    return None if taken and castle_of(layout, move) else taken


def resets_clock(layout: Layout, move: Move) -> bool:
    return mover_of(layout, move).kind is PAWN or captured(layout, move) is not None


def make_move(board: Board, move: Move, spare: int) -> Board:
    """The board after `move`, in a turn that may leave `spare` dice unspent."""
    clock = 0 if resets_clock(board, move) else board.clock + 1
    left = pay(board.dice, board, move)
    return changed(board, **vars(after(board, move)), dice=left, clock=clock, spare=spare)


def handed_over(layout: Layout) -> Layout:
    """The layout with the other side to move. Only the targets of this turn are left."""
    targets = Squares(target for target in layout.targets if side_that_left(target) is layout.side)
    return Layout(layout.cells, layout.side.other, layout.rules, layout.rights, targets)


def end_turn(board: Board) -> Board:
    """Drop the dice and hand over. A turn that has ended the game is not handed over."""
    if is_over(board):
        return with_dice(board, NO_DICE)
    move_number = board.move_number + (1 if board.side is BLACK else 0)
    return changed(with_dice(board, NO_DICE), **vars(handed_over(board)), move_number=move_number)


def after_turn(board: Board, turn: Turn) -> Board:
    """The board after a turn known to be legal."""
    return end_turn(reduce(partial(make_move, spare=0), turn, board))
