"""A second set of faults that the oracle was not built for."""

from faulty import LINES, Engine, is_over, square

UNSEEN_FAULTS = {
    "knights-wrap-around": "no-such-move",
    "black-has-no-double-step": "no-such-move",
    "a-queen-slides-through-her-pawns": "blocked",
    "a-pawn-promotes-diagonally-onto-nothing": "pawn-diagonal",
    "a-king-die-moves-the-other-king": "not-your-piece",
    "every-promotion-makes-a-queen": "promotion",
    "a-pawn-may-stay-a-pawn": "promotion",
    "castling-comes-first-or-never": "castling",
    "a-rook-move-loses-both-rights": "castling",
    "two-single-steps-leave-a-target": "en-passant",
    "a-pass-ticks-the-clock": "clock",
    "each-black-move-is-numbered": "move-number",
    "the-maximum-counts-moves": "max-dice",
    "a-pawn-cannot-take-the-king": "king-capture",
    "own-pieces-are-not-defended": "attacks",
}


class UnseenEngine(Engine):
    def __init__(self, *faults):
        super().__init__()
        self.has = set(faults).__contains__

    def pseudo(self, state, dice):
        moves = [] if is_over(state) else [*super().pseudo(state, dice), *self.strays(state, dice)]
        return [move for move in moves if not self.is_omitted(state, move)]

    def is_omitted(self, state, move):
        origin, to, _ = move
        man = state.men[origin]
        if self.has("black-has-no-double-step"):
            return man == "p" and origin[1] - to[1] == 2
        takes_king = man in "Pp" and state.men.get(to, ".") in "Kk"
        return takes_king and self.has("a-pawn-cannot-take-the-king")

    def strays(self, state, dice):
        men = state.men
        for at, man in men.items():
            is_own, (x, y) = man.isupper() == state.white, at
            if man.upper() not in dice:
                continue
            if man in "Kk" and not is_own and self.has("a-king-die-moves-the-other-king"):
                yield from ((at, to, "") for to in self.attacked_from(men, at) if to not in men)
            if man in "Nn" and is_own and self.has("knights-wrap-around"):
                off = [(x + dx, y + dy) for dx, dy in LINES["N"] if not 0 <= x + dx < 8]
                wrapped = [(file % 8, rank) for file, rank in off if 0 <= rank < 8]
                yield from ((at, to, "") for to in wrapped if to not in men)
            if man in "Qq" and is_own and self.has("a-queen-slides-through-her-pawns"):
                rest = {each: other for each, other in men.items() if other != "pP"[state.white]}
                beyond = set(self.attacked_from(rest, at)) - set(self.attacked_from(men, at))
                yield from ((at, to, "") for to in sorted(beyond) if to not in men)

    def pawn_moves(self, state, origin):
        moves = list(super().pawn_moves(state, origin))
        if self.has("a-pawn-may-stay-a-pawn"):
            moves += [(origin, to, "") for _, to, suffix in moves if suffix == "q"]
        if self.has("a-pawn-promotes-diagonally-onto-nothing"):
            empty = [to for to in self.attacked_from(state.men, origin) if to not in state.men]
            moves += [(origin, to, end) for to in empty if to[1] in (0, 7) for end in "nbrq"]
        return moves

    def castlings(self, state, dice):
        is_late = state.history and self.has("castling-comes-first-or-never")
        return [] if is_late else super().castlings(state, dice)

    def make(self, state, move):
        origin, to, suffix = move
        man, after = state.men[origin], super().make(state, move)
        if suffix and self.has("every-promotion-makes-a-queen"):
            after.men[to] = "qQ"[state.white]
        if man in "Rr" and self.has("a-rook-move-loses-both-rights") and origin[0] in (0, 7):
            lost = ("kq", "KQ")[state.white] if origin[1] == (7, 0)[state.white] else ""
            after = after._replace(rights="".join(r for r in after.rights if r not in lost))
        if man in "Pp" and self.has("two-single-steps-leave-a-target"):
            home = (to[0], (6, 1)[state.white])
            if origin[0] == to[0] and any(h[:3] == (home, origin, man) for h in state.history):
                is_single = abs(origin[1] - home[1]) == 1
                after = after._replace(targets=after.targets + [origin] * is_single)
        return after

    def hand_over(self, state):
        after = super().hand_over(state)
        if self.has("a-pass-ticks-the-clock") and not state.history:
            after = after._replace(clock=after.clock + 1)
        if self.has("each-black-move-is-numbered") and not state.white and not is_over(state):
            after = after._replace(number=state.number + max(1, len(state.history)))
        return after

    def search(self, state):
        if is_over(state) or not self.has("the-maximum-counts-moves"):
            return super().search(state)
        found = list(self.sequences(state))
        most = max(len(line) for line, _ in found)
        return [(line, end) for line, end in found if len(line) == most or is_over(end)]

    def answer(self, verb, arguments, state):
        if verb == "attackers" and self.has("own-pieces-are-not-defended"):
            man = state.men.get(square(arguments[0]))
            if man and man.isupper() == (arguments[1] == "w"):
                return ""
        return super().answer(verb, arguments, state)
