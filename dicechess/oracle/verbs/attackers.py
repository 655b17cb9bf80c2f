"""`attackers`: who attacks a square."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import dicechess as dc
from dicechess.layout import is_over
from dicechess.oracle import traits
from dicechess.oracle.rolling import unrolled
from dicechess.oracle.symptoms import Difference, Kind, Symptom, Traits
from dicechess.oracle.verbs.request import Chances, Listing
from dicechess.piece import parse_color
from dicechess.text.rays import vectors_of
from dicechess.vectors import SQUARES


@dataclass(frozen=True)
class Attackers(Listing):
    verb = "attackers"
    takes = "a square, w or b"
    topic = "attacks"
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
    def probes(cls, rolled: dc.Board) -> list[Self]:
        return [cls(unrolled(rolled), dc.parse_square("b3"), dc.WHITE)]

    @classmethod
    def about(cls, board: dc.Board, chance: Random, thorough: bool) -> Iterator[Self]:
        marked, bare = [*dc.pieces(board), *sorted(board.targets)], unrolled(board)
        for color in () if is_over(board) else dc.Color:
            busiest = max(marked, key=lambda square: len(dc.all_attackers(board, square, color)))
            file, rank = chance.choice(marked)
            near = dc.Position(*((each + chance.randint(-1, 1)) % 8 for each in (file, rank)))
            one = [chance.choice([chance.choice(marked), chance.choice(SQUARES)])]
            yield from (
                cls(bare, at, color) for at in (busiest, near, *(marked if thorough else one))
            )

    def _of(self, origin: dc.Position) -> Traits:
        move, piece = dc.Move(origin, self.square), dc.piece_at(self.board, origin)
        rest = dc.board.board_of((dict(dc.pieces(self.board)) | {origin: None}).items())
        is_pinned = bool(piece and dc.in_check(rest, piece.color))
        facts = {f"pinned={is_pinned}", f"to_move={self.color is self.board.side}"}
        facts |= traits.holding(
            defends=(dc.piece_at(self.board, self.square) or [None])[0] is self.color
        )
        return self.circumstances() | traits.of_geometry(self.board, move) | facts

    def _as_extra(self, origin: dc.Position) -> Kind:
        piece = dc.piece_at(self.board, origin)
        if not piece or piece.color is not self.color:
            return "extra", self.topic, "no such piece"
        is_in_line = vectors_of(self.board, dc.Move(origin, self.square))
        return "extra", self.topic, "in line" if is_in_line else "out of line"

    def symptoms(self, difference: Difference) -> Iterator[Symptom]:
        yield from self.repeats(difference)
        for item in (*difference.missing, *difference.extra):
            origin = dc.parse_square(item)
            if item in difference.missing or item not in difference.expected:
                kind = ("missing",) if item in difference.missing else self._as_extra(origin)
                yield Symptom(difference, kind, (self._of(origin),), (item,))

    def chances(self, family: str) -> Chances:
        attackers = list(self.items())
        if family == "missing":
            yield from ((("missing",), self._of(origin)) for origin in attackers)
        for origin in dc.pieces(self.board) if family == "extra" else ():
            if origin not in attackers and (kind := self._as_extra(origin))[-1] == "in line":
                yield kind, self._of(origin)
