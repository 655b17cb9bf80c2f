"""What the engine has got right. It shows which wrong answers cannot have one cause."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_

from dicechess.oracle.symptoms import Kind, Traits
from dicechess.oracle.verbs import Request

MOST_REQUESTS = 900  # of each verb
MOST_CHANCES = 60_000  # of each kind


class Chances:
    """Sets of traits. For each trait, an integer has one bit for each set that holds it."""

    def __init__(self) -> None:
        self._holders: dict[str, int] = defaultdict(int)
        self._hashes: set[int] = set()

    def add(self, traits: Traits) -> None:
        if len(self._hashes) < MOST_CHANCES and hash(traits) not in self._hashes:
            bit = 1 << len(self._hashes)
            self._hashes.add(hash(traits))
            for trait in traits:
                self._holders[trait] |= bit

    def _holding(self, traits: Traits) -> int:
        return reduce(and_, map(self._holders.__getitem__, traits), (1 << len(self._hashes)) - 1)

    def has(self, traits: Traits, but: Iterable[Traits]) -> bool:
        found = self._holding(traits)
        return bool(found and found & ~reduce(or_, map(self._holding, but), 0))


class Evidence:
    """Right answers are only noted. They are worked through when there is something to decide."""

    def __init__(self) -> None:
        self._right: list[Request] = []
        self._by_verb: dict[str, int] = defaultdict(int)
        self._read: dict[str, int] = defaultdict(int)
        self._chances: dict[Kind, Chances] = defaultdict(Chances)
        self.is_precious = False  # near misses are worth more room

    def add(self, request: Request) -> None:
        if self._by_verb[request.verb] < MOST_REQUESTS * (2 if self.is_precious else 1):
            self._by_verb[request.verb] += 1
            self._right.append(request)

    def refutes(self, kind: Kind, traits: Traits, masks: Sequence[Traits] = ()) -> bool:
        """Whether the engine has been right where all of `traits` held, and none of `masks`."""
        family = kind[0]
        is_whole = family in ("refusal", "failure")
        chances = self._chances[("whole",) if is_whole else kind]
        while not chances.has(traits, masks):
            place = self._read["whole" if is_whole else family]
            if place == len(self._right):
                return False
            self._read["whole" if is_whole else family] += 1
            request = self._right[place]
            for each, found in (
                [(("whole",), request.as_a_whole())] if is_whole else request.chances(family)
            ):
                self._chances[each].add(found)
        return True
