"""What an endgame has beside the kings. No pawn goes back, so each rank is an endgame."""

from typing import NamedTuple

from dicechess.model.move import PROMOTIONS
from dicechess.model.piece import PAWN, Kind
from dicechess.vectors import Position

LAST_PAWN_RANK = 6


class Material(NamedTuple):
    kind: Kind | None = None
    rank: int | None = None  # of a white pawn


def material_of(kind: Kind, square: Position) -> Material:
    """The endgame with this piece on this square.

    A pawn on the last rank has taken the king, so what comes after it does not matter.
    """
    return Material(kind, min(square.rank, LAST_PAWN_RANK) if kind is PAWN else None)


def in_order_of_solving(material: Material) -> list[Material]:
    """The endgames that `material` can become, and then itself."""
    if not material.rank:
        return [material]
    ranks = range(LAST_PAWN_RANK, material.rank - 1, -1)
    return [*map(Material, PROMOTIONS), *(Material(PAWN, rank) for rank in ranks)]
