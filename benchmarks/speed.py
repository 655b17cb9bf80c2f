"""This checkout against another release and against the peer, side by side in one run.

python benchmarks/speed.py [COMMIT [WORD...]]     the last commit, and all work, by default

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
PEER_ROLLS = list(combinations_with_replacement(chess.PIECE_TYPES, 3))
# How to tell when a random game of chess has come to each phase.
PHASES = {
    "openings": lambda board: board.ply() >= 6,
    "middlegames": lambda board: board.ply() >= 40,
    "endings": lambda board: len(board.piece_map()) <= 12,
}
WORKER = """
import random, runpy, sys, time, dicechess as dc
from dicechess import games
known = runpy.run_path("examples/house_rules.py")
rules = dc.Rules(house=known["{rules}"]) if "{rules}" in known else "{rules}"
def material(board):
    return sum(1 if piece.color is dc.WHITE else -1 for piece in dc.pieces(board).values()) / 16
def leaves(node, results):
    return sum(results.values()) or 1
for number, fen in enumerate(sys.stdin):
    started = time.process_time()
    board = dc.parse(fen, rules=rules)
    chance = random.Random(number)
    rolled = games.throw(board, chance) if not dc.outcome(board) else board
    print(str({work}).replace(" ", ""), time.process_time() - started, flush=True)
"""


def peer_listing(fen):
    board = chess.Board(fen)
    return sum(len(peer.turns(board, roll)) for roll in PEER_ROLLS)


LISTING = "sum(len([*iter(dc.legal_turns(dc.roll(board, each)))]) for each in dc.rolls())"
ODDS = "dc.king_capture_odds(board)"
COMPUTER = "games.computer(rolled, chance)"
ROLLED = "(dc.roll(board, each) for each in dc.rolls())"
STEPS = f"sum(dc.step(at, move).clock for at in {ROLLED} for move in dc.legal_moves(at))"
# The rule set, our work, the peer's, and the phases.
RACES = {
    "listing the turns of all 56 rolls": ("dice", LISTING, peer_listing, PHASES),
    "counting them": ("dice", "dc.perft(board, depth=1)", peer_listing, PHASES),
    "chess perft, depth 3": (
        "chess",
        "dc.perft(board, depth=3)",
        lambda fen: peer.perft(chess.Board(fen), 3),
        PHASES,
    ),
    "`king_capture_odds`": ("dice", ODDS, None, PHASES),
    "a turn of `computer`": ("dice", COMPUTER, None, PHASES),
    "`analyse`": ("dice", "dc.analyse(rolled)", None, PHASES),
    "`analyse` of one ply with `evaluate=`": (
        "dice",
        "dc.analyse(rolled, depth=1, evaluate=material)",
        None,
        PHASES,
    ),
    "`successors`": ("dice", "len(dc.successors(rolled))", None, PHASES),
    "`step` with each legal move, for 56 rolls": ("dice", STEPS, None, PHASES),
    "a fold of one roll's tree": (
        "dice",
        "dc.fold(leaves, dc.unfold(rolled, depth=1))",
        None,
        PHASES,
    ),
}
HOUSE = {"listing": LISTING, "the odds": ODDS, "`computer`": COMPUTER}
RULES = ["must_capture", "once_a_turn", "hill", "sideways", "self_capture", "atomic", "circe"]
RULES += ["capture_ends", "bare_kings", "handicap"]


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


def listing_a_turn(rules, fens):
    """The seconds that this checkout takes to list one turn."""
    command = [sys.executable, "-c", WORKER.format(rules=rules, work=LISTING)]
    lines = subprocess.check_output(command, input="\n".join(fens), text=True, cwd=ROOT)
    turns, seconds = zip(*(map(float, line.split()) for line in lines.splitlines()), strict=True)
    return sum(seconds) / sum(turns)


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


def start_up(folders, arguments):
    def once(folder):
        started = time.perf_counter()
        command = [sys.executable, "-m", "dicechess", *arguments]
        subprocess.check_output(command, cwd=folder)
        return time.perf_counter() - started

    rows = [[once(folder) for folder in folders] for _ in range(11)]
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def kings_are_off_the_hill(fen):
    return not chess.Board(fen).kings & chess.BB_CENTER


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(folders, words):
    def is_wanted(name):
        return not words or any(word in name for word in words)

    for folder in folders:
        compileall.compile_dir(Path(folder, "dicechess"), quiet=1)  # as installing does
    row("work", "we take", "against that release", "against the peer")
    for seed, name in enumerate(RACES):
        if is_wanted(name):
            rules, work, theirs, phases = RACES[name]
            fens = [fen for phase in phases for fen in positions(phase, seed)]
            ours, old, other = race(folders, rules, work, theirs, fens)
            versus = f"{other / ours:.2f}x" if other else ""
            row(name, f"{1000 * ours / len(fens):.1f} ms", f"{old / ours:.2f}x", versus)
    for player in filter(is_wanted, ("random_player", "quick_player")):
        ours, old, other, peak = playing(folders, player, 500)
        versus = f"{other / ours:.2f}x" if player == "random_player" else ""
        row(
            f"a turn of `{player}`",
            f"{1000 * ours:.2f} ms, {peak} MiB",
            f"{old / ours:.2f}x",
            versus,
        )
    for command in filter(is_wanted, ("moves --dice PNB", "turns --dice PPN --count", "odds")):
        ours, old = start_up(folders, command.split())
        row(f"`dicechess {command}`", f"{1000 * ours:.0f} ms", f"{1000 * (ours - old):+.0f} ms", "")
    row("house rule", *HOUSE)
    fens = list(filter(kings_are_off_the_hill, positions("middlegames", 0, 12)))
    for rule in (each for each in RULES if is_wanted(f"house {each}")):
        times = (race(folders, rule, work, None, fens) for work in HOUSE.values())
        cells = (f"{1000 * ours / len(fens):.0f} ms, {old / ours:.2f}x" for ours, old, _ in times)
        row(f"`{rule}`", *cells)
    if is_wanted("house wild_king"):
        fens = [fen for phase in PHASES for fen in positions(phase, 0, 12)]
        usual, wild = (listing_a_turn(rules, fens) for rules in ("dice", "wild_king"))
        row("`wild_king`", f"{1e6 * wild:.1f} microseconds a turn, {wild / usual:.1f}x the usual")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as other:
        archive = subprocess.check_output(["git", "archive", [*sys.argv, "HEAD"][1]], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", other], input=archive, check=True)
        main([ROOT, other], sys.argv[2:])
