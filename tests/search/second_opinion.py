"""Count and hunt by a fold over layouts. It asks the plain rules, and shares nothing with a search."""

from functools import cache

import dicechess as dc
from dicechess.model.board import layout_of
from dicechess.rules.effects import after
from dicechess.rules.generation import allowed_moves
from dicechess.rules.payment import pay
from dicechess.rules.victory import is_over, is_won_by


def count_and_winning_rolls(board):
    moved, left_by = cache(after), cache(pay)

    @cache
    def fold(layout, dice):
        """The fewest dice left; the lines that leave those; those that end early; whether one wins."""
        parts = []
        for move in allowed_moves(layout, dice):
            reached, left = moved(layout, move), left_by(dice, layout, move)
            if is_over(reached) or reached.ended_by:
                parts.append((len(left), 0, 1, is_won_by(reached, board.side)))
            else:
                parts.append(fold(reached, left) if left else (0, 1, 0, False))
        fewest = min((part[0] for part in parts), default=len(dice))
        full = sum(part[1] for part in parts if part[0] == fewest) if parts else 1
        return fewest, full, sum(part[2] for part in parts), any(part[3] for part in parts)

    found = {roll: fold(layout_of(board), roll) for roll in dc.chances(board)}
    count = sum(full + early for _, full, early, _ in found.values())
    return count, tuple(roll for roll in found if found[roll][3])
