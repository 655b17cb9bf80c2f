"""A first try at Dice Chess: python-chess's pseudo-legal moves, filtered by the dice.

It looks right, and is not. `dicechess diff` finds out where.
"""

import sys

import chess


def pseudo(placement, side, rights, targets, clock, number, dice="PNBRQK"):
    board = chess.Board(f"{placement} {side} {rights} {targets[:2]} {clock} {number}")
    for move in board.pseudo_legal_moves:
        price = "KR" if board.is_castling(move) else board.piece_at(move.from_square).symbol()
        if set(price.upper()) <= set(dice.upper()):
            yield move


for line in sys.stdin:
    verb, *fields = line.split()
    print(*(["ok", *pseudo(*fields)] if verb == "pseudo" else ["unsupported"]), flush=True)
