"""A layout is all that decides where pieces can go. It writes the first four fields of a DFEN."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, NoReturn

from pyrsistent import PVector, pvector
from toolz import concat

from dicechess.errors import ParseError
from dicechess.state.move import Move
from dicechess.support.mappings import TakesText
from dicechess.support.tidy import limited, quoted
from dicechess.support.values import understood
from dicechess.terms.piece import BLACK, KING, PIECE_LETTERED, ROOK, WHITE, Color, Piece
from dicechess.terms.rules import DICE, Rules
from dicechess.vectors import SQUARES, Position, SquareLike, as_square

KINGS = frozenset([(WHITE, KING), (BLACK, KING)])
LETTER_OF = {None: "."} | {piece: letter for letter, piece in PIECE_LETTERED.items()}
CELLS: dict[SquareLike, int] = {key: n for n, at in enumerate(SQUARES) for key in (at, str(at))}


class Squares(TakesText, frozenset[Position]):
    """A sorted set of squares. `in` takes text too."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Position]:
        return iter(sorted(super().__iter__()))

    def __contains__(self, square: object) -> bool:
        meant = square if type(square) is Position else understood(as_square, square)
        return super().__contains__(meant)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "frozenset()"

    @staticmethod
    def _read(given: Iterable[object]) -> "Squares":
        return Squares(map(as_square, limited(given, "squares")))


NO_SQUARES = Squares()
Changes = dict[Position, Piece | None]  # the squares that a move empties or fills


@dataclass(frozen=True, repr=False)
class Layout:
    """The pieces, and what the rules remember of how they came there."""

    cells: PVector[Piece | None]  # one for each of the SQUARES
    side: Color = WHITE
    rules: Rules = DICE
    rights: Squares = NO_SQUARES  # the rooks that may still castle
    targets: Squares = NO_SQUARES  # the squares that double steps have crossed
    late_pawns: Squares = NO_SQUARES  # came beside a victim too late for en passant
    # No law reads or writes these two. They are notes that house rules keep during a turn.
    moved: Squares = NO_SQUARES
    ended_by: str | None = None

    def in_cell(self, index: int) -> Piece | None:
        return self.cells[index]

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle of pyrsistent's vector in C does not load where there is only the pure one.
        cells, *others = (getattr(self, each.name) for each in fields(self))
        return from_cells, (self.__class__, tuple(cells), *others)

    def __repr__(self) -> str:
        return f"<board {position_fields(self)!r}, moved: {squares_field(self.moved) or 'none'}>"

    @staticmethod
    def _read(given: object) -> NoReturn:
        raise ParseError("board", f"{quoted(given)} is not a Board: dc.parse makes one from a DFEN")


def from_cells(kind: type[Layout], cells: Iterable[Piece | None], *others: Any) -> Layout:
    return kind(pvector(cells), *others)


def layout_of(board: Layout) -> Layout:
    """A board without its dice and clocks."""
    if not hasattr(board, "dice"):
        return board
    history = board.rights, board.targets, board.late_pawns, board.moved, board.ended_by
    return Layout(board.cells, board.side, board.rules, *history)


def cell(square: SquareLike) -> int:
    return CELLS[square]


def piece_at(board: Layout, square: SquareLike) -> Piece | None:
    return board.in_cell(CELLS[square])


def mover_of(layout: Layout, move: Move) -> Piece:
    piece = piece_at(layout, move.origin)
    assert piece, "a valid move starts on a piece"
    return piece


def pieces(board: Layout) -> Iterator[tuple[Position, Piece]]:
    """Each occupied square with its piece, in order. `dc.pieces` gives them as a mapping."""
    return ((square, piece) for square, piece in zip(SQUARES, board.cells, strict=True) if piece)


def placed(layout: Layout, changes: Mapping[Position, Piece | None]) -> PVector[Piece | None]:
    """The cells of `layout`, with each changed square filled or emptied."""
    return layout.cells.mset(*concat((cell(square), piece) for square, piece in changes.items()))


def blocker(layout: Layout, squares: Iterable[Position]) -> Position | None:
    """The first of `squares` that is not empty."""
    return next(filter(partial(piece_at, layout), squares), None)


def king_square(layout: Layout, color: Color) -> Position | None:
    cells = tuple(layout.cells)
    return SQUARES[cells.index((color, KING))] if (color, KING) in cells else None


def holds_king(layout: Layout, square: Position) -> bool:
    return piece_at(layout, square) in KINGS


def rows(board: Layout) -> list[str]:
    """The eight ranks from the top: a letter for each piece, and a dot for each empty square."""
    letters = "".join(map(LETTER_OF.__getitem__, board.cells))
    return [letters[rank::8] for rank in range(7, -1, -1)]


def placement_field(ranks: Iterable[str]) -> str:
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks))


def squares_field(squares: Iterable[Position]) -> str:
    return "".join(map(str, sorted(squares, key=lambda square: (square.rank, square.file))))


def rights_field(layout: Layout, *, as_files: bool = False) -> str:
    """X-FEN: K or Q for the outermost rook on its side of the king, and for any other its file."""

    def letter(rook: Position) -> str:
        color = BLACK if rook.rank else WHITE
        rank = SQUARES[rook.rank :: 8]
        is_east = rook > (king_square(layout, color) or rook)
        beyond = rank[rook.file + 1 :] if is_east else rank[: rook.file]
        is_by_file = as_files or any(piece_at(layout, at) == (color, ROOK) for at in beyond)
        name = str(rook)[0] if is_by_file else "k" if is_east else "q"
        return name.upper() if color is WHITE else name

    return "".join(map(letter, sorted(layout.rights, key=lambda rook: (rook.rank, -rook.file))))


def position_fields(layout: Layout) -> str:
    rights = rights_field(layout) or "-"
    targets = squares_field(layout.targets) or "-"
    return f"{placement_field(rows(layout))} {layout.side[0]} {rights} {targets}"
