"""Players: functions from a rolled board and some chance to a turn."""

from collections.abc import Callable
from fractions import Fraction
from heapq import nlargest
from operator import itemgetter
from random import Random
from typing import TypeVar

import dicechess as dc
from dicechess.evaluation import SIGNS, exposure, lead
from dicechess.games.progress import king_value, progress
from dicechess.games.throwing import as_rng
from dicechess.search import choice
from dicechess.search.choice import after_turn, winning_turns, with_house_rule_cache
from dicechess.turns import after_its_roll

T = TypeVar("T")
FEW_PIECES = 10  # with more, material decides
WIN = 1000
MOST_LISTED = 20_000
SAMPLED = 400
FINALISTS = 8
GLANCES = 8


@with_house_rule_cache
def random_player(board: dc.Board, chance: Random) -> dc.Turn:
    """Play at random: each micro-move is any of the legal ones, all alike."""
    return choice.random_turn(after_its_roll(board), as_rng(chance))


def shortest_win(board: dc.Board) -> dc.Turn | None:
    return min(winning_turns(board), key=len, default=None)


@with_house_rule_cache
def quick_player(board: dc.Board, chance: Random) -> dc.Turn:
    """Win at once if possible. Else play the best of a few turns, by material and check."""
    as_rng(chance)
    if (win := shortest_win(board)) is not None:
        return win
    if board.rules.self_check:  # any turn may give mate
        turns = chance.sample(dc.legal_turns(board)[:], len(dc.legal_turns(board)))
    else:
        turns = [choice.random_turn(board, chance) for _ in range(GLANCES)]
    side = board.side
    ways = {turn: after_turn(board, turn) for turn in dict.fromkeys(turns)}
    results = {turn: _worth(end, side) for turn in ways if (end := dc.outcome(ways[turn]))}
    scores = {turn: lead(after, side) for turn, after in ways.items()} | results
    (best,) = _best(1, scores, lambda turn: 0 if turn in results else _in_check(ways[turn], side))
    return best


@with_house_rule_cache
def computer(board: dc.Board, chance: Random) -> dc.Turn:
    """Play as well as we can in a moment: win at once if possible.

    Otherwise it ranks a sample of its turns by material, less what it leaves hanging, and in an
    ending by its progress. Of the best few, it plays the best once its king's risk is counted.
    """
    as_rng(chance)
    if (win := shortest_win(board)) is not None:
        return win
    turns: list[dc.Turn] = list(dc.legal_turns(board)[:MOST_LISTED])
    if len(turns) < MOST_LISTED:
        sample = chance.sample(turns, min(len(turns), SAMPLED))
    else:
        sample = [random_player(board, chance) for _ in range(SAMPLED)]
    side = board.side
    ways = {after_turn(board, turn): turn for turn in sample}
    results = {after: _worth(ending, side) for after in ways if (ending := dc.outcome(after))}
    scores: dict[dc.Board, float] = {at: lead(at, side) for at in ways if at not in results}
    if len(dc.pieces(board)) <= FEW_PIECES:
        scores = {after: score + progress(after, side) for after, score in scores.items()}
    finalists = _best(FINALISTS, scores, lambda after: _danger(after, side))
    best = _best(1, finalists, lambda at: king_value(at, side) * dc.king_capture_odds(at)) | results
    return ways[max(best, key=best.__getitem__)]


def _best(
    count: int, scores: dict[T, float], penalty: Callable[[T], Fraction | float]
) -> dict[T, float]:
    """The best few after a penalty, which is worked out only for those that still have a chance."""
    best: list[tuple[T, float]] = []
    for each, score in sorted(scores.items(), key=itemgetter(1), reverse=True):
        if len(best) < count or score > best[-1][1]:
            best = nlargest(count, [*best, (each, score - penalty(each))], itemgetter(1))
    return dict(best)


def _worth(ending: dc.Outcome, side: dc.Color) -> float:
    """The worth of a result in pawns, so a draw is as good as a level game."""
    return WIN * SIGNS[ending.winner] * SIGNS[side]


def _danger(after: dc.Board, side: dc.Color) -> float:
    """What `side` may lose in the reply.

    With a first guess at the king's risk, so that the finalists are not all lost causes.
    """
    return exposure(after, side, choice.all_attackers) / 2 + _in_check(after, side)


def _in_check(after: dc.Board, side: dc.Color) -> float:
    return king_value(after, side) / 3 if choice.in_check(after, side) else 0


def name_of(player: object) -> str:
    return str(getattr(player, "__name__", player))
