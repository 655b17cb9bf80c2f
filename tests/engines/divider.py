"""python-chess as a UCI engine or a perftree script, which may make moves wrongly.

divider.py uci|totals|perftree right|FAULT [DEPTH FEN [MOVES]]
"""

import sys
import time

import chess

protocol, fault, *arguments = sys.argv[1:]


def moves(board):
    found = list(board.legal_moves)
    return [move for move in found if fault != "no-underpromotion" or move.promotion in (None, 5)]


def made(board, move):
    after = board.copy(stack=False)
    after.push(move)
    if fault == "drops-target":
        after.ep_square = None
    return after


def count(board, depth):
    if fault == "mate-is-a-line" and board.is_checkmate():
        return 1
    if fault == "stalemate-is-a-line" and board.is_stalemate():
        return 1
    if depth <= 1:
        return len(moves(board)) if depth else 1
    return sum(count(made(board, move), depth - 1) for move in moves(board))


def divide(fen, line, depth):
    board = chess.Board(fen)
    for move in line.split():
        board = made(board, chess.Move.from_uci(move))
    return {move: count(made(board, move), int(depth) - 1) for move in moves(board)}


if protocol == "perftree":
    counts = divide(arguments[1], "".join(arguments[2:]), arguments[0])
    print(*(f"{move} {n}" for move, n in counts.items()), "", sum(counts.values()), sep="\n")
else:
    is_ready = is_untidy = False
    for request in sys.stdin:
        if request.strip() == "uci":
            print("id name divider\noption name Untidy type check default false")
            print("option name Fault type combo default right var right var drops-target", end=" ")
            print("var no-underpromotion\noption\tname Hash  type spin default 1 min 1 max 8")
            print("uciok", flush=True)
        elif request.strip() == "setoption name Untidy value true":
            is_untidy = True
        elif request.strip() == "isready" and protocol != "totals":
            print("readyok", flush=True)
            is_ready = True
        elif request.startswith("setoption name Fault value"):
            fault = request.split()[-1]
        elif request.startswith("perft") and is_ready:  # it takes no position but this one
            _, depth, fen = request.split(maxsplit=2)
            counts = divide(fen, "", depth)
            print(*(f"{move}: {n:,}" for move, n in counts.items()), sep="\n")
            print(f"Nodes searched: {sum(counts.values()):,}", flush=True)
        elif request.startswith("position fen"):
            fen, _, line = request.removeprefix("position fen").partition(" moves ")
        elif request.startswith("go perft") and is_untidy:
            counts = divide(fen, line, request.split()[2])
            print(*(f" {move}\t:\t{n}" for move, n in counts.items()), sep="\r", end="\r")
            print(f"{sum(counts.values())}  nodes 31000 nps", end="\r", flush=True)
            time.sleep(0.01)
            print(f"Nodes searched: {sum(counts.values())}", end="\r", flush=True)
        elif request.startswith("go perft"):
            counts = divide(fen, line, request.split()[2])
            print(*(f"{move}: {n}" for move, n in counts.items() if protocol == "uci"), sep="\n")
            print(f"\nNodes searched: {sum(counts.values())}", flush=True)
