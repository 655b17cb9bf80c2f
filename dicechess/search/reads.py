"""A pure function answers alike on all layouts that agree in what it reads.

So run it once on a spy, and file its answer under what it read. A function that comes to read more
is filed under more.
"""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakSet

from dicechess.search.facts import Facts, Spy
from dicechess.terms.rules import Rules

MOST_READS = 40  # an answer that read more is unlikely to be of use again
MOST_ANSWERS = 100_000  # in all memories together; then all start afresh
_filed = count(1)
_memories = WeakSet["Memory"]()


class Answer(NamedTuple):
    value: Any
    reads: tuple[int, ...]  # the indexes of the facts that it rests on


class Fork(dict[Hashable, Any]):
    """For each value of the fact at `index`, the Answer or the next Fork."""

    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index


class Memory:
    """The answers of `rule(layout, *key)`, under one rule set, in a decision tree for each key."""

    def __init__(self, rules: Rules, rule: Callable[..., object]) -> None:
        self._rules = rules
        self._rule = rule
        self._trees: dict[Hashable, Any] = {}
        _memories.add(self)

    def recall(self, facts: Facts, key: tuple[Any, ...]) -> Answer:
        node = self._trees.get(key)
        while type(node) is Fork:
            node = node.get(facts[node.index])
        return node or self._learn(facts, key)

    def asked_by(self, spy: Spy, *key: object) -> Any:
        """For the rule of another memory, whose answer then rests on these reads too."""
        value, reads = self.recall(spy.facts, key)
        spy.read.update(dict.fromkeys(reads))
        return value

    def _learn(self, facts: Facts, key: Any) -> Answer:
        spy = Spy(facts, self._rules)
        answer = Answer(self._rule(spy, *key), tuple(spy.read))
        if len(answer.reads) <= MOST_READS:
            for each in () if next(_filed) % MOST_ANSWERS else list(_memories):
                each._trees = {}
            branches = self._trees
            for index in answer.reads:
                if key not in branches:
                    branches[key] = Fork(index)
                branches = branches[key]
                key = facts[index]
            branches[key] = answer
        return answer
