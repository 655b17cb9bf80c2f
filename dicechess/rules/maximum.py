"""The maximum: a turn spends as many dice as any sequence of moves can, or ends sooner."""

from collections.abc import Iterator
from typing import NamedTuple

from toolz import unique

from dicechess.model.amendment import amended
from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.layout import Layout
from dicechess.model.move import PASS, Move, Moves, Turn
from dicechess.rules.effects import after, after_turn, end_turn, make_move
from dicechess.rules.ending import has_no_turn
from dicechess.rules.generation import allowed_moves
from dicechess.rules.payment import pay
from dicechess.rules.victory import is_over


class MoveSequence(NamedTuple):
    """Some moves, the layout that they reach, and the dice that they leave."""

    moves: Moves
    reached: Layout
    left: Roll


def sequences(layout: Layout, dice: Roll, earlier: Moves = ()) -> Iterator[MoveSequence]:
    """Every sequence of one or more moves that `dice` pay for, in order."""
    for move in allowed_moves(layout, dice):
        sequence = MoveSequence((*earlier, move), after(layout, move), pay(dice, layout, move))
        yield sequence
        if sequence.left:
            yield from sequences(sequence.reached, sequence.left, sequence.moves)


def fewest_left(layout: Layout, dice: Roll) -> int:
    """The fewest dice that any sequence leaves. Sequences that end the game count too."""
    for count in range(len(dice)):
        if any(len(sequence.left) == count for sequence in sequences(layout, dice)):
            return count
    return len(dice)


def spare_dice(board: Board) -> int:
    """How many dice this turn may leave. A begun turn remembers it."""
    return fewest_left(board, board.dice) if board.spare is None else board.spare


@amended("complete")
def is_complete(reached: Layout, left: Roll, spare: int) -> bool:
    """Whether a turn is complete: only its spare dice are left, or the game is over.

    Without the maximum nobody looks ahead, so it is complete too when no die can be spent.
    """
    may_stop = not reached.rules.max_dice and not any(allowed_moves(reached, left))
    return len(left) == spare or is_over(reached) or may_stop


def complete_sequences(board: Board) -> Iterator[MoveSequence]:
    spare = spare_dice(board)
    found = sequences(board, board.dice)
    return (each for each in found if is_complete(each.reached, each.left, spare))


def finishes(board: Board) -> Iterator[Turn]:
    """Every way to complete the turn, in order."""
    return (Turn(each.moves) for each in complete_sequences(board))


def must_pass(board: Board) -> bool:
    """Whether the side to move has no move, though its game goes on."""
    return not (any(finishes(board)) or has_no_turn(board))


def legal_turns(board: Board) -> Iterator[Turn]:
    """Every legal turn, in order. With no move, the only one is a pass."""
    return iter([PASS]) if must_pass(board) else finishes(board)


def count_turns(board: Board) -> int:
    return sum(1 for _ in legal_turns(board))


def successors(board: Board) -> dict[Board, Turn]:
    """Each board that a legal turn reaches, with the first turn that does."""
    reached = ((after_turn(board, turn), turn) for turn in legal_turns(board))
    return dict(unique(reached, lambda pair: pair[0]))


def is_done(board: Board) -> bool:
    """Whether the moves that led to `board` complete its turn."""
    return board.spare is not None and is_complete(board, board.dice, board.spare)


def advance(board: Board, move: Move) -> Board | None:
    """The board after `move`, or None if no legal turn begins so. A whole turn is handed over."""
    if move not in allowed_moves(board, board.dice):
        return None
    reached = make_move(board, move, spare_dice(board))
    if is_done(reached):
        return end_turn(reached)
    return reached if any(finishes(reached)) else None


def first_moves(board: Board) -> Moves:
    """The moves after which the turn is complete, or can be completed."""
    return tuple(move for move in allowed_moves(board, board.dice) if advance(board, move))


def is_legal(board: Board, turn: Turn) -> bool:
    """Whether `turn` is among the legal turns, without listing them."""
    spare = spare_dice(board)
    for move in turn:
        if is_done(board) or move not in allowed_moves(board, board.dice):
            return False
        board = make_move(board, move, spare)
    return is_done(board) if turn else must_pass(board)
