"""How well the computer ends a game, how it does against an earlier one, and the solver's cost.

python benchmarks/computer.py [COMMIT]     with a commit, 200 games against its computer too
"""

import statistics
import subprocess
import sys
import tempfile
from itertools import product
from random import Random

from games import PLAYERS, peak, timed
from speed import ROOT

import dicechess as dc
from dicechess import games
from dicechess.games.throwing import thrown
from dicechess.notation.boards import board_with
from dicechess.search.choice import winning_turns
from dicechess.vectors import SQUARES

QUEEN = "4k3/8/8/8/8/8/8/Q3K3"


def mean_loss(player, letter, side, count=300):
    """King and one piece against king, on random boards where the roll cannot win at once."""
    chance, losses = Random(0), []
    pieces = [dc.Piece("w", "K"), dc.Piece("b", "K"), dc.Piece("w", letter)]
    while len(losses) < count:
        squares = chance.sample(SQUARES, 3)
        if letter == "P" and squares[2].rank in (0, 7):
            continue
        board = thrown(board_with(zip(squares, pieces, strict=True), side=side), chance)
        if dc.legal_moves(board) and not any(winning_turns(board)):
            found = dc.solve(board)
            losses.append(abs(found.value - found.turns[player(board, Random(len(losses)))]))
    return statistics.mean(losses)


def against(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        bot = f"env PYTHONPATH={folder} {sys.executable} {folder}/examples/bot.py"
        return games.match(games.computer, bot, count=200, jobs=2, timeout=60)


if __name__ == "__main__":
    total = 0
    for piece in "RNQB":
        found, seconds = timed(dc.solve, dc.parse(QUEEN.replace("Q", piece)))
        total += seconds
        print(f"solving king and {piece}: {found} in {seconds:.0f} s; {peak()}")
    found, more = timed(dc.solve, dc.parse("4k3/8/8/8/8/8/4P3/4K3"))
    print(f"king and pawn, with those four: {found} in {total + more:.0f} s; {peak()}")
    for letter, player in product("RP", PLAYERS):
        losses = ", ".join(f"{side} {mean_loss(player, letter, side):.3f}" for side in dc.Color)
        print(f"king and {letter}, value lost by a turn of {player.__name__}: {losses}")
    for position in (QUEEN, "4k3/8/8/8/8/8/8/QR2K2R"):
        start = dc.parse(position, rules="one-die")
        result = games.match(games.computer, games.computer, count=60, start=start, jobs=2)
        print(f"one-die, {position}: White wins {result.white_wins} of 60", flush=True)
    for commit in sys.argv[1:]:
        print(f"against the computer of {commit}: {against(commit)}")
