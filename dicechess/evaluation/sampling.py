"""A turn at random: each micro-move is any of the legal ones, all alike."""

from random import Random

from dicechess.laws.effects import make_move
from dicechess.laws.listing import allowed_moves
from dicechess.laws.maximum import is_done, spare_dice
from dicechess.state.board import Board
from dicechess.state.move import PASS, Turn
from dicechess.support.values import trusted


def random_turn(board: Board, chance: Random) -> Turn:
    """A move that leads to no complete turn is dropped for another."""
    moves = list(allowed_moves(board, board.dice))
    spare = spare_dice(board)
    while moves:
        move = moves.pop(chance.randrange(len(moves)))
        if is_done(reached := make_move(board, move, spare)):
            return trusted(Turn, move)
        if rest := random_turn(reached, chance):
            return trusted(Turn, move, *rest)
    return PASS
