"""Hypothesis strategies for boards, rolls and turns. They need the `hypothesis` extra."""

from dataclasses import replace

import dicechess as dc
from dicechess.games.players import random_player
from dicechess.oracle.cases.positions import fitted, position
from dicechess.state.board import with_dice
from dicechess.state.layout import NO_SQUARES
from dicechess.terms.dice import NO_DICE
from dicechess.text.arguments import as_rules

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError("dicechess.strategies needs Hypothesis: pip install hypothesis") from error

__all__ = ["boards", "rolls", "turns"]


class _Drawn:
    """Chance that Hypothesis draws, and so can shrink."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def randrange(self, stop: int) -> int:
        return self._draw(st.integers(0, stop - 1))


def boards(*, rules: dc.Rules | str = dc.DICE, rolled: bool = True) -> st.SearchStrategy[dc.Board]:
    """The positions that `diff` uses, at the start of a turn. They shrink toward two kings."""

    @st.composite
    def one_board(draw: st.DrawFn) -> dc.Board:
        board = position(_Drawn(draw), as_rules(rules))
        bare = with_dice(board, NO_DICE)
        return board if rolled else fitted(bare, False) or replace(bare, targets=NO_SQUARES)

    return one_board()


def rolls(*, rules: dc.Rules | str = dc.DICE) -> st.SearchStrategy[dc.Roll]:
    """The distinct rolls of a rule set."""
    return st.sampled_from(tuple(dc.rolls(rules)))


def turns(board: dc.Board) -> st.SearchStrategy[dc.Turn]:
    """The legal turns of a rolled board. They shrink toward the first."""

    @st.composite
    def one_turn(draw: st.DrawFn) -> dc.Turn:
        return random_player(board, _Drawn(draw))

    return one_turn() if dc.legal_turns(board) else st.nothing()
