"""The turns and the rolls that win at once."""

from collections.abc import Iterable, Iterator
from itertools import chain

from dicechess.laws.chance import chances
from dicechess.laws.effects import handed_over
from dicechess.laws.maximum import MoveSequence, complete_sequences, must_pass
from dicechess.laws.victory import is_over, is_won_by
from dicechess.state.board import Board, with_dice
from dicechess.state.move import Turn
from dicechess.support.values import trusted
from dicechess.terms.dice import Roll


def has_a_turn(turns: Iterable[object]) -> bool:
    """`any` would overlook a pass."""
    return any(True for _ in turns)


def winning_turns(board: Board) -> Iterator[Turn]:
    """A house rule may name the winner only at the handover, so a pass can win too."""
    passes = [MoveSequence((), board, board.dice)] if must_pass(board) else []
    for moves, reached, _ in chain(passes, complete_sequences(board)):
        if is_won_by(reached if is_over(reached) else handed_over(reached), board.side):
            yield trusted(Turn, *moves)


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    rolled = (with_dice(board, roll) for roll in chances(board))
    return tuple(each.dice for each in rolled if has_a_turn(winning_turns(each)))
