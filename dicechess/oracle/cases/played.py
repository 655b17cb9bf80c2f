"""What an engine meets in its real work: the positions of whole games."""

from collections.abc import Iterator
from functools import partial
from random import Random

from toolz import unique

import dicechess as dc
from dicechess.games.players import random_player
from dicechess.games.throwing import start_for, thrown
from dicechess.model.board import with_dice
from dicechess.model.layout import mover_of
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import MOST_FIRST_TURNS, Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import before_its_roll, with_fewer_dice_for
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.rules.effects import end_turn
from dicechess.vectors import SQUARES

MOST_TURNS = 60  # a random game of chess has hundreds
OPENING = range(2, 8)  # the turns in which pieces shut each other in, so the maximum bites
MORE_ROLLS = 4
MOST_LISTED = 3000
COSTLY_SHARE = 0.02  # of the positions, for each costly form


def requests_of_a_game(rules: dc.Rules, rng: Random) -> Iterator[tuple[Request, int]]:
    """The requests about a random game.

    Each with about how many lines an engine must try for it, if those are many.
    """
    bare = start_for(rules, rng.randrange(10**9))
    for number in range(MOST_TURNS):
        if dc.outcome(bare):
            return
        board = thrown(bare, rng)
        turn = random_player(board, rng)
        yield from ((request, 0) for request in _cheap(board, turn, rng))
        if board.dice and number in OPENING:
            yield from ((FirstMoves(each), 0) for each in unique(_other_rolls(board, rng)))
        yield from _costly(board, rng)
        bare = dc.play(board, turn)


def _other_rolls(board: dc.Board, rng: Random) -> Iterator[dc.Board]:
    """More rolls: some as they fall, and some of different kinds that can all move."""
    kinds = sorted({mover_of(board, move).kind for move in dc.all_moves(board)})
    for _ in range(MORE_ROLLS):
        yield thrown(board, rng)
        if len(kinds) >= len(board.dice):
            yield with_dice(board, dc.Roll(rng.sample(kinds, len(board.dice))))


def _cheap(board: dc.Board, turn: dc.Turn, rng: Random) -> Iterator[Request]:
    yield FirstMoves(board)
    yield Play(board, turn)
    begun = dc.Turn(turn[: rng.randint(1, 2)])
    attackers = Attackers(board, rng.choice(SQUARES), rng.choice(list(dc.Color)))
    others = [Pseudo(board), Pseudo(before_its_roll(board)), attackers]
    yield rng.choice([*others, Next(board, begun), Next(board, begun)])


def _costly(board: dc.Board, rng: Random) -> Iterator[tuple[Request, int]]:
    bare = before_its_roll(board)
    share = rng.random() / COSTLY_SHARE
    if share < 3:
        fewer = with_fewer_dice_for(MOST_LISTED, board, rng)
        request = (WholeTurns, Successors, partial(Perft, depth=1))[int(share)](fewer)
        yield request, len(dc.legal_turns(fewer))
    elif share < 4:
        first = with_fewer_dice_for(MOST_FIRST_TURNS, board, rng).dice
        reply = thrown(end_turn(board), rng).dice
        yield Perft.along(bare, first, dc.Roll(reply[:2])), MOST_FIRST_TURNS * MOST_LISTED
    elif share < 7:
        lines = len(dc.all_moves(board)) ** max(1, board.rules.dice)
        yield Perft(bare, 1) if share < 5 else Odds(bare), lines
