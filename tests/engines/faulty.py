"""A small Dice Chess engine that shares no code with the library, and can be given faults.

    python faulty.py [FAULT...]     answers the line protocol

With no fault it is right, so it also checks the library from outside.
"""

import re
import sys
from collections import namedtuple
from itertools import combinations_with_replacement, permutations

# Each fault, and the rule under which it should be reported.
FAULTS = {
    "first-moves-ignore-the-maximum": "max-dice",
    "first-moves-omit-a-way-to-the-king": "max-dice",
    "short-wins-are-illegal": "max-dice",
    "wins-do-not-set-the-maximum": "max-dice",
    "a-pass-keeps-the-targets": "en-passant",
    "only-the-last-target-is-written": "en-passant",
    "only-the-first-target-is-read": "en-passant",
    "a-target-outlives-its-pawn-moving-on": "en-passant",
    "a-target-outlives-its-captured-pawn": "pawn-diagonal",
    "a-piece-erases-a-target": "en-passant",
    "en-passant-comes-first-or-never": "en-passant",
    "late-pawns-capture-en-passant": "en-passant",
    "a-late-pawn-inherits-the-capture": "en-passant",
    "en-passant-onto-an-occupied-target": "en-passant",
    "en-passant-is-listed-onto-an-occupied-target": "protocol",
    "a-vacated-target-stays-dead": "en-passant",
    "promotion-erases-a-target": "en-passant",
    "castling-erases-the-targets": "en-passant",
    "own-targets-can-be-captured": "pawn-diagonal",
    "no-en-passant-on-the-h-file": "en-passant",
    "castling-spends-one-die": "no-die",
    "castling-needs-no-rook-die": "castling",
    "castling-minds-attacks": "castling",
    "castling-ignores-the-b-file": "castling",
    "the-rook-rests-after-castling": "castling",
    "a-captured-rook-keeps-its-right": "castling",
    "a-rook-that-returns-has-its-right": "castling",
    "unmake-forgets-the-rights": "castling",
    "pawns-only-become-queens": "promotion",
    "a-promoted-piece-rests": "promotion",
    "a-pawn-promotes-on-the-king": "promotion",
    "kings-may-not-touch": "no-such-move",
    "pinned-pieces-stay": "no-such-move",
    "a-finished-game-goes-on": "game-over",
    "a-double-step-jumps": "blocked",
    "pawn-captures-wrap-around": "no-such-move",
    "slides-stop-after-six": "no-such-move",
    "a-rook-cannot-capture": "no-such-move",
    "repeated-dice-count-once": "max-dice",
    "a-repeated-die-repeats-moves": "protocol",
    "the-clock-stops-at-127": "clock",
    "a-pass-keeps-the-move-number": "move-number",
    "a-queen-attacks-twice": "attacks",
    "pawns-attack-only-pieces": "attacks",
    "odds-ignore-the-weights": "king-capture",
    "perft-skips-a-pass": "perft",
    "perft-counts-games-that-ended": "perft",
}

# `men` maps (file, rank) to a letter; `history` holds this turn's (origin, target, letter, taken).
State = namedtuple("State", "men white rights targets clock number dice history")
LINES = {"R": [(0, 1), (1, 0), (0, -1), (-1, 0)], "B": [(1, 1), (1, -1), (-1, 1), (-1, -1)]}
LINES["Q"] = LINES["K"] = LINES["R"] + LINES["B"]
LINES["N"] = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
HOMES = {"K": (7, 0), "Q": (0, 0), "k": (7, 7), "q": (0, 7)}
ROLLS = ["".join(roll) for roll in combinations_with_replacement("PNBRQK", 3)]


def name(square):
    return "abcdefgh"[square[0]] + str(square[1] + 1)


def square(text):
    return ord(text[0]) - 97, int(text[1]) - 1


def text(move):
    return name(move[0]) + name(move[1]) + move[2]


def is_over(state):
    return "K" not in state.men.values() or "k" not in state.men.values()


def read(dfen):
    placement, side, rights, targets, clock, number, *dice = dfen.split()
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), placement).split("/")
    men = {(x, 7 - y): man for y, row in enumerate(rows) for x, man in enumerate(row) if man != "."}
    targets = [square(each) for each in re.findall("..", targets)]
    dice = "".join(dice).upper()
    return State(men, side == "w", rights.strip("-"), targets, int(clock), int(number), dice, ())


def write(state):
    rows = ("".join(state.men.get((x, y), ".") for x in range(8)) for y in range(7, -1, -1))
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    targets = "".join(sorted(map(name, state.targets), key=lambda at: at[::-1])) or "-"
    side = "w" if state.white else "b"
    return f"{placement} {side} {state.rights or '-'} {targets} {state.clock} {state.number}"


ANSWERS = {}  # many tests ask an engine with the same faults the same


class Engine:
    def __init__(self, *faults):
        assert set(faults) <= set(FAULTS), faults
        self.has = set(faults).__contains__
        self.last = None, []
        self.known = ANSWERS.setdefault(faults, {}) if type(self) is Engine else {}

    def attacked_from(self, men, origin):
        man, (x, y) = men[origin], origin
        if man in "Pp":
            ahead = y + (1 if man == "P" else -1)
            return [(file, ahead) for file in (x - 1, x + 1) if 0 <= file < 8]
        reach = 1 if man in "NnKk" else 6 if self.has("slides-stop-after-six") else 7
        found = []
        for dx, dy in LINES[man.upper()]:
            for n in range(1, reach + 1):
                to = (x + n * dx, y + n * dy)
                if 0 <= to[0] < 8 and 0 <= to[1] < 8:
                    found.append(to)
                if to in men:
                    break
        return found

    def attackers(self, men, target, white):
        own = [at for at, man in men.items() if man.isupper() == white]
        return [at for at in own if target in self.attacked_from(men, at)]

    def may_take_en_passant(self, state, origin, target):
        if target not in state.targets:
            return False
        if target[1] != (5 if state.white else 2):
            return self.has("own-targets-can-be-captured")
        if self.has("no-en-passant-on-the-h-file") and target[0] == 7:
            return False
        if self.has("en-passant-comes-first-or-never") and state.history:
            return False
        if self.has("only-the-first-target-is-read") and target != state.targets[0]:
            return False
        if self.has("a-vacated-target-stays-dead") and any(h[0] == target for h in state.history):
            return False
        if self.has("a-late-pawn-inherits-the-capture"):
            touches = [h for h in state.history if origin in h[:2]]
            return not touches or touches[0][0] == origin
        is_late = any(h[1] == origin for h in state.history)
        return not is_late or self.has("late-pawns-capture-en-passant")

    def pawn_moves(self, state, origin):
        men, (x, y), up = state.men, origin, 1 if state.white else -1
        one, two = (x, y + up), (x, y + 2 * up)
        targets = [] if one in men else [one]
        is_clear = one not in men or self.has("a-double-step-jumps")
        if y == (1 if state.white else 6) and is_clear and two not in men:
            targets.append(two)
        diagonals = self.attacked_from(men, origin)
        if self.has("pawn-captures-wrap-around") and x in (0, 7):
            diagonals.append((7 - x, y + up))
        for to in diagonals:
            is_enemy = to in men and men[to].isupper() != state.white
            is_open = to not in men or self.has("en-passant-is-listed-onto-an-occupied-target")
            targets += [to] * (is_enemy + (is_open and self.may_take_en_passant(state, origin, to)))
        for to in targets:
            stays = men.get(to, ".") in "Kk" and not self.has("a-pawn-promotes-on-the-king")
            choices = "q" if self.has("pawns-only-become-queens") else "nbrq"
            yield from (
                (origin, to, end) for end in (choices if to[1] in (0, 7) and not stays else [""])
            )

    def castlings(self, state, dice):
        if "R" not in dice and not self.has("castling-needs-no-rook-die"):
            return
        for right in state.rights:
            x, y = HOMES[right]
            long = (2, 3) if self.has("castling-ignores-the-b-file") else (1, 2, 3)
            is_clear = not any((file, y) in state.men for file in ((5, 6) if x else long))
            if self.has("castling-minds-attacks"):
                is_clear &= not self.attackers(state.men, (5 if x else 3, y), not state.white)
            if right.isupper() == state.white and is_clear and (x, y) in state.men:
                yield (4, y), (6 if x else 2, y), ""

    def is_resting(self, state, origin):
        promoted = any(h[1] == origin and h[2] in "Pp" and h[1][1] in (0, 7) for h in state.history)
        castled = any(h[2] in "Kk" and abs(h[0][0] - h[1][0]) == 2 for h in state.history)
        return (promoted and self.has("a-promoted-piece-rests")) or (
            castled and state.men[origin] in "Rr" and self.has("the-rook-rests-after-castling")
        )

    def is_timid(self, state, move):
        """Two habits from standard chess."""
        is_king = state.men[move[0]] in "Kk"
        if not self.has("kings-may-not-touch" if is_king else "pinned-pieces-stay"):
            return False
        men = self.make(state, move).men
        (king,) = (at for at, man in men.items() if man == "kK"[state.white])
        new = set(self.attackers(men, king, not state.white))
        old = set(self.attackers(state.men, king, not state.white))
        return any(men[at] in "Kk" for at in new) if is_king else bool(new - old)

    def pseudo(self, state, dice):
        if is_over(state) and (state.history or not self.has("a-finished-game-goes-on")):
            return []
        moves = []
        for origin, man in state.men.items():
            if (
                man.isupper() != state.white
                or man.upper() not in dice
                or self.is_resting(state, origin)
            ):
                continue
            if man in "Pp":
                moves += self.pawn_moves(state, origin) if 0 < origin[1] < 7 else []
                continue
            own = [at for at, other in state.men.items() if other.isupper() == state.white]
            own = state.men if man in "Rr" and self.has("a-rook-cannot-capture") else own
            moves += [
                (origin, to, "") for to in self.attacked_from(state.men, origin) if to not in own
            ]
            moves += self.castlings(state, dice) if man in "Kk" else []
        return [move for move in moves if not self.is_timid(state, move)]

    def make(self, state, move):
        origin, to, suffix = move
        men = dict(state.men)
        man, taken, lost = men.pop(origin), men.get(to), [to]
        dice = state.dice.replace(man.upper(), "", 3 if self.has("repeated-dice-count-once") else 1)
        men[to] = (suffix.upper() if state.white else suffix) or man
        takes_behind = not taken or self.has("en-passant-onto-an-occupied-target")
        if man in "Pp" and to[0] != origin[0] and to in state.targets and takes_behind:
            lost.append((to[0], origin[1]))
            men.pop(lost[-1], None)
        if man in "Kk" and abs(to[0] - origin[0]) == 2:
            men[(to[0] + 4) // 2, to[1]] = men.pop((7 if to[0] == 6 else 0, to[1]))
            dice = dice if self.has("castling-spends-one-die") else dice.replace("R", "", 1)
        history = (*state.history, (origin, to, man, taken))
        clock = 0 if taken or man in "Pp" else state.clock + 1
        clock = min(clock, 127) if self.has("the-clock-stops-at-127") else clock
        rights, targets = self.rights(state, origin, to), self.targets(state, move, man, lost)
        return State(men, state.white, rights, targets, clock, state.number, dice, history)

    def rights(self, state, origin, to):
        touched = {origin} if self.has("a-captured-rook-keeps-its-right") else {origin, to}
        kept = [r for r in state.rights if not touched & {HOMES[r], (4, HOMES[r][1])}]
        if self.has("a-rook-that-returns-has-its-right") and state.men[origin] in "Rr":
            left = [h[0] for h in state.history]
            kept += [r for r in HOMES if HOMES[r] == to and to in left and (4, to[1]) in state.men]
        return "".join(kept)

    def targets(self, state, move, man, lost):
        origin, to, suffix = move
        gone = [] if self.has("a-target-outlives-its-captured-pawn") else lost
        gone = gone + ([] if self.has("a-target-outlives-its-pawn-moving-on") else [origin])
        kept = [(x, y) for x, y in state.targets if (x, 3 if y == 2 else 4) not in gone]
        if self.has("a-piece-erases-a-target"):
            kept = [each for each in kept if each != to]
        if self.has("promotion-erases-a-target") and suffix:
            kept = [each for each in kept if each[0] != origin[0]]
        if self.has("castling-erases-the-targets") and man in "Kk" and abs(to[0] - origin[0]) == 2:
            kept = []
        if man in "Pp" and abs(to[1] - origin[1]) == 2:
            if self.has("only-the-last-target-is-written"):
                kept = [each for each in kept if each[1] != (2 if state.white else 5)]
            kept.append((to[0], (to[1] + origin[1]) // 2))
        return kept

    def hand_over(self, state):
        if is_over(state):
            return state._replace(dice="", history=())
        keeps_all = not state.history and self.has("a-pass-keeps-the-targets")
        targets = [t for t in state.targets if keeps_all or t[1] == (2 if state.white else 5)]
        counts = not state.white and (state.history or not self.has("a-pass-keeps-the-move-number"))
        number = state.number + bool(counts)
        return State(state.men, not state.white, state.rights, targets, state.clock, number, "", ())

    def sequences(self, state, played=()):
        yield played, state
        for move in self.pseudo(state, state.dice):
            yield from self.sequences(self.make(state, move), (*played, move))

    def turns(self, state):
        if state != self.last[0]:
            self.last = state, self.search(state)
        return self.last[1]

    def search(self, state):
        if is_over(state) and not self.has("a-finished-game-goes-on"):
            return []
        found = list(self.sequences(state))
        lax = self.has("wins-do-not-set-the-maximum")
        fewest = min(len(end.dice) for line, end in found if not (lax and line and is_over(end)))
        short_wins = not self.has("short-wins-are-illegal")
        wins_count = short_wins and not is_over(state)
        return [
            (line, end)
            for line, end in found
            if len(end.dice) == fewest or (wins_count and is_over(end))
        ]

    def first_moves(self, state):
        if self.has("first-moves-ignore-the-maximum"):
            return self.pseudo(state, state.dice)
        turns = self.turns(state)
        if self.has("first-moves-omit-a-way-to-the-king"):
            fewest = min((len(end.dice) for _, end in turns), default=0)
            turns = [
                (line, end) for line, end in turns if len(end.dice) == fewest or len(line) == 1
            ]
        return {line[0] for line, _ in turns if line}

    def perft(self, state, plies):
        if not plies:
            return 1
        if is_over(state):
            return int(self.has("perft-counts-games-that-ended"))
        total = 0
        for roll in plies[0]:
            lost = set()
            for line, end in self.turns(state._replace(dice=roll)):
                if self.has("unmake-forgets-the-rights"):
                    lost |= set(state.rights) - set(end.rights)
                    end = end._replace(rights="".join(r for r in end.rights if r not in lost))
                if line or not self.has("perft-skips-a-pass"):
                    total += self.perft(self.hand_over(end), plies[1:])
        return total

    def odds(self, state):
        def wins(state):
            after = (self.make(state, move) for move in self.pseudo(state, state.dice))
            return any(is_over(each) or wins(each) for each in after)

        rolls = [roll for roll in ROLLS if wins(state._replace(dice=roll))]
        if self.has("odds-ignore-the-weights"):
            return 216 * len(rolls) // 56
        return sum(len(set(permutations(roll))) for roll in rolls)

    def answer(self, verb, arguments, state):
        if verb == "pseudo":
            moves = self.pseudo(state, state.dice or "PNBRQK")
            if self.has("a-repeated-die-repeats-moves") and state.dice:
                moves = [m for m in moves for _ in range(state.dice.count(state.men[m[0]].upper()))]
            return " ".join(map(text, moves))
        if verb == "moves":
            return " ".join(map(text, self.first_moves(state)))
        if verb == "turns":
            return " ".join(",".join(map(text, line)) or "pass" for line, _ in self.turns(state))
        if verb == "legal":
            return "yes" if arguments[0] in self.answer("turns", [], state).split() else "no"
        if verb == "next":
            begun = arguments[0].split(",")
            lines = ([*map(text, line)] for line, _ in self.turns(state))
            going = (line[len(begun) :] for line in lines if line[: len(begun)] == begun)
            return " ".join({rest[0] for rest in going if rest})
        if verb == "successors":
            return " ".join({write(end).split()[0] for _, end in self.turns(state)})
        if verb == "play":
            for move in re.findall(r"([a-h]\d)([a-h]\d)([nbrq]?)", arguments[0]):
                state = self.make(state, (square(move[0]), square(move[1]), move[2]))
            return write(self.hand_over(state))
        if verb == "attackers":
            target = square(arguments[0])
            found = self.attackers(state.men, target, arguments[1] == "w")
            if self.has("pawns-attack-only-pieces") and target not in state.men:
                found = [at for at in found if state.men[at] not in "Pp"]
            if self.has("a-queen-attacks-twice"):
                found += [at for at in found if state.men[at] in "Qq"]
            return " ".join(map(name, found))
        if verb == "odds":
            return self.odds(state)
        if arguments[0].isdigit():
            plies = [[state.dice] if state.dice else ROLLS, *[ROLLS] * 50]
            return self.perft(state, plies[: int(arguments[0])])
        return self.perft(state, [[roll] for roll in arguments[0].upper().split(",")])

    def __call__(self, line):
        if line not in self.known:
            self.known[line] = self.reply(line)
        return self.known[line]

    def reply(self, line):
        verb, *words = line.split()
        count = {"play": 1, "attackers": 2, "perft": 1, "next": 1, "legal": 1}.get(verb, 0)
        return f"ok {self.answer(verb, words[:count], read(' '.join(words[count:])))}"


if __name__ == "__main__":
    engine = Engine(*sys.argv[1:])
    for request in sys.stdin:
        print(engine(request), flush=True)
