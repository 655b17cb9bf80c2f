"""What a piece is worth, judged by its rays alone, so that an invented one has a worth too."""

from typing import Any

from dicechess.laws.attack import all_attackers
from dicechess.slide import rays
from dicechess.state.layout import Layout, piece_at, pieces
from dicechess.terms.piece import KING, PAWN, PIECE_LETTERED, WHITE, Color, Kind, Piece
from dicechess.terms.rules import Rules, remembered_by_rules
from dicechess.vectors import SQUARES, Position

OPEN = 0.75  # the chance that a square does not stop a slide


@remembered_by_rules
def worth(rules: Rules, kind: Kind) -> int:
    """In pawns. It grows with the squares that the piece reaches, as fits the usual pieces.

    >>> [worth(dc.DICE, kind) for kind in dc.Kind]
    [1, 3, 3, 5, 7, 0]
    """
    if kind in (PAWN, KING):
        return 1 if kind is PAWN else 0
    reached = {
        (origin, step.target): OPEN**crossed
        for origin in SQUARES
        for ray in rays(rules, Piece(WHITE, kind), origin)
        for crossed, step in enumerate(ray)
    }
    return max(1, round(0.645 * (sum(reached.values()) / len(SQUARES)) ** 0.9))


@remembered_by_rules
def within(rules: Rules, piece: Piece, origin: Position, moves: int) -> set[Position]:
    """The squares that so many moves reach, on an empty board."""
    near = {step.target for ray in rays(rules, piece, origin) for step in ray}
    if moves == 1:
        return near
    return near.union(*(within(rules, piece, at, moves - 1) for at in near))


@remembered_by_rules
def _worth_for(rules: Rules, side: Color) -> dict[Piece | None, int]:
    signs = {side: 1, side.other: -1}
    return {None: 0} | {
        each: signs[each.color] * worth(rules, each.kind) for each in PIECE_LETTERED.values()
    }


def lead(layout: Layout, side: Color) -> int:
    """The worth of its pieces, less that of the others."""
    return sum(map(_worth_for(layout.rules, side).__getitem__, layout.cells))


def exposure(layout: Layout, side: Color, attackers_of: Any = all_attackers) -> int:
    """What hangs: each attacked piece's worth, less its cheapest attacker's if it is defended."""

    def worth_on(square: Position) -> int:
        piece = piece_at(layout, square)
        return worth(layout.rules, piece.kind) if piece else 0

    def loss(square: Position) -> int:
        attackers = list(attackers_of(layout, square, side.other))
        if attackers and any(attackers_of(layout, square, side)):
            return max([0, *(worth_on(square) - worth_on(at) for at in attackers if worth_on(at))])
        return worth_on(square) if attackers else 0

    return sum(loss(square) for square, piece in pieces(layout) if piece.color is side)


def standing(layout: Layout, side: Color) -> float:
    """The one measure of all advice. The dice may spare what hangs, so that counts half."""
    return lead(layout, side) - exposure(layout, side) / 2
