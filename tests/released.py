"""What a release does, as JSON. Run it with that release on the path to make its fixture:

python tests/released.py > tests/data/fixtures/release-5.json

The first release lacks much of this, so `python tests/released.py names` gives just its names.
"""

import base64
import importlib.util
import inspect
import json
import pickle
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import dicechess as dc
from dicechess import oracle

MODULES = ["", ".vectors", ".slide", ".validate", ".attacks", ".moves", ".turns", ".tree", ".odds", ".oracle", ".strategies", ".games", ".house"]  # fmt: skip
COMMANDS = ["show", "moves", "turns", "odds", "explain", "tree", "perft", "play", "repl", "serve", "diff", "suite", "replay", "analyse", "review", "match"]  # fmt: skip
RICH = "r3k2r/1P6/8/pPp5/8/8/4P3/R3K2R w KQkq a6c6 3 9"
NAMES = {
    "dc": dc,
    "oracle": oracle,
    "games": importlib.util.find_spec("dicechess.games")
    and importlib.import_module("dicechess.games"),
    "replace": __import__("dataclasses").replace,
    "rolled": dc.roll(dc.parse(RICH), "PRK"),
    "begun": dc.step(dc.parse("4k3/8/8/3p4/4P3/8/8/4K3 w - d6 0 1 PPK"), "e4e5"),
    "small": dc.parse("7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB"),
    "a1": dc.Position(0, 0),
    "up": dc.vectors.MovingVector(0, 1),
    "GAMES": Path(__file__).parent / "data" / "games",
}
# Each gives a value that is stored both as text and as a pickle.
VALUES = """
dc.START
rolled
begun
replace(rolled, clock=7, side=dc.BLACK, rules=dc.DICE_LATE_EP)
dc.parse("startpos", rules=dc.Rules(2, False, True))
dc.diagram(str(dc.START) + "; rules 2-1-0-0").rules.dice
(dc.CHESS, dc.WHITE, dc.QUEEN, a1, up, dc.Piece(dc.BLACK, dc.KING), dc.parse_move("e7e8q"))
(dc.parse_turn("e2e4 d1h5"), dc.parse_turn("pass"), dc.parse_dice("PPN"), dc.Roll())
dc.step(rolled, dc.Move("e2", "e4"))
dc.play(small, dc.Turn(["b2b4", "a1h8"]))
dc.outcome(dc.play(small, "b4 Bxh8"))
dc.rolls(dc.Rules(1))
dc.legal_moves(rolled)
dc.legal_turns(small)
dc.turns.legal_turns(small)
dc.successors(dc.parse("7k/8/8/8/8/8/8/K7 w - - 0 1 K"))
dc.pieces(small)
dc.all_attackers(rolled, "a8", "w")
dc.explain(rolled, "O-O bxa8=Q")
dc.svg(dc.parse("7k/8/8/8/8/8/8/K7"), turn="a1a2", marked="b1")
dc.unfold(dc.START, depth=2)["PBQ"]["e4"]
dc.unfold(small, rolls="PB,k")
dc.unfold(small).children
dc.tree.unfold(small, depth=1)
dc.tree.unfold(small, depth=1).children
dc.unfold(small, depth=0).children == {}
dc.fold(lambda node, results: results["b4"] if node.board == small else node.ply, dc.unfold(small))
dc.slide.slide_all([up, (1, 2)], a1)
dc.slide.take_while_valid(rolled, a1, dc.slide.slide(up, a1))
dc.slide.valid_slides(rolled, a1, [(1, 1)])
dc.slide.valid_slides(rolled, (0, 7), [(0, -1)])
dc.slide.valid_steps(rolled, a1, [up, (1, 2)])
[dc.validate.validate(rolled, dc.parse_move(move)) for move in ("a1a8", "e1g1", "b7b8", "b5a6")]
dc.vectors.moving_vectors(dc.Piece(dc.WHITE, dc.PAWN))
dc.attacks.attacks(rolled, a1, dc.Position(0, 4)), dc.attacks.first_attackers(rolled, dc.Position(3, 0), dc.WHITE) == {a1}
dc.moves.moves_of_kind(rolled, dc.KING), dc.moves.dice_moves(begun), dc.moves.moves_from(rolled, a1)
dc.turns.play(small, dc.parse_turn("b2b3 a1b2")), dc.turns.step(small, dc.parse_move("b2b3"))
dc.odds.king_capture_odds(rolled), dc.odds.pass_odds(rolled), dc.tree.perft(small, depth=1)
(dc.IllegalMove("blocked", "Why."), dc.LimitError("depth", "deep"), dc.ParseError("a", "b"))
list(oracle.replay(GAMES / "illegal-turn-6-max-dice.json"))[0].fault
oracle.Replayed("games.json", 2, error="it is empty")
oracle.Failure("hung", "moves startpos P", "")
(dc.EITHER_DIE, dc.Rules(2, max_dice=False, castling="king"), dc.start960(7))
dc.unfold(small, by="turn", depth=1)["b3 Bb2"]
dc.prune(dc.map_tree(repr, dc.unfold(small)), depth=1)
dc.analyse(small, depth=1)
dc.analyse(small, depth=1).turns
games.parse("1. (PBQ) e4 Qh5 Bc4 (QQQ) pass 1-0 {resign}")
games.playout(games.random_player, games.random_player, seed=5).turns
games.playout(games.random_player, games.random_player, start=dc.parse("startpos", rules="either-die"))[:20].turns
games.Match(3, 2, 1)
dc.chances(small)
(dc.ONE_DIE, dc.Rules(knight="NN", faces="PPNK"))
games.parse('[White "A"] {first} 1. (PBQ) e4! Qh5 {out} Bc4 $1').comments
games.parse('[White "A"] {first} 1. (PBQ) e4! Qh5 {out} Bc4 $1')
games.review(games.parse('[FEN "7k/8/8/8/1r6/8/8/KN6"] 1. (KQQ) Kb2'))
games.review(games.parse('[FEN "7k/8/8/8/1r6/8/8/KN6"] 1. (KQQ) Kb2'))[0]
dc.solve(dc.parse('8/8/8/8/8/8/8/Kk6 w - - 0 1 K', rules='one-die')).turns
games.match(games.random_player, games.random_player, count=1, start=small).reasons
games.parse('[White "A"] 1. (NQQ) Nf3').tags
dc.house.after(rolled, "e1g1")
dc.map_tree(repr, dc.unfold(small)).children
dc.prune(dc.map_tree(repr, dc.unfold(small, by="turn")), depth=1)["b3 Bb2"].children
dc.legal_turns(begun), dc.validate.validate(rolled, "a1a8")
""".strip().splitlines()
LINES = f"""
show {RICH} prk --attackers a8 --flip
show '{RICH}' --dice PRK --json
moves '{RICH}' --dice=PRK --json
moves --pseudo --rules chess
turns 7k/8/8/8/8/8/1P5P/B6K --dice PB --json
turns --dice PPN --count
odds 7k/8/8/8/8/8/1P6/B3K3
odds 7k/8/8/8/8/8/1P6/B3K3 --json
explain '{RICH} PRK' O-O e4 --json
tree --dice PNB --width 2
tree --depth 1 --width 1 --dot
tree --rolls N,n --json
perft --rolls NBQ,nnn --divide --json
perft --depth 2 --rules chess --divide
play '4k3/4p3/8/8/8/8/8/R3K2R w KQ - 80 1' --computer BOTH --seed 2
replay games/legal-play-site.json games/illegal-turn-6-max-dice.json
replay games/illegal-turn-6-max-dice.json --json
moves
perft --depth 51
analyse '7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K' --json
explain startpos g1 --dice N --rules either-die
""".strip().splitlines()


def evaluate(expression):
    return eval(expression, NAMES)


def described(value):
    """Text that shows all of a value, whatever class holds it."""
    if hasattr(value, "children"):
        return f"{value.kind} {value.ply} {value.depth} {value.rolls} {value.board!r} {list(value.children)}"
    if hasattr(value, "items"):
        return repr([(key, described(each)) for key, each in value.items()])
    if isinstance(value, oracle.Failure):
        return repr((value.cause, value.request, value.stderr))
    is_view = type(value).__name__ in ("Turns", "Boards")
    return repr(list(value) if is_view else value)


def output(line):
    command = [sys.executable, "-m", "dicechess", *shlex.split(line)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=NAMES["GAMES"].parent)
    return [result.returncode, result.stdout]


def flags(command):
    return sorted(set(re.findall(r"--[a-z-]+", output(f"{command} --help")[1])))


def parameters(value):
    """The name and kind of each parameter of a function."""
    found = inspect.signature(value).parameters.values() if inspect.isfunction(value) else ()
    return [[each.name, each.kind.name] for each in found]


def surface(module):
    loaded = importlib.import_module("dicechess" + module)
    return {name: parameters(getattr(loaded, name)) for name in loaded.__all__}


def stored(value):
    return base64.b64encode(pickle.dumps(value)).decode()


def stored_names():
    """A pickle of each public function and class, which holds only the place that it names."""
    found = filter(importlib.util.find_spec, ("dicechess" + each for each in MODULES))
    return {
        f"{module.__name__}:{name}": stored(getattr(module, name))
        for module in map(importlib.import_module, found)
        for name in module.__all__
        if callable(getattr(module, name)) and name not in ("Ray", "boards")
    }


if sys.argv[1:] == ["names"]:
    print(json.dumps({"names": stored_names()}, indent=1))
elif __name__ == "__main__":
    wrong = oracle.diff({"moves": lambda dfen: dc.dice_moves(dc.parse(dfen))})
    from dicechess import KING, piece_at

    @dc.house.wins
    def hill(board, color):
        return any(piece_at(board, at) == (color, KING) for at in ("d4", "e4", "d5", "e5"))

    HOUSE = [hill]
    examples = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "house_rules.py"))
    every_mark = dc.Rules(house=[each for each in examples.values() if type(each) is type(hill)])
    begun = dc.step(dc.parse("7k/8/8/8/1p6/8/P7/7K w - - 0 2 PKK", rules=every_mark), "a2a4")
    played = NAMES["games"].match(*[NAMES["games"].random_player] * 2, count=4)
    record = {
        "surface": {module: surface(module) for module in MODULES},
        "flags": {command: flags(command) for command in COMMANDS},
        "outputs": {line: output(line) for line in LINES},
        "values": {each: [described(evaluate(each)), stored(evaluate(each))] for each in VALUES},
        "names": stored_names(),
        "house": stored(dc.parse("7k/8/8/8/8/5K2/8/R7 w - - 0 1 RRK", rules=dc.Rules(house=HOUSE))),
        "marks": [repr(list(dc.legal_turns(begun))), stored(begun)],
        "match": [repr(played), stored(played)],
        "report": [wrong.as_json(), stored(wrong)],
    }
    print(json.dumps(record, indent=1))
