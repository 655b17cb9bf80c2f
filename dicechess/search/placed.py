"""A *placed piece* is a piece on a cell, as one number. They sort by cell, as moves do."""

from functools import cache, lru_cache

from dicechess.search.facts import CODE, Facts
from dicechess.terms.piece import KINDS, Color, Kind, Piece

CODES = 16  # more than there are pieces: `divmod(placed, CODES)` gives the cell and the code
Placed = int
Placement = frozenset[Placed]


def placement_of(cells: dict[int, int]) -> Placement:
    """From the code in each cell."""
    return frozenset([CODES * cell + code for cell, code in cells.items() if code])


@lru_cache(maxsize=8)  # castling asks about several squares of one layout
def pieces_in(facts: Facts) -> Placement:
    return frozenset([CODES * cell + code for cell, code in enumerate(facts[:64]) if code])


@cache
def anywhere(color: Color, kinds: tuple[Kind, ...] = KINDS) -> Placement:
    """Those pieces on every cell, to pick them out of a placement by intersection."""
    codes = [CODE[Piece(color, kind)] for kind in kinds]
    return frozenset(CODES * cell + code for code in codes for cell in range(64))
