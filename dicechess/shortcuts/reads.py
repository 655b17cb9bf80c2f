"""A pure function answers alike on all layouts that agree in what it reads.

So run it once on a spy that notes each read, and file its answer under those reads. This knows no
rule: a function that comes to read more is filed under more.
"""

from collections.abc import Callable, Container, Hashable, Iterator
from typing import Any

from dicechess.shortcuts.facts import CODES, PIECES, Facts, View

MOST_READS = 20  # an answer that read more is unlikely to be of use again


class Watched:
    """Facts that note which of them are read, and in which order."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.reads: dict[int, Any] = {}

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return tuple(self)[index]
        fact = self.reads[index] = self.facts[index]
        return fact

    def __iter__(self) -> Iterator[Any]:
        if len(self.reads) < len(self):
            self.reads.update(enumerate(self.facts))
        return iter(self.facts)

    def __len__(self) -> int:
        return len(self.facts)

    def index(self, *arguments: Any) -> int:
        return tuple(self).index(*arguments)


class Cells:
    """It passes for the vector of cells, and notes what is written."""

    def __init__(self, facts: Watched, written: dict[int, int]) -> None:
        self._watched, self._facts, self._reads = facts, facts.facts, facts.reads
        self.written = written

    def __getitem__(self, index: int) -> Any:
        if index in self.written:
            return PIECES[self.written[index]]
        code = self._reads[index] = self._facts[index]
        return PIECES[code]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(64))

    def tolist(self) -> list[Any]:
        return list(self)

    def set(self, index: int, piece: Any) -> "Cells":
        return Cells(self._watched, self.written | {index: CODES[piece]})


class Spy(View):
    def __init__(self, facts: Watched) -> None:
        vars(self).update(_facts=facts, cells=Cells(facts, {}))


Answer = tuple[Any, tuple[int, ...]]  # a value, and the indexes of the facts that were read for it


class Memory:
    """The answers of `f(layout, key)`, in one decision tree for each key.

    A fork is a list: the index of the fact to read next, and a dict of what follows each value.
    """

    def __init__(
        self,
        f: Callable[[Any, Any], Hashable],
        given: Callable[[Any], Container[int]] = lambda key: (),
        most: int = 25_000,
    ) -> None:
        """`given(key)` is the indexes of the facts that a key holds already."""
        self._f, self._given, self._most, self._size = f, given, most, 0
        self._trees: dict[Hashable, Any] = {}
        self._shared: dict[Answer, Answer] = {}

    def recall(self, facts: Facts, key: Hashable) -> Answer:
        node = self._trees.get(key)
        while type(node) is list:
            node = node[1].get(facts[node[0]])
        return node or self._learn(facts, key)

    def _learn(self, facts: Facts, key: Hashable) -> Answer:
        watched = Watched(facts)
        answer = self._f(Spy(watched), key), tuple(watched.reads)
        if len(watched.reads) > MOST_READS:
            return answer
        self._size += 1
        if self._size > self._most:
            self._trees, self._shared, self._size = {}, {}, 0
        branches, way, given = self._trees, key, self._given(key)
        for index, fact in watched.reads.items():
            if index not in given:
                branches, way = (
                    (branches.get(way) or branches.setdefault(way, [index, {}]))[1],
                    fact,
                )
        branches[way] = answer = self._shared.setdefault(answer, answer)
        return answer
