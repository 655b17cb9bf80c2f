"""A board is a layout with dice, clocks and what it remembers of a begun turn."""

from dataclasses import dataclass

from dicechess.model.amendment import amended
from dicechess.model.dice import NO_DICE, Roll
from dicechess.model.layout import NO_SQUARES, Layout
from dicechess.support.values import Count, Drawn, changed, value

NO_MEMORY = {"late_pawns": NO_SQUARES, "moved": NO_SQUARES, "spare": None, "ended_by": None}


@value
@dataclass(frozen=True, repr=False)
class Board(Layout, Drawn):
    """A game at one moment. Get one from `parse`, `diagram` or play: the constructor is private."""

    dice: Roll = NO_DICE  # those not yet spent
    clock: Count = 0  # the moves since the last pawn move or capture
    move_number: Count = 1
    spare: int | None = None  # in a begun turn, how many dice it may leave unspent


def layout_of(board: Layout) -> Layout:
    """A board without its dice and clocks."""
    if not isinstance(board, Board):
        return board
    history = board.rights, board.targets, board.late_pawns, board.moved, board.ended_by
    return Layout(board.cells, board.side, board.rules, *history)


def is_begun(board: Board) -> bool:
    """Whether the side to move has made a move in this turn."""
    return board.spare is not None


def is_spent(board: Board) -> bool:
    """Whether a begun turn has no dice left."""
    return is_begun(board) and not board.dice


@amended("new dice")
def with_dice(board: Board, dice: Roll) -> Board:
    """A copy of `board` at the start of a turn with these dice."""
    return changed(board, dice=dice, **NO_MEMORY)
