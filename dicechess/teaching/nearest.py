"""The legal turns that are most like an illegal one."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import nlargest
from itertools import chain, islice, permutations

from toolz import unique

from dicechess.errors import IllegalMove
from dicechess.model.board import Board, is_begun
from dicechess.model.move import Turn
from dicechess.turns import Turns, step

LOOKED_AT = 5000  # turns after each beginning, since a position can have a million


def nearest_turns(board: Board, turn: Turn, count: int = 3) -> tuple[Turn, ...]:
    """The legal turns that share the most with `turn`. One that shares nothing is left out."""

    def likeness(other: Turn) -> tuple[bool, int]:
        """How like `turn` another is.

        A legal turn that was typed whole, before some moves too many, comes first.
        """
        shared = len(set(turn) & set(other))
        pairs = list(zip(turn, other, strict=False))
        in_place = sum((a.origin == b.origin) + (a.target == b.target) for a, b in pairs)
        return bool(other) and other == turn[: len(other)], 7 * shared + in_place

    beginnings = (Turn(each) for n in range(4) for each in permutations(turn[:4], n))
    candidates = unique(chain.from_iterable(_going_on(board, each) for each in beginnings))
    likest = nlargest(count, sorted(candidates, key=str), likeness)
    return tuple(each for each in likest if any(likeness(each)))


def _going_on(board: Board, beginning: Turn) -> Iterator[Turn]:
    with suppress(IllegalMove):
        for played, move in enumerate(beginning, 1):
            board = step(board, move)
            if not is_begun(board):
                yield Turn(beginning[:played])
                return
        yield from (Turn(beginning + rest) for rest in islice(Turns(board), LOOKED_AT))
