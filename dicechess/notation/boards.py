"""Write a board: as a DFEN, as a diagram with a caption, as Python, and as a pickle."""

import copyreg
import re
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, NoReturn

from pyrsistent import PVector, pvector

from dicechess.errors import DiceChessError, ParseError
from dicechess.house.answers import Numbered
from dicechess.model.board import Board, is_begun
from dicechess.model.layout import Layout, king_square, piece_at
from dicechess.model.piece import BLACK, ROOK, WHITE, Piece
from dicechess.model.rule_set import DICE
from dicechess.notation.pieces import PIECE_LETTERED
from dicechess.notation.rule_sets import rules_text
from dicechess.rules.ending import Outcome
from dicechess.support.text import quoted
from dicechess.support.values import check, checked, reads, show, show_repr
from dicechess.vectors import SQUARES, Position

LETTER_OF = {None: "."} | {piece: letter for letter, piece in PIECE_LETTERED.items()}
Placement = Iterable[tuple[Position, Piece | None]]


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


@show.register
def write_diagram(board: Board, flipped: bool = False) -> str:
    way = -1 if flipped else 1
    ranks = [f"{8 - index}  {' '.join(row[::way])}" for index, row in enumerate(rows(board))]
    return "\n".join([*ranks[::way], f"   {' '.join('abcdefgh'[::way])}", caption(board)])


@show_repr.register
def _as_python(board: Board) -> str:
    """Text that pastes back; or, for a begun turn, which no DFEN holds, in angle brackets."""
    arguments = repr(dfen(board)) + ("" if board.rules == DICE else f", rules={board.rules!r}")
    if memory(board):
        return f"<Board {arguments} in mid-turn: {', '.join(memory(board))}>"
    return f"dc.parse({arguments})"


@show_repr.register
def _in_brief(layout: Layout) -> str:
    return f"<board {position_fields(layout)!r}, moved: {squares_field(layout.moved) or 'none'}>"


@show.register
def _in_words(ending: Outcome) -> str:
    return f"{ending.winner.title() + ' wins' if ending.winner else 'Draw'} ({ending.reason})"


@show_repr.register
def _as_a_call(ending: Outcome) -> str:
    return f"dc.Outcome(winner={ending.winner!r}, reason={ending.reason!r})"


@reads(Board)
@reads(Layout)
def _refuse(given: object) -> NoReturn:
    raise ParseError("board", f"{quoted(given)} is not a Board: dc.parse makes one from a DFEN")


@check.register
def _check_the_cells(board: Board) -> None:
    if not isinstance(board.cells, PVector):
        raise DiceChessError("a Board comes from dc.parse, dc.diagram or play")


def board_with(placement: Placement, **others: Any) -> Board:
    """A board with this placement and these other fields."""
    return Board(pvector(map(dict(placement).get, SQUARES)), **others)


def from_cells(kind: type[Layout], cells: Iterable[Piece | None], *others: Any) -> Layout:
    return kind(pvector(cells), *others)


def pickled(layout: Layout) -> tuple[Any, ...]:
    """How to pickle it. A pickle of pyrsistent's vector in C loads only where there is that."""
    cells, *others = (getattr(layout, each.name) for each in fields(layout))
    return from_cells, (type(layout), tuple(cells), *others)


copyreg.pickle(Layout, pickled)
copyreg.pickle(Board, pickled)
copyreg.pickle(Numbered, pickled)
