"""Our speed against the peer's, in one process, on the same positions, each position once.

python benchmarks/speed.py
"""

import compileall
import statistics
import subprocess
import sys
import time
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import chess
import peer

import dicechess as dc

PEER_ROLLS = list(combinations_with_replacement(chess.PIECE_TYPES, 3))
# How to tell when a random game of chess has come to each phase.
PHASES = {
    "openings": lambda board: board.ply() >= 6,
    "middlegames": lambda board: board.ply() >= 40,
    "endings": lambda board: len(board.piece_map()) <= 12,
}


def positions(phase, seed, count=24):
    chance, found = Random(f"{phase} {seed}"), []
    while len(found) < count:
        board = chess.Board()
        while not (PHASES[phase](board) or board.is_game_over()):
            board.push(chance.choice(list(board.legal_moves)))
        found += [] if board.is_game_over() else [board.fen()]
    return found


def peer_listing(fen):
    board = chess.Board(fen)
    return sum(len(peer.turns(board, roll)) for roll in PEER_ROLLS)


def listing(fen):
    board = dc.parse(fen)
    return sum(len([turn for turn in dc.legal_turns(dc.roll(board, r))]) for r in dc.rolls())  # noqa: C416


def counting(fen):
    return dc.perft(dc.parse(fen), depth=1)


def chess_perft(fen):
    return dc.perft(dc.parse(fen, rules=dc.CHESS), depth=3)


def peer_chess_perft(fen):
    return peer.perft(chess.Board(fen), 3)


def race(ours, theirs, fens):
    """The seconds that each side takes, by turns so that a busy machine slows both alike."""
    seconds, lines = {ours: 0.0, theirs: 0.0}, {ours: 0, theirs: 0}
    for fen in fens:
        for side in seconds:
            started = time.perf_counter()
            lines[side] += side(fen)
            seconds[side] += time.perf_counter() - started
    # The peer has chess's castling and promotion, so its lines differ a little.
    assert abs(lines[ours] - lines[theirs]) < 0.02 * lines[ours], lines
    return seconds[ours], seconds[theirs], lines[ours]


def start_up():
    compileall.compile_dir(Path(dc.__file__).parent, quiet=1)  # as installing does
    times = []
    for _ in range(21):
        started = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "dicechess", "moves", "--dice", "PNB"])
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main():
    print(f"| work | {' | '.join(PHASES)} | all | our lines a second |\n|---|{'--:|' * 5}")
    races = {
        "Listing every turn of all 56 rolls": (listing, peer_listing),
        "Counting them, against the peer's listing": (counting, peer_listing),
        "Standard chess perft, depth 3": (chess_perft, peer_chess_perft),
    }
    for seed, (name, sides) in enumerate(races.items()):
        results = [race(*sides, positions(phase, seed)) for phase in PHASES]
        results.append(tuple(map(sum, zip(*results, strict=True))))
        ratios = " | ".join(f"{theirs / ours:.2f}x" for ours, theirs, _ in results)
        print(f"| {name} | {ratios} | {round(results[-1][2] / results[-1][0], -4):,.0f} |")
    print(f"\n`dicechess moves`, from start to exit: {start_up():.3f} s")


if __name__ == "__main__":
    main()
