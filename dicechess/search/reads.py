"""A pure function answers alike on all layouts that agree in what it reads.

So run it once on a spy, and file its answer under what it read. A function that comes to read more
is filed under more.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from dicechess.search.facts import Facts, Spy
from dicechess.terms.rules import Rules

MOST_READS = 40  # an answer that read more is unlikely to be of use again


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

    def __init__(self, rules: Rules, rule: Callable[..., object], most: int = 10_000) -> None:
        self._rules = rules
        self._rule = rule
        self._most = most
        self._size = 0
        self._trees: dict[Hashable, Any] = {}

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
            self._size = (self._size + 1) % self._most
            branches = self._trees = self._trees if self._size else {}
            for index in answer.reads:
                if key not in branches:
                    branches[key] = Fork(index)
                branches = branches[key]
                key = facts[index]
            branches[key] = answer
        return answer
