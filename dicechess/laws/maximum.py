"""The maximum: a turn spends as many dice as any sequence of moves can, or ends sooner."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from dicechess.laws.chance import chances
from dicechess.laws.effects import handed_over, make_move, played
from dicechess.laws.ending import has_no_turn
from dicechess.laws.listing import allowed_moves
from dicechess.laws.payment import pay
from dicechess.state.board import Board, with_dice
from dicechess.state.layout import Layout
from dicechess.state.move import Moves, Turn
from dicechess.state.victory import is_over, is_won_by
from dicechess.support.values import trusted
from dicechess.terms.dice import Roll


class MoveSequence(NamedTuple):
    moves: Moves
    reached: Layout
    left: Roll


def sequences(layout: Layout, dice: Roll, earlier: Moves = ()) -> Iterator[MoveSequence]:
    """Every sequence of one or more moves that `dice` pay for, in order."""
    for move in allowed_moves(layout, dice):
        sequence = MoveSequence((*earlier, move), played(layout, move), pay(dice, layout, move))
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


def is_complete(reached: Layout, left: Roll, spare: int) -> bool:
    """A turn is complete when only its spare dice are left, or it or the game has ended.

    Without the maximum nobody looks ahead, so it is complete too when no die can be spent.
    """
    may_stop = not reached.rules.max_dice and not any(allowed_moves(reached, left))
    return len(left) == spare or is_over(reached) or bool(reached.ended_by) or may_stop


def complete_sequences(board: Board) -> Iterator[MoveSequence]:
    spare = spare_dice(board)
    found = sequences(board, board.dice)
    return (each for each in found if is_complete(each.reached, each.left, spare))


def finishes(board: Board) -> Iterator[Turn]:
    """Every way to complete the turn, in order."""
    return (trusted(Turn, *each.moves) for each in complete_sequences(board))


def winning_turns(board: Board) -> Iterator[Turn]:
    """A house rule may name the winner only at the handover, so a pass can win too."""
    must_pass = not (any(finishes(board)) or has_no_turn(board))
    passes = [MoveSequence((), board, board.dice)] if must_pass else []
    for moves, reached, _ in chain(passes, complete_sequences(board)):
        if is_won_by(reached if is_over(reached) else handed_over(reached), board.side):
            yield trusted(Turn, *moves)


def has_a_turn(turns: Iterable[Turn]) -> bool:
    """`any` would overlook a pass."""
    return any(True for _ in turns)


def is_done(board: Board) -> bool:
    """Whether the moves that led to `board` complete its turn."""
    return board.spare is not None and is_complete(board, board.dice, board.spare)


def first_moves(board: Board) -> Moves:
    """The moves after which the turn is complete, or can be completed."""
    spare = spare_dice(board)
    reached = {move: make_move(board, move, spare) for move in allowed_moves(board, board.dice)}
    return tuple(move for move, then in reached.items() if is_done(then) or any(finishes(then)))


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    rolled = (with_dice(board, roll) for roll in chances(board))
    return tuple(each.dice for each in rolled if has_a_turn(winning_turns(each)))
