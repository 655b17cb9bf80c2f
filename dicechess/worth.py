"""What a piece is worth, judged by its rays alone, so that an invented one has a worth too."""

from dicechess.layout import Layout, pieces
from dicechess.piece import KING, PAWN, WHITE, Color, Kind, Piece
from dicechess.rules import Rules
from dicechess.slide import rays
from dicechess.vectors import SQUARES

OPEN = 0.75  # the chance that a square does not stop a slide


def worth(rules: Rules, kind: Kind) -> int:
    """In pawns. It grows with the squares that the piece reaches, as fits the usual pieces.

    >>> [worth(dc.DICE, kind) for kind in dc.Kind]
    [1, 3, 3, 5, 7, 0]
    """
    if kind in (PAWN, KING):
        return int(kind is PAWN)
    reached = {
        (origin, step.target): OPEN**crossed
        for origin in SQUARES
        for ray in rays(rules, Piece(WHITE, kind), origin)
        for crossed, step in enumerate(ray)
    }
    return max(1, round(0.645 * (sum(reached.values()) / len(SQUARES)) ** 0.9))


def lead(layout: Layout, side: Color) -> int:
    """The worth of its pieces, less that of the others."""
    signs = {side: 1, side.other: -1}
    return sum(signs[color] * worth(layout.rules, kind) for _, (color, kind) in pieces(layout))
