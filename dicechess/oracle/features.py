"""Which rules a move, a turn or a position calls upon."""

from collections.abc import Iterable, Iterator

import dicechess as dc
from dicechess.castling import castle_of
from dicechess.effects import after as move_pieces
from dicechess.layout import Layout, holds_king, is_over, mover_of, piece_at, pieces
from dicechess.maximum import spare_dice
from dicechess.rules import Rule
from dicechess.shortcuts import shortcut
from dicechess.slide import take_while_valid
from dicechess.text.rays import rays_of
from dicechess.validate import validate

# When several are in play, the first is the likeliest culprit.
SPECIAL = (Rule.EN_PASSANT, Rule.CASTLING, Rule.PROMOTION, Rule.KING_CAPTURE)


def along(board: Layout, moves: Iterable[dc.Move]) -> Iterator[tuple[Layout, dc.Move]]:
    """Each of some valid moves, with the bare board on which it is made."""
    for move in moves:
        yield board, move
        board = move_pieces(board, move)


def special_rules(board: Layout, moves: Iterable[dc.Move]) -> set[Rule]:
    found = set()
    for before, move in along(board, moves):
        piece = mover_of(before, move)
        is_pawn = piece.kind is dc.PAWN
        applies = (
            is_pawn and move.target in before.targets and move.target.file != move.origin.file,
            castle_of(before, move),
            is_pawn and move.target.rank in (0, 7),
            holds_king(before, move.target),
        )
        found |= {rule for rule, holds in zip(SPECIAL, applies, strict=True) if holds}
    return found


def effects(board: Layout, turn: dc.Turn) -> set[object]:
    """What `turn` does, in enough detail that turns with new effects are worth playing."""
    found: set[object] = {("length", len(turn))}
    for index, move in enumerate(turn):
        board, effect = _effect(board, move)
        returns = any(earlier.origin == move.target for earlier in turn[:index])
        found.add((effect, returns, index == len(turn) - 1))
    return found


@shortcut("known.remembered")
def _effect(before: Layout, move: dc.Move) -> tuple[Layout, object]:
    after = move_pieces(before, move)
    kind, captures = mover_of(before, move).kind, bool(piece_at(before, move.target))
    on_targets = (move.target in before.targets, len(before.targets), len(after.targets))
    special = (frozenset(special_rules(before, [move])), move.promotion)
    return after, (kind, captures, on_targets, before.rights - after.rights, special)


def rules_in_play(board: dc.Board) -> set[Rule]:
    """The rules that allow a special move here, or that stop a ray or a move."""
    if is_over(board):
        return {Rule.GAME_OVER}
    moves = dc.dice_moves(board)
    verdicts = (validate(board, move) for move in _first_refused_moves(board))
    found = {verdict.rule for verdict in verdicts if verdict.rule}
    found |= {rule for move in moves for rule in special_rules(board, [move])}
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
        for ray in rays_of(piece, origin) if piece.color is board.side else ():
            for step in ray[len(take_while_valid(board, origin, ray)) :][:1]:
                yield dc.Move(origin, step.target)
