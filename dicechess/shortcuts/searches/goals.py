"""The house rules that win, from memory: a move that changes nothing they read ends nothing."""

from collections.abc import Collection
from functools import lru_cache

from pyrsistent import pvector

from dicechess.piece import Color
from dicechess.rules import Rules, goals
from dicechess.shortcuts.memories.facts import DECODED, Facts, Spy, layout_from
from dicechess.shortcuts.memories.reads import MOST_READS, Answer, Memory
from dicechess.shortcuts.searches.options import RIGHTS, RULES
from dicechess.victory import Victory, house_victory

CELLS = tuple(range(64))
OUTLASTING_A_TURN = {*CELLS, RULES, RIGHTS}
UNWATCHED = 50  # answers, after one that read most of the board


def _on_real_cells(spy: Spy, cells: Facts) -> Victory | None:
    vars(spy)["cells"] = pvector(map(DECODED.__getitem__, cells))
    return house_victory(spy)


class Goals:
    def __init__(self) -> None:
        self._memory, self._by_cells = Memory(house_victory), Memory(_on_real_cells)
        self._unwatched = 0
        self.read_the_turn = False  # then handing a turn over may end the game

    def _recall(self, facts: Facts) -> Answer:
        """To watch each cell is waste while the rules read most of them."""
        if self._unwatched:
            self._unwatched -= 1
            won, reads = self._by_cells.recall(facts, (facts[:64],))
            return Answer(won, CELLS + reads)
        answer = self._memory.recall(facts, ())
        if len(answer.reads) > MOST_READS:
            self._unwatched = UNWATCHED
        return answer

    def winner(self, facts: Facts) -> tuple[Color | None, Collection[int]]:
        """Who has won, and the facts that this rests on."""
        try:
            won, reads = self._recall(facts)
        except Exception:  # if the rule failed, and not just the spy, it will fail again
            won, reads = house_victory(layout_from(facts)), tuple(range(len(facts)))
        if not (won or OUTLASTING_A_TURN.issuperset(reads)):
            self.read_the_turn = True
        return won and won.winner, reads


@lru_cache(maxsize=8)
def goals_of(rules: Rules) -> Goals | None:
    return Goals() if goals(rules) else None
