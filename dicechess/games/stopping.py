"""When a game that is played out stops, though its board has no result."""

from itertools import islice

from toolz import iterate, unique

import dicechess as dc
from dicechess.games.game import TURN_LIMIT, Game, with_ending
from dicechess.house.answers import marked
from dicechess.model.board import layout_of
from dicechess.rules.effects import end_turn
from dicechess.rules.rolling import chances, dice_to_throw
from dicechess.search.choice import allowed_moves

MOST_TURNS = 2000


def within_the_limit(game: Game) -> Game:
    """Draw a game that has gone on for too long.

    Under a house rule, the clock may never run out.
    """
    is_too_long = len(game) >= MOST_TURNS and not game.outcome
    return with_ending(game, 0, TURN_LIMIT) if is_too_long else game


def is_finished(game: Game) -> bool:
    """Whether a game has a result, or can never get one.

    Passes leave the clock alone, so a game in which nobody can move must be stopped too.
    """
    if (outcome := game.outcome) or (game and game[-1]):
        return bool(outcome)
    # Two passes each leave the opening, but a house rule may bring other dice at any move.
    passes = MOST_TURNS if marked(game.start.rules, "throws") else 4
    boards = islice(iterate(end_turn, game.board), passes)
    distinct = unique(boards, lambda board: (layout_of(board), dice_to_throw(board)))
    return not any(map(_has_news, distinct))


def _has_news(board: dc.Board) -> bool:
    return bool(dc.outcome(board)) or any(allowed_moves(board, roll) for roll in chances(board))
