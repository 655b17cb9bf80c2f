"""Winning turns and random ones, straight from the laws. Each has a search that equals it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from dicechess.model.board import Board, with_dice
from dicechess.model.dice import Roll
from dicechess.model.move import PASS, Turn
from dicechess.rules.effects import handed_over, make_move
from dicechess.rules.generation import allowed_moves
from dicechess.rules.maximum import MoveSequence, complete_sequences, is_done, must_pass, spare_dice
from dicechess.rules.rolling import chances
from dicechess.rules.victory import is_over, is_won_by


def has_a_turn(turns: Iterable[object]) -> bool:
    """Whether there is any turn. `any` would overlook a pass."""
    return any(True for _ in turns)


def winning_turns(board: Board) -> Iterator[Turn]:
    """The legal turns that win.

    A house rule may name the winner only at the handover, so a pass can win too.
    """
    passes = [MoveSequence((), board, board.dice)] if must_pass(board) else []
    for moves, reached, _ in chain(passes, complete_sequences(board)):
        if is_won_by(reached if is_over(reached) else handed_over(reached), board.side):
            yield Turn(moves)


def winning_rolls(board: Board) -> tuple[Roll, ...]:
    rolled = (with_dice(board, roll) for roll in chances(board))
    return tuple(each.dice for each in rolled if has_a_turn(winning_turns(each)))


def random_turn(board: Board, rng: Random) -> Turn:
    """Draw a turn move by move. A move that leads to no complete turn is dropped for another."""
    moves = list(allowed_moves(board, board.dice))
    spare = spare_dice(board)
    while moves:
        move = moves.pop(rng.randrange(len(moves)))
        if is_done(reached := make_move(board, move, spare)):
            return Turn([move])
        if rest := random_turn(reached, rng):
            return Turn([move, *rest])
    return PASS
