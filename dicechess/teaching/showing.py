"""Explanations, pictures and SAN."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from math import isfinite
from numbers import Number
from typing import SupportsFloat

from dicechess.editing import Square
from dicechess.model.board import Board
from dicechess.model.layout import piece_at, pieces
from dicechess.model.move import TurnLike
from dicechess.model.piece import PAWN, Piece
from dicechess.notation.arguments import as_board, as_move, as_squares, as_turn, checked_moves_in
from dicechess.notation.pieces import SQUARE_NAMED, as_square
from dicechess.notation.san import write_line
from dicechess.pictures.drawing import WIDTH, Picture, draw
from dicechess.search.choice import with_house_rule_cache
from dicechess.slide import ways_to
from dicechess.support.text import clean_text
from dicechess.support.values import whole
from dicechess.teaching.explanations import Explanation, explain_square, explain_turn
from dicechess.vectors import Position, SquareLike


@with_house_rule_cache
def explain(board: Board, subject: TurnLike | SquareLike) -> Explanation:
    """Why a turn or a pass is legal or not; or where the piece on a square can go.

    >>> explain(dc.roll(dc.START, "NQQ"), "Nf3")
    White is to move with the dice knight, queen, queen.
    1. Nf3 (g1f3) spends a knight die.
       The knight's ray along (-1, +2): f3, then its reach ends.
    Legal: it spends 1 of the dice NQQ, and no turn spends more.
    """
    return explained(as_board(board), subject, may_stop=False)


def explained(board: Board, subject: object, *, may_stop: bool) -> Explanation:
    """Explain a turn or a square.

    In a game, moves may come one at a time, so a turn `may_stop` before its end.
    """
    if square := _square_meant(board, subject):
        return explain_square(board, square)
    readers = [partial(as_move, move=move) for move in checked_moves_in(subject)]
    return explain_turn(board, readers, may_stop)


def _square_meant(board: Board, subject: object) -> Position | None:
    """The square that `subject` names, if it is no move.

    `e4` is a square, unless it is empty and a pawn of the mover could step there.
    """
    if isinstance(subject, tuple) and subject and all(isinstance(n, Number) for n in subject):
        return as_square(subject)
    square = (
        SQUARE_NAMED.get(clean_text(subject, "turn").lower()) if isinstance(subject, str) else None
    )
    if not square or piece_at(board, square):
        return square
    pawn = Piece(board.side, PAWN)
    origins = (at for at, piece in pieces(board) if piece == pawn and at.file == square.file)
    return None if any(ways_to(board.rules, pawn, at, square) for at in origins) else square


@with_house_rule_cache
def san(board: Board, turn: TurnLike) -> str:
    """One or more micro-moves in standard algebraic notation.

    >>> san(dc.roll(dc.START, "PBQ"), "e2e4 d1h5 f1c4")
    'e4 Qh5 Bc4'
    """
    moves = as_turn(board, turn)
    return write_line(board, moves) if moves else "pass"


def svg(
    board: Board,
    *,
    turn: TurnLike = (),
    marked: Iterable[SquareLike] | SquareLike = (),
    flipped: bool = False,
    size: int = WIDTH,
    values: Mapping[Square, SupportsFloat | str] | None = None,
) -> Picture:
    """SVG text that a notebook draws. `turn` gets numbered arrows, legal or not.

    `size` is its width in pixels. `values` are written on their squares, and numbers shade them.

    >>> svg(dc.START, turn="e2e4", marked=dc.all_attackers(dc.START, "f3", dc.WHITE))[:4]
    '<svg'
    """
    moves = as_turn(as_board(board), turn)
    width = whole(size, "size", 1)
    shaded = sorted({as_square(at): _shown(value) for at, value in (values or {}).items()}.items())
    return draw(board, moves, as_squares(marked), flipped, width, shaded)


def _shown(value: SupportsFloat | str) -> float | str:
    """A value as a float. All but a finite number is shown as its text."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str) and isfinite(value):
            return float(value)
    return str(value)
