"""The collections that the facade returns: immutable, sorted, and `in` takes text."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, ValuesView
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Self, TypeVar

from dicechess.board import Board
from dicechess.chance import chances
from dicechess.dice import Roll
from dicechess.errors import IllegalMove, ParseError
from dicechess.facade.arguments import as_dice, as_square
from dicechess.layout import Layout, piece_at, pieces
from dicechess.piece import Piece
from dicechess.plumbing.mappings import HashableMapping, TakesText
from dicechess.plumbing.tidy import some_of
from dicechess.rules import DICE
from dicechess.text.dfen import dfen
from dicechess.vectors import Position

T = TypeVar("T")


def _understood(read: Callable[[object], T], item: object) -> T | None:
    """What cannot be read is in no collection."""
    with suppress(ParseError, IllegalMove):
        return read(item)
    return None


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
        return super().__contains__(item) or super().__contains__(_understood(self._read, item))


class Squares(TakesText, frozenset[Position]):
    """A set of squares."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Position]:
        return iter(sorted(super().__iter__()))

    def __contains__(self, square: object) -> bool:
        return super().__contains__(_understood(as_square, square))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "frozenset()"


class Boards(frozenset[Board]):
    """A set of boards, in the order of their DFENs."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Board]:
        return iter(sorted(super().__iter__(), key=dfen))

    def __repr__(self) -> str:
        return f"<{len(self)} boards>"


@dataclass(frozen=True, eq=False, repr=False)
class Pieces(HashableMapping[Position, Piece]):
    """The piece on each occupied square."""

    _board: Layout

    def __getitem__(self, key: object) -> Piece:
        square = _understood(as_square, key)
        if square and (piece := piece_at(self._board, square)):
            return piece
        raise KeyError(key)

    def __iter__(self) -> Iterator[Position]:
        return (square for square, _ in pieces(self._board))

    def items(self) -> ItemsView[Position, Piece]:
        return _PiecesInOnePass(self)

    def values(self) -> ValuesView[Piece]:
        return dict(pieces(self._board)).values()

    def __repr__(self) -> str:
        return f"<pieces {' '.join(f'{piece}{square}' for square, piece in self.items())}>"


class _PiecesInOnePass(ItemsView[Position, Piece]):
    """A house rule may go through the pieces of a million boards."""

    _mapping: Pieces

    def __iter__(self) -> Iterator[tuple[Position, Piece]]:
        return pieces(self._mapping._board)


@dataclass(frozen=True, eq=False, repr=False)
class Chances(HashableMapping[Roll, Fraction]):
    """The chance of each roll that can be thrown."""

    _board: Board

    def __getitem__(self, key: object) -> Fraction:
        roll = key if isinstance(key, Roll) else _understood(partial(as_dice, DICE), key)
        if roll is None or roll not in (found := chances(self._board)):
            raise KeyError(key)
        return found[roll]

    def __iter__(self) -> Iterator[Roll]:
        return iter(chances(self._board))

    def __repr__(self) -> str:
        shown = some_of([f"{roll or '-'} {self[roll]}" for roll in self], 8, ", ")
        return f"<chances {shown}>"
