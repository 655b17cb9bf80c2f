"""What a house rule costs, against the usual game.

python benchmarks/house.py [RULE...]

Each rule gets the same middlegames, in a fresh process, each position once.
"""

import subprocess
import sys

from speed import LISTING, ROOT, positions

import dicechess as dc

WORKER = """
import random, runpy, sys, time, dicechess as dc
from dicechess import games
@dc.house.wins
def bare_king(board, color):  # it reads the whole board
    return sum(piece.color is not color for piece in dc.pieces(board).values()) == 1
known = runpy.run_path("examples/house_rules.py") | {{"bare_king": bare_king}}
rules = dc.Rules(house=[known[name] for name in sys.argv[1:]])
boards = [dc.parse(fen, rules=rules) for fen in sys.stdin]
started = time.process_time()
for number, board in enumerate(boards):
    {work}
print((time.process_time() - started) / len(boards))
"""
WORK = {
    "listing the turns of all 56 rolls": LISTING,
    "`king_capture_odds`": "dc.king_capture_odds(board)",
    "the computer's turn": "games.computer(dc.roll(board, dc.rolls()[number]), random.Random(0))",
}
RULES = ["must_capture", "once_a_turn", "hill", "bare_king", "sideways", "self_capture", "atomic"]
RULES += ["circe", "capture_ends", "bare_kings", "handicap"]
KINGS = [(color, dc.KING) for color in dc.Color]
CENTRE = ("d4", "e4", "d5", "e5")


def seconds(work, fens, *names):
    command = [sys.executable, "-c", WORKER.format(work=work), *names]
    return float(subprocess.check_output(command, input=fens, text=True, cwd=ROOT))


def goes_on(fen):
    return not any(dc.piece_at(dc.parse(fen), at) in KINGS for at in CENTRE)


if __name__ == "__main__":
    fens = "\n".join(filter(goes_on, positions("middlegames", 0, 24)))
    usual = [min(seconds(work, fens) for _ in range(2)) for work in WORK.values()]
    print("| rule |", " | ".join(WORK), "|")
    print("| none |", " | ".join(f"{1000 * each:.0f} ms" for each in usual), "|")
    for rule in sys.argv[1:] or RULES:
        taken = zip((seconds(work, fens, rule) for work in WORK.values()), usual, strict=True)
        print(f"| `{rule}` |", " | ".join(f"{a / b:.1f}x" for a, b in taken), "|", flush=True)
