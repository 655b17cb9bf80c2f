"""A pure function answers alike on all layouts that agree in what it reads.

So run it once on a spy, and file its answer under what it read. A function that comes to read more
is filed under more.
"""

from collections.abc import Callable, Hashable, Iterator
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

    def _learn(self, facts: Facts, key: tuple[Any, ...]) -> Answer:
        spy = Spy(facts, self._rules)
        found = self._rule(spy, *key)
        lasting = tuple(found) if isinstance(found, Iterator) else found
        answer = Answer(lasting, tuple(spy.watched.read))
        if len(answer.reads) <= MOST_READS:
            self._file(answer, key, spy.watched.read)
        return answer

    def _file(self, answer: Answer, key: Hashable, read: dict[int, Any]) -> None:
        self._size += 1
        if self._size > self._most:
            self._trees.clear()
            self._size = 0
        branches = self._trees
        for index, fact in read.items():
            branches = branches.setdefault(key, Fork(index))
            key = fact
        branches[key] = answer
