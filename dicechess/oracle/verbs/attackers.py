"""`attackers`: who attacks a square."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import dicechess as dc
from dicechess.notation.pieces import parse_color
from dicechess.oracle.situations import Reach
from dicechess.oracle.verbs.dice_and_turns import before_its_roll
from dicechess.oracle.verbs.request import ListRequest
from dicechess.rules.victory import is_over
from dicechess.vectors import SQUARES


@dataclass(frozen=True)
class Attackers(ListRequest):
    verb = "attackers"
    takes = "a square, w or b"
    item = re.compile("[a-h][1-8]")

    square: dc.Position
    color: dc.Color

    @classmethod
    def read(cls, board: dc.Board, argument: str) -> Self:
        if len(words := argument.split()) != 2:
            raise dc.ParseError("request", "attackers takes a square, w or b, and a DFEN")
        return cls(board, dc.parse_square(words[0]), parse_color(words[1]))

    @property
    def argument(self) -> str:
        return f"{self.square} {self.color[0]}"

    def items(self) -> Iterable[dc.Position]:
        return dc.all_attackers(self.board, self.square, self.color)

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        marked = [*dc.pieces(board), *sorted(board.targets)]
        bare = before_its_roll(board)
        for color in () if is_over(board) else dc.Color:
            busiest = max(marked, key=lambda square: len(dc.all_attackers(board, square, color)))
            file, rank = rng.choice(marked)
            near = dc.Position(*((each + rng.randint(-1, 1)) % 8 for each in (file, rank)))
            one = [rng.choice([rng.choice(marked), rng.choice(SQUARES)])]
            squares = (busiest, near, *(marked if thorough else one))
            yield from (cls(bare, at, color) for at in squares)

    @property
    def reach(self) -> Reach:
        return Reach(self.board, ())

    def tests(self, in_play: Iterable[str]) -> Iterable[str]:
        return ()
