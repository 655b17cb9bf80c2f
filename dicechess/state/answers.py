"""The boundary with a house rule: it is asked here, and what it answers is checked."""

from collections.abc import Iterable

from dicechess.state.layout import Layout, layout_of
from dicechess.state.move import Move, Moves
from dicechess.support.tidy import limited
from dicechess.support.values import real
from dicechess.terms.house_rule import HouseRule
from dicechess.terms.piece import Color


def has_won(layout: Layout, color: Color, goal: HouseRule) -> bool:
    try:
        return bool(goal(layout, color))
    except Exception as error:
        raise goal.fault(layout, error) from error


def kept_by(rule: HouseRule, layout: Layout, moves: Moves) -> Moves:
    """A house rule that restricts keeps some of the moves on offer, and can add none."""
    if rule.hook == "wins" or not moves:
        return moves
    layout = layout_of(layout)
    try:
        if rule.hook == "allows":
            return tuple(move for move in moves if rule(layout, move))
        answer = rule(layout, moves)
        is_list = isinstance(answer, Iterable)
        kept = {real(Move, each) for each in limited(answer, "moves")} if is_list else None
    except Exception as error:
        raise rule.fault(layout, error) from error
    if kept is None:
        raise rule.fault(layout, f"returned {answer!r}, which is no list of moves")
    if strange := kept.difference(moves):
        raise rule.fault(layout, f"returned {min(strange, key=str)}, which is no move on offer")
    return tuple(filter(kept.__contains__, moves))
