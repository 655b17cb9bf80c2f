"""Rolls at random. The chance comes in as an argument."""

from random import Random

import dicechess as dc
from dicechess.games.game import Game
from dicechess.model.board import with_dice
from dicechess.model.piece import KINDS
from dicechess.notation.arguments import as_board
from dicechess.rules.rolling import dice_to_throw
from dicechess.support.text import quoted
from dicechess.support.values import changed, trusted


def thrown(board: dc.Board, chance: Random) -> dc.Board:
    """`board` with a roll. Seeds rest on throwing die by die."""
    faces = (die[chance.randrange(len(die))] for die in dice_to_throw(board))
    return with_dice(board, trusted(dc.Roll, *sorted(faces, key=KINDS.index)))


def as_rng(chance: Random) -> Random:
    if not hasattr(chance, "randrange"):
        raise dc.ParseError("chance", f"{quoted(chance)} is not a random.Random, such as Random(1)")
    return chance


def throw(board: dc.Board, chance: Random) -> dc.Board:
    """`board` with a roll, by `dc.chances(board)`. Where there are no dice, it is as it was.

    >>> throw(dc.START, Random(1)).dice
    dc.parse_dice('PNQ')
    """
    as_rng(chance)
    return dc.roll(board, thrown(board, chance).dice) if as_board(board).rules.dice else board


def rng_for(game: Game, seed: int, purpose: str) -> Random:
    """The random numbers of one turn.

    It depends on the seed and the turn alone, so undoing or resuming never rolls anew.
    """
    return Random(f"{seed} {len(game)} {purpose}")


def next_rolled(game: Game, seed: int) -> dc.Board:
    """The board on which the next turn of an unfinished game is played."""
    if (board := game.board).dice or not board.rules.dice:
        return board
    return thrown(board, rng_for(game, seed, "dice"))


def start_for(rules: dc.Rules, seed: int) -> dc.Board:
    """The start position of a rule set. Under Chess960 it is drawn."""
    drawn = Random(f"{seed} start").randrange(960)
    return dc.start960(drawn, rules) if rules.chess960 else changed(dc.START, rules=rules)
