"""`successors`: the placements that the legal turns reach."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import Self

import dicechess as dc
from dicechess.notation.boards import placement_field, rows
from dicechess.oracle.verbs.dice_and_turns import with_fewer_dice_for
from dicechess.oracle.verbs.moves import WholeTurns
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Difference, ListRequest, Request
from dicechess.search.choice import after_turn


class Successors(ListRequest):
    verb = "successors"
    is_extra = is_costly = True
    item = re.compile(r"([1-8PNBRQKpnbrqk]{1,8}/){7}[1-8PNBRQKpnbrqk]{1,8}")

    def items(self) -> Iterable[object]:
        reached = {after_turn(self.board, turn) for turn in dc.legal_turns(self.board)}
        return sorted({placement_field(rows(each)) for each in reached})

    def spelled(self, expected: str, actual: str) -> str:
        return actual

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        yield cls(with_fewer_dice_for(200, board, rng))

    def parts(self, found: Difference) -> Iterator[Request]:
        yield WholeTurns(self.board)
        yield from (Play(self.board, turn) for turn in dc.legal_turns(self.board))
