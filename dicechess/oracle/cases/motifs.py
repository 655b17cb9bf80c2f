"""Arrangements that are rare in play and rich in bugs."""

from collections.abc import Callable, Sequence

from dicechess.model.rule_set import Rules
from dicechess.oracle.cases.sketch import Sketch
from dicechess.vectors import SQUARES, Position

FILES = (0, 7, 1, 2, 3, 4, 5, 6, 0, 7)  # the edges twice: that is where shifts wrap around
# The files of a king and its rook, where one stays put in castling, or they swap.
TRICKY_HOMES = ("gh", "ca", "cb", "ef", "ed", "fg", "dc", "ba", "db", "gd", "bf")


def en_passant(sketch: Sketch) -> None:
    for _ in range(sketch.pick((1, 1, 1, 2, 3))):
        file = sketch.pick(FILES)
        beside = (file + sketch.pick((1, -1))) % 8
        sketch.put("p", file, 4)
        sketch.targets.add(Position(file, 5))
        sketch.put("P", beside, 4)
        sketch.scripts.append(_around_the_target(sketch, file, beside))


def _around_the_target(sketch: Sketch, file: int, beside: int) -> str:
    helper = sketch.pick("NKBRP")
    match sketch.below(10):
        case 2:
            sketch.put(sketch.pick((helper, helper, "n", "k", "b")), file, 5)
            return "PP" + helper
        case 3:
            sketch.put(sketch.pick("nbr"), file, 5)
            sketch.aim(helper, file, 5)
            return "P" + helper * 2
        case 4 | 5:
            sketch.aim(helper, file, sketch.pick((4, 5)))
            return "P" + helper * sketch.pick((1, 2))
        case 6:  # a pawn that can pass through the square that the victim left
            sketch.put("P", *sketch.pick(((file, 6), (beside, 5), (beside, 5))))
            sketch.put(sketch.pick("nnN"), file, 6)
        case 7:
            sketch.put("P", 2 * file - beside, 4)
        case 8:  # en passant empties two squares of the rank at once
            sketch.put("K", sketch.pick((0, 7, 1, 6)), 4)
            sketch.put(sketch.pick("rq"), sketch.pick((7, 0, 6, 1)), 4)
        case 9:  # taking the victim opens a line, or answers its check
            sketch.aim(sketch.pick("Kk"), file, 4)
            sketch.aim(sketch.pick("bBQ"), file, 4)
            return "P" + sketch.pick("BK")
    return sketch.pick(("PP", "PPP", "PPP", "PK", "PKK"))


def late_pawn(sketch: Sketch) -> None:
    """A pawn that can come beside a victim, perhaps where another one stood."""
    file = sketch.pick(FILES)
    beside = file + (1 if file == 0 else -1 if file == 7 else sketch.pick((1, -1)))
    sketch.put("p", file, 4)
    sketch.targets.add(Position(file, 5))
    for rank in sketch.pick(((3,), (3,), (4, 3), (4, 3), (1,), (5,))):
        sketch.put("P", beside, rank)
    if sketch.one_in(5):  # it comes by a capture
        sketch.put("n", 2 * file - beside, 4)
        sketch.put("P", file, 3)
    sketch.scripts += ["PP", "PPP", "PPP", "PPK"]


def double_steps(sketch: Sketch) -> None:
    for _ in range(sketch.pick((1, 2, 3, 3))):
        file = sketch.pick(FILES)
        helper = sketch.pick("NKBR")
        sketch.put("P", file, 1)
        sketch.scripts.append("PPP")
        match sketch.below(8):
            case 2 | 3:
                sketch.put("p", file + sketch.pick((1, -1)), 3)
            case 4:
                sketch.put(sketch.pick("nNpPk"), file, sketch.pick((2, 3)))
            case 5 | 6:
                sketch.aim(helper, file, 2)
                sketch.scripts += ["P" + helper, "P" + helper * 2]
            case 7:  # the mover's own target, as a DFEN in mid-turn has
                sketch.put("P", (file + 1) % 8, 3)
                sketch.targets.add(Position((file + 1) % 8, 2))


def promotion(sketch: Sketch) -> None:
    file = sketch.pick(FILES)
    becomes = sketch.pick("NBRQ")
    sketch.put("P", file, sketch.pick((6, 6, 6, 5)))
    for _ in range(sketch.below(3)):
        sketch.put(sketch.pick("nrkqN"), (file + sketch.pick((1, -1, 0))) % 8, 7)
    sketch.scripts += ["P" + becomes, "PP" + becomes, "P" + becomes + sketch.pick("NBRQK")]
    if sketch.rules.die_promotes:
        sketch.scripts += [becomes] * 3


def short_of_moves(sketch: Sketch) -> None:
    """A pawn that soon runs out of moves, near a king: the maximum hangs on both."""
    file = sketch.pick(FILES)
    rank = sketch.pick((1, 1, 1, 3))
    hunter = sketch.pick("NNBRK")
    last = rank + sketch.pick((2, 2, 1, 0))
    sketch.put("P", file, rank)
    # The king blocks the pawn, or is the only thing that the pawn can still take.
    king = (file + sketch.pick((0, 0, 1, -1))) % 8, last + 1
    sketch.put("k", *king)
    sketch.put("p", file, last + 1)
    sketch.aim(hunter, *(sketch.pick(SQUARES) if sketch.one_in(4) else king))
    sketch.scripts += ["PP" + hunter] * 4 + ["PPP", "P" + hunter]


def _castle(sketch: Sketch, king: str, rook: str, rank: int) -> Sequence[int]:
    sketch.put(king, 4, rank)
    files = sketch.pick(((7,), (0,), (0, 7)))
    for file in files:
        sketch.put(rook, file, rank)
        if not sketch.one_in(8):
            sketch.rights.add(Position(file, rank))
    return files


def castling(sketch: Sketch) -> None:
    corner = sketch.pick(_castle(sketch, "K", "R", 0))
    sketch.scripts += ["RK", "RRK", "RRK", "RKK", sketch.pick(("RR", "KK", "RKQ"))]
    if sketch.one_in(2):
        blocker = sketch.pick("NNnBbQk")
        sketch.put(blocker, sketch.pick((5, 6) if corner else (1, 1, 2, 3)), 0)
        sketch.scripts += ["RK" + blocker.upper()] * 3
    if sketch.one_in(2):
        sketch.aim(sketch.pick("rbnpk"), sketch.below(8), 0)


def castling_and_a_pawn(sketch: Sketch) -> None:
    """Castling leaves one die, for a special move before it or after it."""
    sketch.pick((en_passant, en_passant, promotion, double_steps))(sketch)
    _castle(sketch, "K", "R", 0)
    sketch.scripts[:] = ["PRK"]


def castling_960(sketch: Sketch) -> None:
    anyhow = 1 + sketch.below(6), sketch.below(8)
    king, rook = anyhow if sketch.one_in(3) else map("abcdefgh".index, sketch.pick(TRICKY_HOMES))
    is_east = rook > king
    sketch.put("K", king, 0)
    for file in (rook, sketch.below(8)) if sketch.one_in(3) else (rook,):
        sketch.put("R", file, 0)
        sketch.rights.add(Position(file, 0))
    if sketch.one_in(2):  # an outer rook with no right, or one that this rook is a shield against
        sketch.put(sketch.pick("Rrq"), 7 if is_east else 0, 0)
    if sketch.one_in(3):
        sketch.put(sketch.pick("NnBR"), sketch.pick((5, 6) if is_east else (1, 2, 3)), 0)
    if sketch.one_in(3):
        sketch.aim(sketch.pick("rbnp"), sketch.below(8), 0)
    if sketch.one_in(4):  # the other side's right, which a capture can end
        sketch.put("k", king, 7)
        sketch.put("r", rook, 7)
        sketch.rights.add(Position(rook, 7))
    sketch.scripts += ["RK", "RK", "RRK", "RKK", "RKN"]


def check(sketch: Sketch) -> None:
    """A check, which the roll may have no answer to; or one that was not answered."""
    square = sketch.pick(SQUARES)
    helper = sketch.pick("NPBRQ")
    king, attackers = sketch.pick((("K", "rbnqp"), ("K", "rbnqp"), ("k", "RBNQP")))
    sketch.put(king, *square)
    sketch.aim(attacker := sketch.pick(attackers), *square)
    sketch.put(helper, *sketch.pick(SQUARES))
    sketch.scripts += [helper + sketch.pick("PNBRQ"), attacker.upper() + helper, helper + "K"]


def castle_under_fire(sketch: Sketch) -> None:
    file = sketch.pick((*_castle(sketch, "k", "r", 7), 4))
    attacker = sketch.pick("RBNPQK")
    sketch.aim(attacker, file, 7)
    sketch.scripts.append(attacker * sketch.pick((1, 2)))
    if sketch.one_in(3):
        _castle(sketch, "K", "R", 0)


def king_hunt(sketch: Sketch) -> None:
    """A king one to three moves from a piece, or behind a piece that can move away."""
    hunter = sketch.pick("NPBRQK")
    square = sketch.pick(SQUARES)
    sketch.put(hunter, *square)
    for _ in range(sketch.pick((1, 1, 2, 3))):
        squares = [step.target for ray in sketch.rays(hunter, square) for step in ray]
        square = sketch.pick(squares or [square])
        if sketch.one_in(5):
            sketch.put(sketch.pick("PpNn"), *square)
    sketch.put("k", *square)
    sketch.put("P", sketch.pick(FILES), sketch.pick((1, 3, 6)))
    sketch.scripts += [hunter * 3, hunter * 2 + "P"]


def boxed_in(sketch: Sketch) -> None:
    """A die that can be spent only after another piece has made way."""
    letter = sketch.pick("BRKQN")
    corner = Position(sketch.pick((0, 7, 2)), 0)
    sketch.put(letter, *corner)
    for ray in sketch.rays(letter, corner):
        file, rank = ray[0].target
        sketch.put("P" if rank else sketch.pick("BNK"), file, rank)
        if sketch.one_in(3):
            sketch.put("p", file, rank + 1)
    sketch.scripts += [letter + "P", letter + "PP", letter * 2 + "P", letter + "PN"]


def long_line(sketch: Sketch) -> None:
    """Pieces along one line from edge to edge: long slides, batteries, pins and checks."""
    slider = sketch.pick("RBQrbq")
    start = Position(sketch.pick(FILES), sketch.pick((0, 7)))
    ray = max(sketch.rays(slider, start), key=lambda ray: len(ray) + sketch.below(3))
    sketch.put(slider, *start)
    sketch.put(sketch.pick("nkN" if slider.isupper() else "KKR"), *ray[-1].target)
    for _ in range(sketch.below(3)):
        sketch.put(sketch.pick("NPpBRQ"), *sketch.pick(ray).target)


def crossfire(sketch: Sketch) -> None:
    """Many pieces that bear on one square."""
    square = sketch.pick(SQUARES)
    sketch.put(sketch.pick("pPKkn"), *square)
    for _ in range(2 + sketch.below(3)):
        sketch.aim(sketch.pick("PNBRQKpnbrqk"), *square)


def scatter(sketch: Sketch) -> None:
    for _ in range(sketch.pick((0, 1, 2, 3, 4, 6, 12))):
        sketch.put(sketch.pick("PpPpNnBbRrQq"), *sketch.pick(SQUARES))


MOTIFS = (
    scatter,
    *[en_passant] * 4,
    *[double_steps, promotion, castling, short_of_moves, late_pawn] * 2,
    castling,
    short_of_moves,
    castle_under_fire,
    king_hunt,
    boxed_in,
    long_line,
    crossfire,
    castling_and_a_pawn,
)


def motifs_for(rules: Rules) -> Sequence[Callable[[Sketch], None]]:
    of_960 = [castling_960] * 12 if rules.chess960 else []
    of_check = [check] * 8 if rules.dice and rules.self_check else []
    return (*MOTIFS, *of_960, *of_check)
