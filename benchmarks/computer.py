"""The computer player against random play, with colours alternating.

python benchmarks/computer.py [GAMES]
"""

import statistics
import sys
import time
from collections import Counter

import dicechess as dc
from dicechess.facade.wins import winning_turns
from dicechess.games.computer import choose_turn
from dicechess.games.state import Game, moved


def random_turn(board, chance):
    return chance.choice(dc.legal_turns(board))


def random_but_takes_the_king(board, chance):
    return next(winning_turns(board), None) or random_turn(board, chance)


def match(opponent, games):
    results, seconds = Counter(), []
    for seed in range(games):
        side = list(dc.Color)[seed % 2]
        game = Game(dc.START, seed, frozenset([side]))
        while not game.is_over:
            player = choose_turn if game.board.side is side else opponent
            started = time.perf_counter()
            turn = player(game.board, game.chance("player"))
            seconds += [time.perf_counter() - started] if player is choose_turn else []
            game = moved(game, turn)
        results[dc.outcome(game.settled).winner is side] += 1
    times = f"mean {statistics.mean(seconds):.2f} s a turn, worst {max(seconds):.2f} s"
    print(f"{opponent.__name__}: the computer won {results[True]} of {games}; {times}")


if __name__ == "__main__":
    for each in (random_turn, random_but_takes_the_king):
        match(each, int(sys.argv[1]) if sys.argv[1:] else 100)
