"""Rolls and turns at random. The chance comes in as an argument."""

from collections.abc import Callable
from random import Random

import dicechess as dc
from dicechess.board import awaits_roll, with_dice
from dicechess.games.game import Game
from dicechess.piece import KINDS

Below = Callable[[int], int]  # below(n) is a number from 0 to n - 1


def throw(below: Below, rules: dc.Rules) -> dc.Roll:
    return dc.Roll(KINDS[below(6)] for _ in range(rules.dice))


def chance_for(game: Game, seed: int, purpose: str) -> Random:
    """It depends on the seed and the turn alone, so undoing or resuming never rolls anew."""
    return Random(f"{seed} {len(game)} {purpose}")


def next_rolled(game: Game, seed: int) -> dc.Board:
    board = game.board
    if not awaits_roll(board):
        return board
    return with_dice(board, throw(chance_for(game, seed, "dice").randrange, board.rules))


def random_turn(below: Below, board: dc.Board) -> dc.Turn:
    """A legal turn, chosen one micro-move at a time."""
    if not (moves := dc.legal_moves(board)):
        return dc.Turn()
    move = moves[below(len(moves))]
    after = dc.step(board, move)
    return dc.Turn((move, *(random_turn(below, after) if after.dice else ())))
