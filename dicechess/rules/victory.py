"""Taking the king wins, and ends the game."""

from typing import NamedTuple

from dicechess.model.amendment import amended
from dicechess.model.layout import KINGS, Layout, king_square
from dicechess.model.piece import BLACK, WHITE, Color
from dicechess.model.rule_names import Rule


class Victory(NamedTuple):
    winner: Color
    rule: str


def is_king_taken(layout: Layout) -> bool:
    return not KINGS.issubset(filter(None, layout.cells))


@amended("victory")
def victory(layout: Layout) -> Victory | None:
    if not is_king_taken(layout):
        return None
    return Victory(WHITE if king_square(layout, WHITE) else BLACK, Rule.KING_CAPTURE.value)


@amended("over")
def is_over(layout: Layout) -> bool:
    return victory(layout) is not None


def is_won_by(layout: Layout, color: Color) -> bool:
    won = victory(layout)
    return won is not None and won.winner is color
