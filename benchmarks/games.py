"""Whole games and exact analysis.

python benchmarks/games.py [GAMES]     the computer plays that many against each opponent
"""

import resource
import statistics
import sys
import time
from random import Random

from speed import positions

import dicechess as dc
from dicechess import games
from dicechess.games.throwing import thrown
from dicechess.laws.maximum import winning_turns


def timed(f, *arguments, **named):
    started = time.perf_counter()
    return f(*arguments, **named), time.perf_counter() - started


def peak():
    return f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB"


def random_but_takes_the_king(board, chance):
    return next(winning_turns(board), None) or games.random_player(board, chance)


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
    for rules in ("dice", "one-die"):
        players, start = [games.random_player] * 2, dc.parse("startpos", rules=rules)
        result, seconds = timed(games.match, *players, count=200, start=start)
        print(f"200 random games of {rules}: {seconds:.1f} s; {result}")
    played, seconds = timed(list, games.playouts(games.computer, games.computer, count=10))
    print(f"the computer against itself: {seconds / len(played):.1f} s a game")
    turns, seconds = timed(sum, (len(games.review(game)) for game in played))
    print(f"a review of those games: {40 * seconds / turns:.1f} s for 40 turns; {peak()}")
    for opponent in (games.random_player, random_but_takes_the_king) if count else ():
        result, seconds = timed(games.match, games.computer, opponent, count=count, jobs=2)
        print(f"the computer against {opponent.__name__}: {result} in {seconds:.0f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
