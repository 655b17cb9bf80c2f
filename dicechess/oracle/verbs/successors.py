"""`successors`: the placements that the legal turns reach."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Self

import dicechess as dc
from dicechess.maximum import sequences
from dicechess.oracle import traits
from dicechess.oracle.rolling import with_at_most
from dicechess.oracle.symptoms import Difference, Symptom
from dicechess.oracle.verbs.moves import WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Listing, Request
from dicechess.rules import Rule
from dicechess.text.dfen import placement_field, rows

MOST_LOOKED_AT = 3000


@dataclass(frozen=True)
class Successors(Listing):
    verb = "successors"
    is_recent = is_costly = True
    item = re.compile(r"([1-8PNBRQKpnbrqk]{1,8}/){7}[1-8PNBRQKpnbrqk]{1,8}")

    def items(self) -> Iterable[object]:
        return sorted({placement_field(rows(each)) for each in dc.turns.successors(self.board)})

    def check(self) -> None:
        dc.legal_turns(self.board)

    def spelled(self, expected: str, actual: str) -> str:
        return actual

    @classmethod
    def about(cls, board: dc.Board, chance: Random, thorough: bool) -> Iterator[Self]:
        yield cls(with_at_most(200, board, chance))

    def parts(self) -> Iterator[Request]:
        yield WholeTurns(self.board)
        yield from (Play(self.board, turn) for turn in dc.legal_turns(self.board))

    def symptoms(self, difference: Difference) -> Iterator[Symptom]:
        yield from self.repeats(difference)
        board, context = self.board, self.circumstances() | {"about=moves"}
        found = islice(sequences(board, board.dice), MOST_LOOKED_AT)
        ways = {placement_field(rows(each.reached)): each.moves for each in reversed(list(found))}
        ways.setdefault(placement_field(rows(board)), ())
        extra = [item for item in difference.extra if item not in difference.expected.split()]
        strange = tuple(item for item in extra if item not in ways)
        for item in difference.missing:
            if line := ways.get(item):
                boards = traits.trail(board, line)
                each = (traits.of_move(boards, line[: end + 1]) for end in range(len(line)))
                *others, last = (context | found for found in each)
                suspects = (*others, last | WholeTurns(board).outlook(boards, line))
                yield Symptom(difference, ("missing",), suspects, (item,), board, line)
            elif not strange:
                yield Symptom(difference, ("count", "successors"), (self.as_a_whole(),), (item,))
        if strange and not difference.missing:
            yield Symptom(difference, ("count", "successors"), (self.as_a_whole(),), strange)
        elif extra and not difference.missing:
            kind = ("extra", Rule.MAX_DICE, "dead end")
            yield Symptom(difference, kind, (context,), tuple(extra), board, ways[extra[0]])

    def smaller(self) -> Iterator[Request]:
        return (self.on(each.board) for each in WholeTurns(self.board).smaller())
