"""Turns that reach the same board in mid-turn go on alike, so only one of them is followed."""

from dicechess.board import Board, is_begun
from dicechess.shortcuts.facts import Plain
from dicechess.turns import advance, legal_moves


def each_position_once(plain: Plain, board: Board) -> frozenset[Board]:
    if not legal_moves(board):
        return frozenset(plain(board))
    ends: set[Board] = set()
    going = {board}
    while going:
        reached = {advance(each, move) for each in going for move in legal_moves(each)}
        going = set(filter(is_begun, reached))
        ends |= reached - going
    return frozenset(ends)
