"""A layout is all that decides where pieces can go."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NoReturn

from pyrsistent import PVector

from dicechess.errors import ParseError
from dicechess.move import Move
from dicechess.piece import KING, WHITE, Color, Piece
from dicechess.plumbing.tidy import quoted
from dicechess.rules import DICE, Rules
from dicechess.vectors import SQUARES, Position


@dataclass(frozen=True, repr=False)
class Layout:
    """The pieces, and what the rules remember of how they came there."""

    cells: PVector[Piece | None]  # one for each of the SQUARES
    side: Color = WHITE
    rules: Rules = DICE
    rights: frozenset[Position] = frozenset()  # the rooks that may still castle
    targets: frozenset[Position] = frozenset()  # the squares that double steps have crossed
    late_pawns: frozenset[Position] = frozenset()  # came beside a victim too late for en passant
    moved: frozenset[Position] = frozenset()  # in this turn; only house rules need to know

    def __repr__(self) -> str:
        from dicechess.text.diagrams import layout_repr

        return layout_repr(self)

    @staticmethod
    def _read(given: object) -> NoReturn:
        raise ParseError("board", f"{quoted(given)} is not a Board: dc.parse makes one from a DFEN")


def layout_of(board: Layout) -> Layout:
    """All that a house rule may see of a board: no dice, and no clocks."""
    history = board.rights, board.targets, board.late_pawns, board.moved
    return Layout(board.cells, board.side, board.rules, *history)


def cell(square: Position) -> int:
    return 8 * square.file + square.rank


def piece_at(board: Layout, square: Position) -> Piece | None:
    return board.cells[cell(square)]


def mover_of(layout: Layout, move: Move) -> Piece:
    piece = piece_at(layout, move.origin)
    assert piece, "a valid move starts on a piece"
    return piece


def pieces(board: Layout) -> Iterator[tuple[Position, Piece]]:
    """Each occupied square with its piece, in order. `dc.pieces` gives them as a mapping."""
    return ((square, piece) for square, piece in zip(SQUARES, board.cells, strict=True) if piece)


def placed(layout: Layout, changes: Mapping[Position, Piece | None]) -> PVector[Piece | None]:
    """The cells of `layout`, with each changed square filled or emptied."""
    cells = layout.cells
    for square, piece in changes.items():
        cells = cells.set(cell(square), piece)
    return cells


def blocker(layout: Layout, squares: Iterable[Position]) -> Position | None:
    """The first of `squares` that is not empty."""
    return next((square for square in squares if piece_at(layout, square)), None)


def king_square(layout: Layout, color: Color) -> Position | None:
    cells = tuple(layout.cells)
    return SQUARES[cells.index((color, KING))] if (color, KING) in cells else None


def holds_king(layout: Layout, square: Position) -> bool:
    piece = piece_at(layout, square)
    return piece is not None and piece.kind is KING
