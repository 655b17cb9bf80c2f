"""`--ignore`: what is left out of the comparison, and out of the questions."""

from collections.abc import Iterable
from dataclasses import replace

import dicechess as dc
from dicechess.layout import is_over, pieces
from dicechess.oracle.verbs import VERBS, Request
from dicechess.text.dfen import FIELD_NAMES
from dicechess.text.notation import parse_names
from dicechess.vectors import SECOND_RANK

SMALL = 9  # no counter of any engine overflows here
IGNORABLE = FIELD_NAMES | {name: (name,) for name in (*VERBS, "finished")}


def ignored(names: Iterable[str] | str) -> frozenset[str]:
    """The names, with the fields that they stand for."""
    return parse_names(names, IGNORABLE, "ignore")


def without(ignore: frozenset[str], board: dc.Board) -> dc.Board:
    """`board` with nothing on it that is ignored."""
    if not ignore:
        return board
    return replace(
        board,
        rights=frozenset() if "castling" in ignore else board.rights,
        targets=frozenset() if "en-passant" in ignore else board.targets,
        clock=min(board.clock, SMALL) if "clock" in ignore else board.clock,
        move_number=min(board.move_number, SMALL) if "move-number" in ignore else board.move_number,
    )


def may_ask(ignore: frozenset[str], request: Request) -> bool:
    board = request.board
    return not ignore or not (
        request.verb in ignore
        or without(ignore, board) != board
        or ("finished" in ignore and is_over(board))
        or ("finished" in ignore and request.plies > 1 and _may_finish(request))
        or ("en-passant" in ignore and request.plies > 1 and _may_meet_en_passant(board))
    )


def _may_finish(request: Request) -> bool:
    """Whether a count may run into a finished game, which the engine would have to notice."""
    board = request.board
    return board.rules.king_capture_wins and (request.plies > 2 or dc.king_capture_odds(board) > 0)


def _may_meet_en_passant(board: dc.Board) -> bool:
    pawns = [(square, color) for square, (color, kind) in pieces(board) if kind is dc.PAWN]
    at_home = {color for square, color in pawns if square.rank == SECOND_RANK[color]}
    return any(color.other in at_home for _, color in pawns)
