"""What an engine meets in its real work: the positions of whole games."""

from collections.abc import Iterator
from functools import partial
from random import Random

from toolz import unique

import dicechess as dc
from dicechess.games.players import random_player
from dicechess.games.throwing import start_for, thrown
from dicechess.laws.effects import end_turn
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.counts import MOST_FIRST_TURNS, Odds, Perft
from dicechess.oracle.verbs.dice_and_turns import unrolled, with_at_most
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo, WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.state.board import with_dice
from dicechess.state.layout import mover_of
from dicechess.vectors import SQUARES

MOST_TURNS = 60  # a random game of chess has hundreds
OPENING = range(2, 8)  # the turns in which pieces shut each other in, so the maximum bites
MORE_ROLLS = 4
MOST_LISTED = 3000
COSTLY_SHARE = 0.02  # of the positions, for each costly form


def requests_of_a_game(rules: dc.Rules, chance: Random) -> Iterator[tuple[Request, int]]:
    """Each with about how many lines an engine must try for it, if those are many."""
    bare = start_for(rules, chance.randrange(10**9))
    for number in range(MOST_TURNS):
        if dc.outcome(bare):
            return
        board = thrown(bare, chance)
        turn = random_player(board, chance)
        yield from ((request, 0) for request in _cheap(board, turn, chance))
        if board.dice and number in OPENING:
            yield from ((FirstMoves(each), 0) for each in unique(_other_rolls(board, chance)))
        yield from _costly(board, chance)
        bare = dc.play(board, turn)


def _other_rolls(board: dc.Board, chance: Random) -> Iterator[dc.Board]:
    """Some as they fall, and some of different kinds that can all move."""
    kinds = sorted({mover_of(board, move).kind for move in dc.all_moves(board)})
    for _ in range(MORE_ROLLS):
        yield thrown(board, chance)
        if len(kinds) >= len(board.dice):
            yield with_dice(board, dc.Roll(chance.sample(kinds, len(board.dice))))


def _cheap(board: dc.Board, turn: dc.Turn, chance: Random) -> Iterator[Request]:
    yield FirstMoves(board)
    yield Play(board, turn)
    begun = dc.Turn(turn[: chance.randint(1, 2)])
    attackers = Attackers(board, chance.choice(SQUARES), chance.choice(list(dc.Color)))
    others = [Pseudo(board), Pseudo(unrolled(board)), attackers]
    yield chance.choice([*others, Next(board, begun), Next(board, begun)])


def _costly(board: dc.Board, chance: Random) -> Iterator[tuple[Request, int]]:
    bare = unrolled(board)
    share = chance.random() / COSTLY_SHARE
    if share < 3:
        fewer = with_at_most(MOST_LISTED, board, chance)
        request = (WholeTurns, Successors, partial(Perft, depth=1))[int(share)](fewer)
        yield request, len(dc.legal_turns(fewer))
    elif share < 4:
        first = with_at_most(MOST_FIRST_TURNS, board, chance).dice
        reply = thrown(end_turn(board), chance).dice
        yield Perft.along(bare, first, dc.Roll(reply[:2])), MOST_FIRST_TURNS * MOST_LISTED
    elif share < 7:
        lines = len(dc.all_moves(board)) ** max(1, board.rules.dice)
        yield Perft(bare, 1) if share < 5 else Odds(bare), lines
