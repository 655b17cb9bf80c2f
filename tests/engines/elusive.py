"""Faults that hide behind each other, or that only a crowd or a long list shows."""

from random import Random

from faulty import LINES, Engine

LAME = {
    "a-bishop-never-goes-south-west": ("B", (-1, -1)),
    "a-knight-lacks-a-leap": ("N", (1, 2)),
    "a-knight-lacks-another-leap": ("N", (-2, 1)),
    "a-king-never-goes-east": ("K", (1, 0)),
}


class LameEngine(Engine):
    def __init__(self, *faults):
        super().__init__()
        self.gaps = [LAME[fault] for fault in faults]

    def attacked_from(self, men, origin):
        def direction(to):
            dx, dy = to[0] - origin[0], to[1] - origin[1]
            steps = 1 if men[origin] in "Nn" else max(abs(dx), abs(dy))
            return dx // steps, dy // steps

        found = super().attacked_from(men, origin)
        return [to for to in found if (men[origin].upper(), direction(to)) not in self.gaps]


class MagicEngine(Engine):
    """On one square, the table of one slider is wrong for a fifth of the crowds in its way."""

    def __init__(self, seed):
        super().__init__()
        chance = Random(seed)
        self.kind, self.at = chance.choice("BR"), (chance.randrange(8), chance.randrange(8))

    def attacked_from(self, men, origin):
        found = super().attacked_from(men, origin)
        if origin != self.at or men[origin].upper() != self.kind:
            return found
        (x, y), steps = origin, range(1, 8)
        lines = [(x + n * dx, y + n * dy) for dx, dy in LINES[self.kind] for n in steps]
        blockers = [at for at in lines if at in men]
        return found[1:] if len(blockers) > 1 and Random(str(blockers)).random() < 0.2 else found


def with_a_buffer(engine, size):
    return lambda line: " ".join(engine(line).split()[: size + 1])
