"""Faults that were written after the oracle, to see how it does on what it was not built for."""

from faulty import Engine, name

FURTHER_FAULTS = {
    "a-knight-needs-a-free-square-to-start": "blocked",
    "a-pawn-takes-straight-ahead": "blocked",
    "a-pawn-steps-twice-from-its-third-rank": "no-such-move",
    "bishops-take-their-own-pawns": "own-capture",
    "no-capture-promotes": "promotion",
    "black-promotes-to-a-white-piece": "promotion",
    "long-castling-leaves-the-rook-on-the-b-file": "castling",
    "a-king-move-keeps-the-long-right": "castling",
    "castling-counts-twice-on-the-clock": "clock",
    "a-capture-keeps-the-clock": "clock",
    "en-passant-leaves-its-victim": "en-passant",
    "a-queen-die-moves-a-rook-too": "no-die",
    "a-king-cannot-take-a-king": "king-capture",
    "a-pass-is-always-allowed": "max-dice",
    "sliders-attack-through-a-king": "attacks",
}


class FurtherEngine(Engine):
    def __init__(self, *faults):
        super().__init__(*(set(faults) - set(FURTHER_FAULTS)))
        self.has = set(faults).__contains__

    def pseudo(self, state, dice):
        wider = dice + "R" * ("Q" in dice and self.has("a-queen-die-moves-a-rook-too"))
        moves = super().pseudo(state, dice)
        moves += [
            m for m in super().pseudo(state, wider) if m not in moves and self.is_a(state, m, "R")
        ]
        moves += [m for m in self.strays(state, dice) if not self.is_finished(state)]
        return [move for move in moves if not self.is_omitted(state, move)]

    def is_finished(self, state):
        return not {"K", "k"} <= set(state.men.values())

    def is_a(self, state, move, kind):
        return state.men[move[0]].upper() == kind

    def is_omitted(self, state, move):
        (x, y), (to_x, to_y), suffix = move
        if self.has("a-knight-needs-a-free-square-to-start") and self.is_a(state, move, "N"):
            return (x + int((to_x - x) / 2), y + int((to_y - y) / 2)) in state.men
        if self.has("a-king-cannot-take-a-king") and self.is_a(state, move, "K"):
            return state.men.get(move[1], ".") in "Kk"
        return self.has("no-capture-promotes") and bool(suffix) and x != to_x

    def strays(self, state, dice):
        men, up = state.men, 1 if state.white else -1
        for (x, y), man in men.items():
            if man.isupper() != state.white or man.upper() not in dice:
                continue
            one, two = (x, y + up), (x, y + 2 * up)
            if man in "Bb" and self.has("bishops-take-their-own-pawns"):
                reached = self.attacked_from(men, (x, y))
                yield from (((x, y), to, "") for to in reached if men.get(to) == "pP"[state.white])
            is_prey = one in men and men[one].isupper() != state.white and 0 < one[1] < 7
            if man in "Pp" and is_prey and self.has("a-pawn-takes-straight-ahead"):
                yield (x, y), one, ""
            is_free = y == (2 if state.white else 5) and one not in men and two not in men
            if man in "Pp" and is_free and self.has("a-pawn-steps-twice-from-its-third-rank"):
                yield (x, y), two, ""

    def make(self, state, move):
        origin, to, suffix = move
        man, after = state.men[origin], super().make(state, move)
        castles = man in "Kk" and abs(to[0] - origin[0]) == 2
        if suffix and self.has("black-promotes-to-a-white-piece"):
            after.men[to] = suffix.upper()
        if castles and to[0] == 2 and self.has("long-castling-leaves-the-rook-on-the-b-file"):
            after.men[1, to[1]] = after.men.pop((3, to[1]))
        if to not in state.men and self.has("en-passant-leaves-its-victim") and man in "Pp":
            after.men.update({at: state.men[at] for at in state.men if at != origin})
        if man in "Kk" and not castles and self.has("a-king-move-keeps-the-long-right"):
            kept = "qQ"[state.white]
            after = after._replace(rights=after.rights + kept * (kept in state.rights))
        if castles and self.has("castling-counts-twice-on-the-clock"):
            after = after._replace(clock=after.clock + 1)
        if man not in "Pp" and self.has("a-capture-keeps-the-clock"):
            after = after._replace(clock=state.clock + 1)
        if after.dice == state.dice and self.has("a-queen-die-moves-a-rook-too"):
            after = after._replace(dice=after.dice.replace("Q", "", 1))
        return after

    def castlings(self, state, dice):
        return (
            move for move in super().castlings(state, dice) if state.men.get(move[0], ".") in "Kk"
        )

    def search(self, state):
        turns = super().search(state)
        may_pass = self.has("a-pass-is-always-allowed") and turns and all(line for line, _ in turns)
        return [*turns, ((), state)] if may_pass else turns

    def answer(self, verb, arguments, state):
        if verb == "attackers" and self.has("sliders-attack-through-a-king"):
            found = set(super().answer(verb, arguments, state).split())
            for at, man in state.men.items():
                if man in "Kk" and name(at) != arguments[0]:
                    men = {other: each for other, each in state.men.items() if other != at}
                    found.update(super().answer(verb, arguments, state._replace(men=men)).split())
            return " ".join(found)
        return super().answer(verb, arguments, state)
