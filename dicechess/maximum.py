"""The maximum: a turn spends as many dice as any sequence of moves can, or takes the king."""

from collections.abc import Iterator
from typing import NamedTuple

from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.effects import after
from dicechess.layout import Layout, is_over
from dicechess.move import Moves, Turn
from dicechess.moves import paid_moves, safe_moves
from dicechess.payment import pay
from dicechess.plumbing import shortcut


class Sequence(NamedTuple):
    moves: Moves
    reached: Layout
    left: Roll


def sequences(layout: Layout, dice: Roll, played: Moves = ()) -> Iterator[Sequence]:
    """Every sequence of one or more moves that `dice` pay for, in order."""
    for move in safe_moves(layout, paid_moves(layout, dice)):
        sequence = Sequence((*played, move), after(layout, move), pay(dice, layout, move))
        yield sequence
        if sequence.left:
            yield from sequences(sequence.reached, sequence.left, sequence.moves)


@shortcut("search.fewest_left")
def fewest_left(layout: Layout, dice: Roll) -> int:
    """The fewest dice that any sequence leaves. Sequences that take the king count too."""
    for count in range(len(dice)):
        if any(len(sequence.left) == count for sequence in sequences(layout, dice)):
            return count
    return len(dice)


def spare_dice(board: Board) -> int:
    """How many dice this turn may leave. A begun turn remembers it."""
    return fewest_left(board, board.dice) if board.spare is None else board.spare


def is_complete(reached: Layout, left: Roll, spare: int) -> bool:
    """A turn is complete when only its spare dice are left, or the king is taken.

    Without the maximum nobody looks ahead, so it is complete too when no die can be spent.
    """
    may_stop = not reached.rules.max_dice and not paid_moves(reached, left)
    return len(left) == spare or is_over(reached) or may_stop


@shortcut("search.finishes")
def finishes(board: Board) -> Iterator[Turn]:
    """Every way to complete the turn, in order."""
    spare = spare_dice(board)
    found = sequences(board, board.dice)
    return (Turn(moves) for moves, reached, left in found if is_complete(reached, left, spare))
