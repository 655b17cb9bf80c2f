"""The whole state of a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import compress
from operator import attrgetter
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.dice import NO_DICE, Roll
from dicechess.errors import DiceChessError
from dicechess.piece import BLACK, KING, PIECES, WHITE, Color, Piece
from dicechess.rules import DICE, Rules
from dicechess.vectors import SQUARES, Position

Placement = Iterable[tuple[Position, Piece | None]]
CELL = {square: index for index, square in enumerate(SQUARES)}
_VectorType: type = type(pvector())


@dataclass(frozen=True, repr=False)
class Board:
    """A game at one moment. Get one from `parse`, `diagram` or play: the constructor is private.

    `side`, `dice` and `rules` are for everyone to read. The other fields may change.
    """

    _vector: "PVector[Piece | None]" = field(compare=False)
    side: Color = WHITE
    rules: Rules = DICE
    rights: frozenset[Position] = frozenset()  # the rooks that may still castle
    targets: frozenset[Position] = frozenset()  # the squares that double steps have crossed
    dice: Roll = NO_DICE  # those not yet spent
    clock: int = 0
    move_number: int = 1
    # The memory of a begun turn, which a DFEN cannot hold:
    late_pawns: frozenset[Position] = frozenset()  # came beside a victim too late for en passant
    spare: int | None = None  # how many dice `max-dice` lets this turn leave unspent
    # The vector again, for reading: without its C extension, pyrsistent indexes very slowly.
    _cells: tuple[Piece | None, ...] = field(init=False)

    def __post_init__(self) -> None:
        if type(self._vector) is not _VectorType:
            raise DiceChessError("a Board comes from dc.parse, dc.diagram or play")
        object.__setattr__(self, "_cells", tuple(self._vector.tolist()))

    @cached_property
    def _hash(self) -> int:
        return hash((self._cells, _state(self)))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Leaves out the caches, and the C vector, which not every Python can load.
        return board_of, (tuple(pieces(self)), *_state(self))

    # Display is the one place where a value reaches up to the layers above it.

    def __repr__(self) -> str:
        from dicechess.text.writing import board_repr

        return board_repr(self)

    def __str__(self) -> str:
        from dicechess.text.diagrams import write_diagram

        return write_diagram(self)

    def _repr_svg_(self) -> str:
        from dicechess.pictures.drawing import draw

        return str(draw(self))


_state = attrgetter(*(each.name for each in fields(Board) if not each.name.startswith("_")))


def placed(cells: "PVector[Piece | None]", changes: Placement) -> "PVector[Piece | None]":
    """`cells` with each changed square filled or emptied."""
    for square, piece in changes:
        cells = cells.set(CELL[square], piece)
    return cells


def board_of(placement: Placement, *state: Any, **named: Any) -> Board:
    """A board with this placement and these other fields, unchecked."""
    return Board(pvector(list(map(dict(placement).get, SQUARES))), *state, **named)


def piece_at(board: Board, square: Position) -> Piece | None:
    return board._cells[CELL[square]]


def pieces(board: Board) -> Iterator[tuple[Position, Piece]]:
    """Each piece with its square, sorted by square."""
    return zip(compress(SQUARES, board._cells), filter(None, board._cells), strict=True)


def king_square(board: Board, color: Color) -> Position | None:
    try:
        return SQUARES[board._cells.index(PIECES[color, KING])]
    except ValueError:
        return None


def is_over(board: Board) -> bool:
    """Whether a king has been captured."""
    return not (king_square(board, WHITE) and king_square(board, BLACK))


def is_begun(board: Board) -> bool:
    """Whether the side to move has made a micro-move in this turn."""
    return board.spare is not None


def awaits_roll(board: Board) -> bool:
    return bool(board.rules.dice) and not (board.dice or is_begun(board) or is_over(board))


def with_dice(board: Board, dice: Roll) -> Board:
    """`board` at the start of a turn with these dice."""
    return replace(board, dice=dice, late_pawns=frozenset(), spare=None)


def bare(board: Board) -> Board:
    """Only what decides where pieces can go: no dice, clocks or maximum."""
    if (board.dice, board.clock, board.move_number, board.spare) == ((), 0, 1, None):
        return board
    cells, late = board._vector, board.late_pawns
    return Board(cells, board.side, board.rules, board.rights, board.targets, late_pawns=late)
