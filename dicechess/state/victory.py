"""Who has won: the side that took the king, or one that a house rule names. Or a rule draws."""

from typing import NamedTuple

from dicechess.state.answers import first_that_says, has_won
from dicechess.state.layout import KINGS, Layout, king_square
from dicechess.terms.names import Rule
from dicechess.terms.piece import BLACK, WHITE, Color
from dicechess.terms.rules import marked


class Victory(NamedTuple):
    winner: Color
    rule: str


def is_king_taken(layout: Layout) -> bool:
    return not KINGS.issubset(layout.cells)


def house_victory(layout: Layout) -> Victory | None:
    """If both sides have won, it is the side to move that counts."""
    claims = (
        Victory(color, goal.name)
        for goal in marked(layout.rules, "wins")
        for color in (WHITE, BLACK)
        if has_won(goal, layout, color)
    )
    return min(claims, key=lambda claim: claim.winner is not layout.side, default=None)


def victory(layout: Layout) -> Victory | None:
    if is_king_taken(layout):
        return Victory(WHITE if king_square(layout, WHITE) else BLACK, Rule.KING_CAPTURE.value)
    return house_victory(layout) if layout.rules.house else None


def drawing_rule(layout: Layout) -> str | None:
    """It is asked between turns, where nobody has won."""
    return first_that_says(layout, "draws")


def is_over(layout: Layout) -> bool:
    return bool(victory(layout) or (layout.is_between_turns and drawing_rule(layout)))


def is_won_by(layout: Layout, color: Color) -> bool:
    won = victory(layout)
    return won is not None and won.winner is color
