"""Whole games and exact analysis.

python benchmarks/games.py [GAMES]     each player plays that many against each other
"""

import resource
import statistics
import sys
import time
from itertools import combinations
from random import Random

from speed import positions

import dicechess as dc
from dicechess import games
from dicechess.games.throwing import thrown
from dicechess.search.choice import winning_turns

PLAYERS = games.computer, games.quick_player, games.random_player


def timed(f, *arguments, **named):
    started = time.perf_counter()
    return f(*arguments, **named), time.perf_counter() - started


def peak():
    return f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB"


def main(count):
    found, seconds = timed(dc.analyse, dc.parse("7k/8/8/8/8/8/8/KR6 w - - 0 1 PPR"), depth=3)
    print(f"king and rook, depth 3: {found.value} in {seconds:.2f} s")
    chance, times = Random(0), []
    for fen in positions("middlegames", 0, 40):
        board = thrown(dc.parse(fen), chance)
        if not any(winning_turns(board)):
            times.append(timed(dc.analyse, board, depth=2)[1])
            if len(times) in (3, 30):
                print(f"after {len(times)} middlegames: {peak()}")
    spread = f"median {statistics.median(times):.2f} s, worst {max(times):.1f} s"
    print(f"{len(times)} middlegames with no win at once, depth 2: {spread}; {peak()}")
    played = list(games.playouts(games.computer, games.computer, count=10))
    turns, seconds = timed(sum, (len(games.review(game)) for game in played))
    print(f"a review of the computer's games: {40 * seconds / turns:.1f} s for 40 turns; {peak()}")
    for player in PLAYERS:
        result = games.match(player, player, seconds=60, jobs=2)
        print(f"{player.__name__} against itself, a minute on two cores: {result}", flush=True)
    for one, other in combinations(PLAYERS, 2) if count else ():
        result = games.match(one, other, count=count, jobs=2)
        print(f"{one.__name__} against {other.__name__}: {result}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
