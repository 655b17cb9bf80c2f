"""Arrangements that are rare in play and rich in bugs, drawn with White to move.

Each choice comes from `Sketch.below`, where 0 is the simplest, so Hypothesis shrinks them well.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from dicechess.slide import rays_of
from dicechess.text.reading import PIECE_LETTERED
from dicechess.vectors import SQUARE_AT, SQUARES, Position

T = TypeVar("T")
Below = Callable[[int], int]  # below(n) is a number from 0 to n - 1
FILES = (0, 7, 1, 2, 3, 4, 5, 6, 0, 7)  # the edges twice: that is where shifts wrap around
OFFICERS = "NBRQ"


@dataclass
class Sketch:
    """A position being drawn, with pieces and dice as their letters."""

    below: Below
    letters: dict[Position, str] = field(default_factory=dict)
    rights: set[Position] = field(default_factory=set)
    targets: set[Position] = field(default_factory=set)
    wanted_dice: str = ""

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def one_in(self, n: int) -> bool:
        return self.below(n) == n - 1

    def put(self, letter: str, file: int, rank: int) -> None:
        """Place a piece if it can stand there, and wish for its die."""
        square = SQUARE_AT.get((file, rank))
        second_king = letter in "Kk" and letter in self.letters.values()
        if square and not (
            square in self.letters or second_king or (letter in "Pp" and rank in (0, 7))
        ):
            self.letters[square] = letter
            self.wanted_dice += letter if letter.isupper() else ""

    def aim(self, letter: str, file: int, rank: int) -> None:
        """Place a piece where it attacks that square on an empty board."""
        seen_from = PIECE_LETTERED[letter.swapcase()]
        rays = rays_of(seen_from, Position(file, rank))
        origins = [
            step.target for ray in rays for step in ray if letter not in "Pp" or step.vector.file
        ]
        if origins:
            self.put(letter, *self.pick(origins))


def en_passant(sketch: Sketch) -> None:
    for _ in range(sketch.pick((1, 1, 2, 3))):
        file = sketch.pick(FILES)
        beside = (file + sketch.pick((1, -1))) % 8
        sketch.put("p", file, 4)
        sketch.targets.add(Position(file, 5))
        for rank in sketch.pick(((4,), (4,), (4,), (3,), (4, 3), (4, 3), (1,), (5,))):
            sketch.put("P", beside, rank)
        match sketch.below(10):
            case 3:
                sketch.put(sketch.pick("nNbRkPp"), file, 5)
            case 4:
                sketch.put(sketch.pick("nbp"), file, 5)
                sketch.aim(sketch.pick("NBRK"), file, 5)
            case 5:
                sketch.aim(sketch.pick("NBRQKP"), file, sketch.pick((4, 5)))
            case 6:  # a pawn that can pass through the square that the victim left
                sketch.put("P", *sketch.pick(((file, 6), (beside, 5))))
                sketch.put(sketch.pick("nN"), file, 6)
            case 7:
                sketch.put("P", 2 * file - beside, 4)
            case 8:  # en passant empties two squares of the rank at once
                sketch.put("K", sketch.pick((0, 7, 1, 6)), 4)
                sketch.put(sketch.pick("rq"), sketch.pick((7, 0, 6, 1)), 4)
            case 9:  # taking the victim opens a line, or answers its check
                sketch.aim(sketch.pick("Kk"), file, 4)
                sketch.aim(sketch.pick("bBQ"), file, 4)
    sketch.wanted_dice += "PP"


def double_steps(sketch: Sketch) -> None:
    for _ in range(sketch.pick((1, 2, 3, 3))):
        file = sketch.pick(FILES)
        sketch.put("P", file, 1)
        match sketch.below(8):
            case 2 | 3:
                sketch.put("p", file + sketch.pick((1, -1)), 3)
            case 4:
                sketch.put(sketch.pick("nNpPk"), file, sketch.pick((2, 3)))
            case 5:
                sketch.aim(sketch.pick("RNBK"), file, 2)
            case 6:  # the mover's own target, as a DFEN in mid-turn has
                sketch.put("P", (file + 1) % 8, 3)
                sketch.targets.add(Position((file + 1) % 8, 2))
    sketch.wanted_dice += "PP"


def promotion(sketch: Sketch) -> None:
    file = sketch.pick(FILES)
    sketch.put("P", file, sketch.pick((6, 6, 6, 5)))
    for _ in range(sketch.below(3)):
        sketch.put(sketch.pick("nrkqN"), (file + sketch.pick((1, -1, 0))) % 8, 7)
    if sketch.one_in(3):
        sketch.aim("k", file, 7) if sketch.one_in(2) else sketch.put("k", file + 1, 5)
    sketch.wanted_dice += "P" + sketch.pick(OFFICERS)


def _castle(sketch: Sketch, king: str, rook: str, rank: int) -> Sequence[int]:
    sketch.put(king, 4, rank)
    files = sketch.pick(((7,), (0,), (0, 7)))
    for file in files:
        sketch.put(rook, file, rank)
        if not sketch.one_in(8):
            sketch.rights.add(Position(file, rank))
    return files


def castling(sketch: Sketch) -> None:
    _castle(sketch, "K", "R", 0)
    if sketch.one_in(2):
        sketch.put(sketch.pick("NnBbQkR"), sketch.pick((1, 2, 3, 5, 6)), 0)
    if sketch.one_in(2):
        sketch.aim(sketch.pick("rbnpk"), sketch.below(8), 0)
    sketch.wanted_dice += "KRKR"


def castle_under_fire(sketch: Sketch) -> None:
    file = sketch.pick((*_castle(sketch, "k", "r", 7), 4))
    sketch.aim(sketch.pick("RBNPQK"), file, 7)
    if sketch.one_in(3):
        _castle(sketch, "K", "R", 0)


def king_hunt(sketch: Sketch) -> None:
    """A king one to three moves from a piece, or behind a piece that can move away."""
    hunter, square = sketch.pick("NPBRQK"), sketch.pick(SQUARES)
    sketch.put(hunter, *square)
    for _ in range(sketch.pick((1, 1, 2, 3))):
        squares = [step.target for ray in rays_of(PIECE_LETTERED[hunter], square) for step in ray]
        square = sketch.pick(squares or [square])
        if sketch.one_in(5):
            sketch.put(sketch.pick("PpNn"), *square)
    sketch.put("k", *square)
    sketch.put("P", sketch.pick(FILES), sketch.pick((1, 3, 6)))
    sketch.wanted_dice += "P"


def boxed_in(sketch: Sketch) -> None:
    """A die that can be spent only after another piece has made way."""
    letter, corner = sketch.pick("BRKQN"), Position(sketch.pick((0, 7, 2)), 0)
    sketch.put(letter, *corner)
    for ray in rays_of(PIECE_LETTERED[letter], corner):
        file, rank = ray[0].target
        sketch.put("P" if rank else sketch.pick("BNK"), file, rank)
        if sketch.one_in(3):
            sketch.put("p", file, rank + 1)
    sketch.wanted_dice += letter * 2


def long_line(sketch: Sketch) -> None:
    """Pieces along one line from edge to edge: long slides, batteries, pins and checks."""
    slider = sketch.pick("RBQrbq")
    start = Position(sketch.pick(FILES), sketch.pick((0, 7)))
    ray = max(rays_of(PIECE_LETTERED[slider], start), key=lambda ray: len(ray) + sketch.below(3))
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
    *[double_steps, promotion, castling, castle_under_fire, king_hunt] * 2,
    castling,
    boxed_in,
    long_line,
    crossfire,
)
