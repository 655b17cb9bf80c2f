"""Hypothesis strategies for boards, rolls and turns. They need the `hypothesis` extra."""

from dataclasses import replace

import dicechess as dc
from dicechess.games.players import random_player
from dicechess.model.board import with_dice
from dicechess.model.dice import NO_DICE
from dicechess.model.layout import NO_SQUARES
from dicechess.notation.arguments import as_rules
from dicechess.oracle.cases.positions import fitted, position

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError("dicechess.strategies needs Hypothesis: pip install hypothesis") from error

__all__ = ["boards", "rolls", "turns"]


def boards(*, rules: dc.Rules | str = dc.DICE, rolled: bool = True) -> st.SearchStrategy[dc.Board]:
    """The positions that `diff` uses, at the start of a turn. They shrink toward two kings."""

    found = st.randoms().map(lambda rng: position(rng, as_rules(rules)))
    return found if rolled else found.map(_before_its_roll)


def _before_its_roll(board: dc.Board) -> dc.Board:
    bare = with_dice(board, NO_DICE)
    return fitted(bare, False) or replace(bare, targets=NO_SQUARES)


def rolls(*, rules: dc.Rules | str = dc.DICE) -> st.SearchStrategy[dc.Roll]:
    """The distinct rolls of a rule set."""
    return st.sampled_from(tuple(dc.rolls(rules)))


def turns(board: dc.Board) -> st.SearchStrategy[dc.Turn]:
    """The legal turns of a rolled board. They shrink toward the first."""

    drawn = st.randoms().map(lambda rng: random_player(board, rng))
    return drawn if dc.legal_turns(board) else st.nothing()
