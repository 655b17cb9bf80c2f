"""Which rules a position calls upon."""

from collections.abc import Iterator

import dicechess as dc
from dicechess.model.layout import piece_at, pieces
from dicechess.model.rule_names import Rule
from dicechess.oracle.situations import SPECIAL_MOVES, holds
from dicechess.rules.victory import is_over
from dicechess.search.choice import spare_dice
from dicechess.slide import rays, take_while_valid
from dicechess.validate import validate


def rules_in_play(board: dc.Board) -> set[str]:
    """The rules that allow a special move here, or that stop a ray or a move."""
    if is_over(board):
        return {Rule.GAME_OVER}
    moves = dc.dice_moves(board)
    verdicts = (validate(board, move) for move in _first_refused_moves(board))
    found: set[str] = {verdict.rule for verdict in verdicts if verdict.rule}
    found |= {rule for move in moves for rule in SPECIAL_MOVES if holds(rule, board, move)}
    if any(piece_at(board, rook) == (board.side, dc.ROOK) for rook in board.rights):
        found.add(Rule.CASTLING)
    if board.targets:
        found.add(Rule.EN_PASSANT)
    if spare_dice(board) or dc.legal_moves(board) != moves:
        found.add(Rule.SELF_CHECK if board.rules.self_check else Rule.MAX_DICE)
    # Any list of moves tests these.
    return found | {Rule.EMPTY_ORIGIN, Rule.NOT_YOUR_PIECE, Rule.NO_SUCH_MOVE}


def _first_refused_moves(board: dc.Board) -> Iterator[dc.Move]:
    for origin, piece in pieces(board):
        for ray in rays(board.rules, piece, origin) if piece.color is board.side else ():
            for step in ray[len(take_while_valid(board, origin, ray)) :][:1]:
                yield dc.Move(origin, step.target)
