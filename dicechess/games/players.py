"""Players: functions from a rolled board and some chance to a turn."""

from itertools import islice
from random import Random

from toolz import iterate

import dicechess as dc
from dicechess.chance import chances
from dicechess.effects import end_turn, make_move
from dicechess.facade.arguments import as_board
from dicechess.games.chance import Chance
from dicechess.games.game import Game
from dicechess.maximum import spare_dice, winning_turns
from dicechess.moves import allowed_moves
from dicechess.turns import is_done, rolled
from dicechess.worth import lead, worth

KING_VALUE = 25
SAMPLED, FINALISTS = 400, 8


def is_finished(game: Game) -> bool:
    """Passes leave the clock alone, so a game in which nobody can move must be stopped too."""
    if game.outcome or (game and game[-1]):
        return bool(game.outcome)
    # Two passes each are enough to leave the opening, whose dice may differ.
    boards = islice(iterate(end_turn, game.board), 4)
    return not any(allowed_moves(board, roll) for board in boards for roll in chances(board))


def random_player(board: dc.Board, chance: Chance) -> dc.Turn:
    """Each micro-move is any of the legal ones, all alike."""
    moves = list(allowed_moves(rolled(as_board(board)), board.dice))
    spare = spare_dice(board)
    while moves:
        move = moves.pop(chance.randrange(len(moves)))
        if is_done(reached := make_move(board, move, spare)):
            return dc.Turn([move])
        if rest := random_player(reached, chance):
            return dc.Turn([move, *rest])
    return dc.Turn()


def computer(board: dc.Board, chance: Random) -> dc.Turn:
    """It takes the king when it can.

    Otherwise it ranks a sample of its turns by material, less what it leaves hanging. Of the best
    few, it plays the best once the exact risk to its king is counted.
    """
    if win := next(winning_turns(board), None):
        return win
    turns = dc.legal_turns(board)
    is_few = not turns[SAMPLED : SAMPLED + 1]
    sample = list(turns) if is_few else [random_player(board, chance) for _ in range(SAMPLED)]
    chance.shuffle(sample)
    ways = {dc.play(board, turn): turn for turn in sample}
    scores = {after: _material(after, board.side) for after in ways}
    finalists = sorted(scores, key=scores.__getitem__, reverse=True)[:FINALISTS]
    best = max(
        finalists, key=lambda after: scores[after] - KING_VALUE * dc.king_capture_odds(after)
    )
    return ways[best]


def _material(after: dc.Board, side: dc.Color) -> float:
    outcome, pieces = dc.outcome(after), dc.pieces(after)
    if outcome and outcome.winner is side:
        return 1000
    balance = lead(after, side)
    loose = sum(worth(after.rules, pieces[square].kind) for square in dc.hanging(after, side))
    # A first guess at the king's risk, so that the finalists are not all lost causes.
    return balance - loose / 2 - (KING_VALUE / 3 if dc.in_check(after, side) else 0)
