"""The collections that the facade returns: immutable, sorted, and `in` takes text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self, TypeVar

from dicechess import turns
from dicechess.board import Board
from dicechess.errors import DiceChessError
from dicechess.facade.arguments import as_square, as_turn
from dicechess.layout import piece_at, pieces
from dicechess.move import Turn
from dicechess.piece import Piece
from dicechess.plumbing.values import whole
from dicechess.shortcuts import shortcut
from dicechess.text.dfen import dfen
from dicechess.vectors import Position

T = TypeVar("T")
MOST_COUNTED = 400


def _understood(read: Callable[[object], T], item: object) -> T | None:
    """What cannot be read is in no collection."""
    with suppress(DiceChessError):
        return read(item)
    return None


def first_few(items: Iterable[object], most: int) -> str:
    """For the end of a repr, which should not count a million turns."""
    seen = list(islice(items, MOST_COUNTED))
    rest = "many" if len(seen) == MOST_COUNTED else len(seen[most:])
    more = f" and {rest} more" if rest else ""
    return f": {' '.join(map(str, seen[:most]))}{more}" if seen else ""


class Listing(tuple[T, ...]):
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


class Squares(frozenset[Position]):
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
class Pieces(Mapping[Position, Piece]):
    """The piece on each occupied square."""

    _board: Board

    def __getitem__(self, key: object) -> Piece:
        square = _understood(as_square, key)
        if square and (piece := piece_at(self._board, square)):
            return piece
        raise KeyError(key)

    def __iter__(self) -> Iterator[Position]:
        return (square for square, _ in pieces(self._board))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __repr__(self) -> str:
        return f"<pieces {' '.join(f'{piece}{square}' for square, piece in self.items())}>"


@shortcut("search.nth_turn")
def nth_turn(board: Board, index: int) -> Turn | None:
    return next(islice(turns.Turns(board), index, None), None)


@dataclass(frozen=True, repr=False)
class Turns(turns.Turns, Sequence[Turn]):
    """The legal turns of a board: `len`, `in`, indexing and repeated iteration keep none."""

    def __contains__(self, turn: object) -> bool:
        def played(turn: object) -> Board:
            return turns.play(self.board, as_turn(self.board, turn))

        return _understood(played, turn) is not None

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            bounds = (index.start or 0, index.stop or 0, index.step or 1)
            if min(bounds) >= 0:
                return tuple(islice(self, index.start, index.stop, index.step))
            return tuple(self)[index]
        place = whole(index, "index") + (len(self) if index < 0 else 0)
        if place < 0 or (turn := nth_turn(self.board, place)) is None:
            raise IndexError("there are not that many legal turns")
        return turn

    def __reversed__(self) -> Iterator[Turn]:
        return reversed(tuple(self))

    def index(self, turn: object, *bounds: int) -> int:
        return tuple(self).index(as_turn(self.board, turn), *bounds)

    def __repr__(self) -> str:
        return f"<legal turns of {dfen(self.board)!r}{first_few(self, 3)}>"
