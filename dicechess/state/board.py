"""A board is a layout with dice, clocks and the memory of the maximum. It writes itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.errors import DiceChessError
from dicechess.state.layout import (
    NO_SQUARES,
    Layout,
    position_fields,
    rights_field,
    rows,
    squares_field,
)
from dicechess.support.values import Count, changed, checked, value
from dicechess.terms.amendment import amended
from dicechess.terms.dice import NO_DICE, Roll
from dicechess.terms.piece import WHITE, Piece
from dicechess.terms.rules import DICE, rules_text
from dicechess.vectors import SQUARES, Position

NO_MEMORY = {"late_pawns": NO_SQUARES, "moved": NO_SQUARES, "spare": None, "ended_by": None}
Placement = Iterable[tuple[Position, Piece | None]]


@value
@dataclass(frozen=True, repr=False)
class Board(Layout):
    """A game at one moment. Get one from `parse`, `diagram` or play: the constructor is private."""

    dice: Roll = NO_DICE  # those not yet spent
    clock: Count = 0
    move_number: Count = 1
    spare: int | None = None  # in a begun turn, how many dice `max-dice` lets it leave unspent

    def _check(self) -> None:
        if not isinstance(self.cells, PVector):
            raise DiceChessError("a Board comes from dc.parse, dc.diagram or play")

    def __str__(self) -> str:
        return write_diagram(self)

    def __repr__(self) -> str:
        """Text that pastes back; or, for a begun turn, which no DFEN holds, in angle brackets."""
        arguments = repr(dfen(self)) + ("" if self.rules == DICE else f", rules={self.rules!r}")
        if memory(self):
            return f"<Board {arguments} in mid-turn: {', '.join(memory(self))}>"
        return f"dc.parse({arguments})"

    def _repr_svg_(self) -> str:
        from dicechess.pictures.drawing import draw

        return str(draw(self))


def board_with(placement: Placement, **others: Any) -> Board:
    """A board with this placement and these other fields."""
    return Board(pvector(map(dict(placement).get, SQUARES)), **others)


def is_begun(board: Board) -> bool:
    """Whether the side to move has made a micro-move in this turn."""
    return board.spare is not None


def is_spent(board: Board) -> bool:
    """A begun turn with no dice left has had all its moves."""
    return is_begun(board) and not board.dice


@amended("new dice")
def with_dice(board: Board, dice: Roll) -> Board:
    """`board` at the start of a turn with these dice."""
    return changed(board, dice=dice, **NO_MEMORY)


def dice_field(board: Board) -> str:
    return str(board.dice) if board.side is WHITE else str(board.dice).lower()


@checked
def dfen(board: Board) -> str:
    """The DFEN of a board. It does not hold the memory of a begun turn.

    >>> dfen(dc.play(dc.roll(dc.START, "PPP"), "a2a4 c2c4 e2e4"))
    'rnbqkbnr/pppppppp/8/8/P1P1P3/8/1P1P1PPP/RNBQKBNR b KQkq a3c3e3 0 1'
    """
    counters = f"{board.clock} {board.move_number}"
    return f"{position_fields(board)} {counters} {dice_field(board)}".rstrip()


def memory(board: Board) -> list[str]:
    """What a board remembers of a begun turn, as clauses."""
    spare = [f"spare dice {board.spare}"] if is_begun(board) else []
    squares = {"late pawns": board.late_pawns, "moved": board.moved}
    return spare + [f"{name} {squares_field(each)}" for name, each in squares.items() if each]


def caption(board: Board) -> str:
    """All that a board holds beside its pieces. What has its usual value is left out."""
    details = {
        "dice": dice_field(board),
        "castling": rights_field(board),
        "en passant": squares_field(board.targets),
        "clock": board.clock,
        "move": board.move_number if board.move_number != 1 else "",
        "rules": rules_text(board.rules) if board.rules != DICE else "",
    }
    clauses = [f"{name} {value}" for name, value in details.items() if value]
    return "; ".join([f"{board.side.title()} to move", *clauses, *memory(board)])


def write_diagram(board: Board, flipped: bool = False) -> str:
    way = -1 if flipped else 1
    ranks = [f"{8 - index}  {' '.join(row[::way])}" for index, row in enumerate(rows(board))]
    return "\n".join([*ranks[::way], f"   {' '.join('abcdefgh'[::way])}", caption(board)])
