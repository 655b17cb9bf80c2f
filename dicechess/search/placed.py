"""A *placed piece* is a piece on a cell, as one number. They sort by cell, as moves do."""

from functools import cache
from itertools import compress
from operator import add

from dicechess.evaluation.worth import within
from dicechess.search.facts import CODE, Facts
from dicechess.terms.piece import KINDS, PAWN, Color, Kind, Piece
from dicechess.terms.rules import Rules, remembered_by_rules
from dicechess.vectors import LAST_RANK, SQUARES

CODES = 16  # more than there are pieces: `divmod(placed, CODES)` gives the cell and the code
Placed = int
Placement = frozenset[Placed]


def placement_of(cells: dict[int, int]) -> Placement:
    """From the code in each cell."""
    return frozenset([CODES * cell + code for cell, code in cells.items() if code])


def pieces_in(facts: Facts) -> Placement:
    return frozenset(compress(map(add, range(0, 64 * CODES, CODES), facts), facts))


@cache
def anywhere(color: Color, kinds: tuple[Kind, ...] = KINDS) -> Placement:
    """Those pieces on every cell, to pick them out of a placement by intersection."""
    codes = [CODE[Piece(color, kind)] for kind in kinds]
    return frozenset(CODES * cell + code for code in codes for cell in range(64))


@cache
def near_promotion(color: Color) -> Placement:
    """The pawns that can promote within two moves."""
    pawns = anywhere(color, (PAWN,))
    return frozenset(
        each for each in pawns if abs(SQUARES[each // CODES].rank - LAST_RANK[color]) < 3
    )


@remembered_by_rules
def reaching(rules: Rules, color: Color, kind: Kind, target: int, moves: int) -> Placement:
    """That piece on every cell from which so many moves reach `target`, on an empty board."""
    return frozenset(
        each
        for each in anywhere(color, (kind,))
        if SQUARES[target] in within(rules, Piece(color, kind), SQUARES[each // CODES], moves)
    )
