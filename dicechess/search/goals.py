"""The house rules that win, from memory: a move that changes nothing they read ends nothing."""

from collections.abc import Collection
from functools import lru_cache

from dicechess.search.options import RIGHTS, RULES
from dicechess.state.facts import Facts
from dicechess.state.reads import Memory
from dicechess.state.victory import house_victory
from dicechess.terms.piece import Color
from dicechess.terms.rules import Rules, marked

OUTLASTING_A_TURN = {*range(64), RULES, RIGHTS}


class Goals:
    def __init__(self) -> None:
        self._memory = Memory(house_victory)
        self.read_the_turn = False  # then handing a turn over may end the game

    def winner(self, facts: Facts) -> tuple[Color | None, Collection[int]]:
        """Who has won, and the facts that this rests on."""
        won, reads = self._memory.recall(facts, ())
        if not (won or OUTLASTING_A_TURN.issuperset(reads)):
            self.read_the_turn = True
        return won and won.winner, reads


@lru_cache(maxsize=8)
def goals_of(rules: Rules) -> Goals | None:
    return Goals() if marked(rules, "wins") else None
