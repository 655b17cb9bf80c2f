"""This checkout against another release and against the peer, side by side in one run.

python benchmarks/speed.py [COMMIT]     the default is the last commit

Each kind of work starts a fresh process for each side. The sides take the same positions by turns,
each position once, so that a busy machine slows all alike.
"""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import chess
import peer

ROOT = Path(__file__).resolve().parent.parent
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PEER_ROLLS = list(combinations_with_replacement(chess.PIECE_TYPES, 3))
# How to tell when a random game of chess has come to each phase.
PHASES = {
    "openings": lambda board: board.ply() >= 6,
    "middlegames": lambda board: board.ply() >= 40,
    "endings": lambda board: len(board.piece_map()) <= 12,
}
WORKER = """
import sys, time, dicechess as dc
for fen in sys.stdin:
    started = time.process_time()
    board = dc.parse(fen, rules="{rules}")
    print({work}, time.process_time() - started, flush=True)
"""


def peer_listing(fen):
    board = chess.Board(fen)
    return sum(len(peer.turns(board, roll)) for roll in PEER_ROLLS)


LISTING = "sum(len([*iter(dc.legal_turns(dc.roll(board, each)))]) for each in dc.rolls())"
# The rule set, our work, the peer's, and the phases.
RACES = {
    "listing the turns of all 56 rolls": ("dice", LISTING, peer_listing, PHASES),
    "counting them": ("dice", "dc.perft(board, depth=1)", peer_listing, PHASES),
    "`king_capture_odds`": ("dice", "dc.king_capture_odds(board)", None, ["middlegames"]),
    "chess perft, depth 3": (
        "chess",
        "dc.perft(board, depth=3)",
        lambda fen: peer.perft(chess.Board(fen), 3),
        PHASES,
    ),
}


def positions(phase, seed, count=24):
    chance, found = Random(f"{phase} {seed}"), []
    while len(found) < count:
        board = chess.Board()
        while not (PHASES[phase](board) or board.is_game_over()):
            board.push(chance.choice(list(board.legal_moves)))
        found += [] if board.is_game_over() else [board.fen()]
    return found


def ask(worker, fen):
    print(fen, file=worker.stdin, flush=True)
    answer, seconds = worker.stdout.readline().split()
    return answer, float(seconds)


def race(folders, rules, work, theirs, fens):
    """The seconds of each folder's release, and then the peer's."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WORKER.format(rules=rules, work=work)]
    workers = [subprocess.Popen(command, cwd=folder, **pipes) for folder in folders]
    rows = []
    for fen in fens:
        answers, seconds = zip(*(ask(worker, fen) for worker in workers), strict=True)
        assert len(set(answers)) == 1, (fen, answers)
        started = time.process_time()
        rows.append((*seconds, theirs and theirs(fen) and time.process_time() - started))
    for worker in workers:
        worker.communicate()
    return [sum(filter(None, column)) for column in zip(*rows, strict=True)]


def for_a_turn(rules, fens):
    command = [sys.executable, "-c", WORKER.format(rules=rules, work=LISTING)]
    words = subprocess.check_output(command, input="\n".join(fens), text=True, cwd=ROOT).split()
    return 1e6 * sum(map(float, words[1::2])) / sum(map(int, words[::2]))


PLAYING = """
import resource, sys, time
from dicechess import games
for seed in sys.stdin:
    started = time.process_time()
    turns = len(games.playout(games.{player}, games.{player}, seed=int(seed)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{{turns}},{{peak}}", time.process_time() - started, flush=True)
"""


def playing(folders, player, count):
    """The seconds for a turn of each folder's release, and of the peer's rollout; and our MiB."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", PLAYING.format(player=player)]
    workers = [subprocess.Popen(command, cwd=folder, **pipes) for folder in folders]
    sides = [[], [], []]
    for seed in range(count):
        for side, worker in zip(sides, workers, strict=False):
            answer, seconds = ask(worker, seed)
            side.append((seconds, *map(int, answer.split(","))))
        started = time.process_time()
        turns = peer.rollout(Random(seed))
        sides[2].append((time.process_time() - started, turns))
    for worker in workers:
        worker.communicate()
    each = (sum(game[0] for game in side) / sum(game[1] for game in side) for side in sides)
    return *each, sides[0][-1][2]


def start_up(folders):
    def once(folder):
        started = time.perf_counter()
        command = [sys.executable, "-m", "dicechess", "moves", "--dice", "PNB"]
        subprocess.check_output(command, cwd=folder)
        return time.perf_counter() - started

    rows = [[once(folder) for folder in folders] for _ in range(21)]
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def main(folders):
    for folder in folders:
        compileall.compile_dir(Path(folder, "dicechess"), quiet=1)  # as installing does
    print("| work | we take | against that release | against the peer |")
    print("|---|--:|--:|--:|")
    for seed, (name, (rules, work, theirs, phases)) in enumerate(RACES.items()):
        fens = [fen for phase in phases for fen in positions(phase, seed)]
        ours, old, other = race(folders, rules, work, theirs, fens)
        versus = f"{other / ours:.2f}x" if other else ""
        cells = f"{1000 * ours / len(fens):.0f} ms", f"{old / ours:.2f}x", versus
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    cold = [race(folders, "chess", "dc.perft(board, depth=3)", None, [KIWIPETE]) for _ in range(7)]
    ours, old, _ = map(min, zip(*cold, strict=True))
    print(f"| the same of Kiwipete, cold | {1000 * ours:.0f} ms | {old / ours:.2f}x | |")
    for player in ("random_player", "quick_player"):
        ours, old, other, peak = playing(folders, player, 500)
        versus = f"{other / ours:.2f}x" if player == "random_player" else ""
        cells = f"{1000 * ours:.2f} ms, {peak} MiB", f"{old / ours:.2f}x", versus
        print(f"| a turn of `{player}` | {' | '.join(cells)} |", flush=True)
    ours, old = start_up(folders)
    print(f"| `dicechess moves`, start to exit | {1000 * ours:.0f} ms | {old / ours:.2f}x | |")
    fens = [fen for phase in PHASES for fen in positions(phase, 0)]
    for rules in ("dice", "dice,knight=NN", "dice,bishop=A,queen=F", "dice,rook=RD,queen=QN"):
        print(f"listing under {rules}: {for_a_turn(rules, fens):.2f} microseconds for a turn")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as other:
        archive = subprocess.check_output(["git", "archive", [*sys.argv, "HEAD"][1]], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", other], input=archive, check=True)
        main([ROOT, other])
