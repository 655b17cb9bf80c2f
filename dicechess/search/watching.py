"""A house rule's code is unknown. So it is watched, and each answer filed under what it read."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import fields
from functools import reduce
from operator import or_
from typing import Any

from pyrsistent import PVector

from dicechess.model.layout import Layout
from dicechess.model.piece import Piece
from dicechess.model.rule_set import Rules
from dicechess.search.bits import (
    ALL_PIECES,
    ANY_PIECE,
    BLACK_TO_MOVE,
    HISTORY,
    LATE_PAWNS,
    MOVED,
    PIECE_OF,
    RIGHTS,
    TARGETS,
    Packer,
    everywhere,
    history_of,
)

MOST_ANSWERS = 50_000  # in one memory; then it starts afresh
MOST_MASKS = 24  # for one question
Answer = tuple[Any, int]  # with the bits that it rests on
_set = object.__setattr__  # a layout is frozen


def _watched_field(name: str, mask: int) -> Any:
    def read(layout: "Watched") -> Any:
        layout.reads.append(mask)
        return history_of(layout.bits & HISTORY)[name]

    return property(read)


class Watched(Layout):
    """A layout that notes which of its bits are read. A copy of it is a plain layout."""

    bits: int
    packer: Packer
    reads: list[int]
    side = _watched_field("side", BLACK_TO_MOVE)
    targets = _watched_field("targets", everywhere(TARGETS))
    late_pawns = _watched_field("late_pawns", everywhere(LATE_PAWNS))
    rights = _watched_field("rights", everywhere(RIGHTS))
    moved = _watched_field("moved", everywhere(MOVED))

    def __new__(cls, *given: Any, **named: Any) -> Any:
        return Layout(*given, **named)

    @property
    def cells(self) -> PVector[Piece | None]:
        self.reads.append(ALL_PIECES)
        return self.packer.cells(self.bits)

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def in_cell(self, index: int) -> Piece | None:
        self.reads.append(mask := ANY_PIECE[index])
        return PIECE_OF[index][self.bits & mask]

    def __eq__(self, other: object) -> bool:
        return Layout(**vars(self)) == other

    def __reduce__(self) -> tuple[Any, ...]:
        return copy, (Layout(**vars(self)),)

    __hash__ = Layout.__hash__


class Memory:
    """The answers of `ask(layout, question)`."""

    def __init__(self, rules: Rules, packer: Packer, ask: Callable[[Watched, Any], object]) -> None:
        self._rules = rules
        self._packer = packer
        self._ask = ask
        self._constant: dict[Hashable, Answer] = {}  # where nothing was read
        self._filed: dict[Hashable, dict[int, dict[int, Answer]]] = {}  # by question, mask and bits
        self._size = 0

    def recall(self, question: Hashable, bits: int) -> Answer:
        if answer := self._constant.get(question):
            return answer
        if by_mask := self._filed.get(question):
            for mask in by_mask:
                if answer := by_mask[mask].get(bits & mask):
                    return answer
        layout = object.__new__(Watched)
        _set(layout, "rules", self._rules)
        _set(layout, "packer", self._packer)
        _set(layout, "bits", bits)
        _set(layout, "reads", [])
        answer = self._ask(layout, question), (mask := reduce(or_, layout.reads, 0))
        self._size += 1
        if self._size % MOST_ANSWERS == 0:
            self._constant.clear()
            self._filed.clear()
        if not mask:
            return self._constant.setdefault(question, answer)
        by_mask = self._filed.setdefault(question, {})
        if len(by_mask) == MOST_MASKS and mask not in by_mask:
            del by_mask[next(iter(by_mask))]
        return by_mask.setdefault(mask, {}).setdefault(bits & mask, answer)

    def within(self, layout: Watched, question: Hashable) -> Any:
        """Ask for another memory, whose answer then rests on the same bits too."""
        value, mask = self.recall(question, layout.bits)
        layout.reads.append(mask)
        return value
