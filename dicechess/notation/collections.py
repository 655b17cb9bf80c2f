"""The collections that we return: immutable, sorted, and `in` takes text."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, Self, TypeVar, cast

from dicechess.model.board import Board
from dicechess.model.dice import Roll
from dicechess.model.layout import Layout
from dicechess.model.move import Move
from dicechess.model.piece import Piece
from dicechess.model.rule_set import DICE
from dicechess.notation.arguments import as_dice, as_move
from dicechess.notation.boards import dfen
from dicechess.notation.pieces import as_square
from dicechess.support.collections import FrozenMapping, TakesText
from dicechess.support.text import first_and_more
from dicechess.support.values import read_or_none
from dicechess.vectors import Position

T = TypeVar("T")


class Listing(TakesText, tuple[T, ...]):
    """A tuple of moves or rolls."""

    _read: Callable[[object], T]

    @classmethod
    def of(cls, items: Iterable[T], read: Callable[[object], T]) -> Self:
        listing = cls(items)
        object.__setattr__(listing, "_read", read)
        return listing

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a listing is immutable")

    def __contains__(self, item: object) -> bool:
        return super().__contains__(item) or super().__contains__(read_or_none(self._read, item))


def listed(board: Layout, moves: Iterable[Move]) -> Listing[Move]:
    return Listing.of(moves, partial(as_move, cast(Board, board)))


class Boards(frozenset[Board]):
    """A set of boards, in the order of their DFENs."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Board]:
        return iter(sorted(super().__iter__(), key=dfen))

    def __repr__(self) -> str:
        return f"<{len(self)} boards>"


class Pieces(FrozenMapping[Position, Piece]):
    """The piece on each occupied square."""

    def __getitem__(self, key: Any) -> Piece:
        return self._items[read_or_none(as_square, key) or key]

    def __repr__(self) -> str:
        return f"<pieces {' '.join(f'{piece}{square}' for square, piece in self.items())}>"


class Chances(FrozenMapping[Roll, Fraction]):
    """The chance of each roll that can be thrown."""

    def __getitem__(self, key: Any) -> Fraction:
        return self._items[read_or_none(partial(as_dice, DICE), key) or key]

    def __repr__(self) -> str:
        shown = first_and_more([f"{roll or '-'} {self[roll]}" for roll in self], 8, ", ")
        return f"<chances {shown}>"
