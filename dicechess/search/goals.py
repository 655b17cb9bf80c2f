"""The house rules that win, from memory: a move that changes nothing they read ends nothing."""

from collections.abc import Collection
from functools import partial

from dicechess.search.facts import RIGHTS, Facts
from dicechess.search.reads import Memory
from dicechess.terms.amendment import amend
from dicechess.terms.piece import Color
from dicechess.terms.rules import Rules

OUTLASTING_A_TURN = {*range(64), RIGHTS}


class Goals:
    def __init__(self, rules: Rules) -> None:
        self._memory = Memory(rules, partial(amend, "victory", None))
        self.read_the_turn = False  # then handing a turn over may end the game

    def winner(self, facts: Facts) -> tuple[Color | None, Collection[int]]:
        """Who has won, and the facts that this rests on."""
        won, reads = self._memory.recall(facts, ())
        if not (won or OUTLASTING_A_TURN.issuperset(reads)):
            self.read_the_turn = True
        return won and won.winner, reads
