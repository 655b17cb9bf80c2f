"""A piece as a line of Betza's notation: its vectors, and how often a move may repeat each."""

import re
from math import atan2, tau

from dicechess.errors import ParseError
from dicechess.support.caches import cached
from dicechess.support.text import clean_text, quoted
from dicechess.vectors import TO_THE_EDGE, Reaches, vectors

Vector = tuple[int, int]
LEAPS = {
    "W": (0, 1),
    "F": (1, 1),
    "D": (0, 2),
    "N": (1, 2),
    "A": (2, 2),
    "H": (0, 3),
    "C": (1, 3),
    "Z": (2, 3),
    "G": (3, 3),
}
COMPOUNDS = {"R": "W", "B": "F", "Q": "WF", "K": "WF", "L": "C", "J": "Z"}
SLIDERS = "RBQ"
CAPITALS = "".join(LEAPS | COMPOUNDS)
PART = re.compile(rf"([{CAPITALS}])(\1?)([0-9]?)")


def turned_and_mirrored(leap: Vector) -> list[Vector]:
    """Clockwise, from straight ahead."""
    vectors = {(x * i, y * j) for x, y in (leap, leap[::-1]) for i in (1, -1) for j in (1, -1)}
    return sorted(vectors, key=lambda vector: atan2(*vector) % tau)


@cached
def reaches_of(piece: str) -> Reaches:
    """The vectors of a piece, with how far it goes along each.

    A letter leaps once. Written twice it slides, and a digit says how far: 0 is no limit.

    >>> {tuple(vector): reach for vector, reach in reaches_of("R2").items()}
    {(0, 1): 2, (1, 0): 2, (0, -1): 2, (-1, 0): 2}
    """
    reaches: Reaches = {}
    for letter, twice, digit in PART.findall(piece):
        slides = twice or letter in SLIDERS
        reach = int(digit or (0 if slides else 1)) or TO_THE_EDGE
        for leap in COMPOUNDS.get(letter, letter):
            for vector in vectors(*turned_and_mirrored(LEAPS[leap])):
                reaches[vector] = max(reach, reaches.get(vector, 0))
    return reaches


def parse_piece(text: str) -> str:
    piece = "".join(clean_text(text, "piece").split())
    if (strange := PART.sub(" ", piece).split()) or not piece:
        fault = strange and f"{quoted(strange[0])} in {quoted(piece)} is not supported"
        how = f"use the capitals {CAPITALS} of Betza's notation, as in NN, R3 or QN"
        raise ParseError("piece", f"{fault or 'it is empty'}: {how}")
    return piece
