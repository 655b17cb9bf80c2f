"""Write a board as a DFEN, and as a repr."""

import re
from collections.abc import Iterable

from dicechess.board import Board, is_begun, piece_at
from dicechess.piece import WHITE
from dicechess.rules import DICE
from dicechess.text.reading import CASTLE_LETTERED
from dicechess.vectors import SQUARE_AT, Position


def rows(board: Board) -> list[str]:
    """The eight ranks from the top: a letter for each piece, and a dot for each empty square."""
    return [
        "".join(str(piece_at(board, SQUARE_AT[file, rank]) or ".") for file in range(8))
        for rank in range(7, -1, -1)
    ]


def placement_field(ranks: Iterable[str]) -> str:
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks))


def rights_field(board: Board) -> str:
    castles = CASTLE_LETTERED.items()
    return "".join(letter for letter, castle in castles if castle.rook.origin in board.rights)


def squares_field(squares: Iterable[Position]) -> str:
    return "".join(map(str, sorted(squares, key=lambda square: (square.rank, square.file))))


def dice_field(board: Board) -> str:
    return str(board.dice) if board.side is WHITE else str(board.dice).lower()


def dfen(board: Board) -> str:
    """The DFEN of a board. It does not hold the memory of a begun turn.

    >>> dfen(dc.play(dc.roll(dc.START, "PPP"), "a2a4 c2c4 e2e4"))
    'rnbqkbnr/pppppppp/8/8/P1P1P3/8/1P1P1PPP/RNBQKBNR b KQkq a3c3e3 0 1'
    """
    rights, targets = rights_field(board) or "-", squares_field(board.targets) or "-"
    state = f"{board.side[0]} {rights} {targets} {board.clock} {board.move_number}"
    return f"{placement_field(rows(board))} {state} {dice_field(board)}".rstrip()


def memory(board: Board) -> list[str]:
    """What a board remembers of a begun turn, as clauses."""
    late = [f"late pawns {squares_field(board.late_pawns)}"] if board.late_pawns else []
    return [f"spare dice {board.spare}", *late] if is_begun(board) else []


def board_repr(board: Board) -> str:
    arguments = repr(dfen(board)) + ("" if board.rules == DICE else f", rules={board.rules!r}")
    if is_begun(board):
        return f"<Board {arguments} in mid-turn: {', '.join(memory(board))}>"
    return f"dc.parse({arguments})"
