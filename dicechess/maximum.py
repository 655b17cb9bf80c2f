"""The maximum-dice rule: a turn spends as many dice as any sequence can, or takes the king.

The search holds the dice beside a bare board, so that all rolls and all orders of the same moves
share their boards.
"""

from collections.abc import Iterator
from functools import lru_cache

from dicechess.board import Board, bare, is_over
from dicechess.dice import Roll, spend
from dicechess.effects import move_pieces, price
from dicechess.landing import holds_king
from dicechess.move import Move, Moves
from dicechess.moves import moves_paid_by
from dicechess.piece import Kind
from dicechess.selfcheck import safe_moves

# Turns that differ only in their last move: the moves before it, the bare board that those
# reach, and each last move. No board is built after a last move.
Group = tuple[Moves, Board, Moves]


@lru_cache(maxsize=4096)
def _shared(board: Board) -> Board:
    """The first board seen that equals this one. The caches know it again at a glance."""
    return board


@lru_cache(maxsize=8192)
def _result(board: Board, move: Move) -> tuple[Board, tuple[Kind, ...], bool]:
    """The board after `move`, the dice that it spends, and whether it takes the king."""
    return _shared(move_pieces(board, move)), price(board, move), holds_king(board, move.target)


def _can_spend(board: Board, dice: Roll, count: int) -> bool:
    """Whether some sequence spends `count` dice or more. It may end by taking the king."""
    moves = moves_paid_by(board, dice)
    if count == 1:
        return bool(moves)
    return any(
        len(cost) == count or (not wins and _can_spend(after, spend(dice, cost), count - len(cost)))
        for after, cost, wins in (_result(board, move) for move in moves)
    )


@lru_cache(maxsize=256)
def spare_dice(board: Board) -> int:
    """How many dice this turn may leave unspent. The first sequence found proves the maximum."""
    if board.spare is not None:
        return board.spare
    counts = range(len(board.dice), 0, -1)
    most = next((n for n in counts if _can_spend(_shared(bare(board)), board.dice, n)), 0)
    return len(board.dice) - most


def _groups(board: Board, moves: Moves, dice: Roll, spare: int, played: Moves) -> Iterator[Group]:
    """The ways to finish that go on with one of `moves`: leave `spare` dice, or take the king."""
    if len(dice) <= spare + 1:
        if moves:
            yield played, board, moves
        return
    for move in moves:
        after, cost, wins = _result(board, move)
        left = spend(dice, cost)
        if wins or len(left) == spare:
            yield played, board, (move,)
        else:
            yield from _groups(after, moves_paid_by(after, left), left, spare, (*played, move))


def _candidates(board: Board, dice: Roll) -> Moves:
    moves = moves_paid_by(board, dice)
    return safe_moves(board, moves) if board.rules.self_check else moves


def turn_groups(board: Board) -> Iterator[Group]:
    """Every legal turn of a rolled board but a pass, lazily and in order."""
    if is_over(board):
        return iter(())
    start = _shared(bare(board))
    return _groups(start, _candidates(start, board.dice), board.dice, spare_dice(board), ())


def first_moves(board: Board) -> Moves:
    """The moves of a rolled board from which its turn can be finished."""
    if is_over(board):
        return ()
    start, dice, spare = _shared(bare(board)), board.dice, spare_dice(board)
    moves = _candidates(start, dice)
    return tuple(move for move in moves if any(_groups(start, (move,), dice, spare, ())))
