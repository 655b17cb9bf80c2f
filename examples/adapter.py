"""python-chess behind the line protocol. It is right under `--rules chess`."""

import sys

import chess

for line in sys.stdin:
    match line.split():
        case ["moves", *fen]:
            reply = ["ok", *chess.Board(" ".join(fen)).legal_moves]
        case ["play", move, *fen]:
            board = chess.Board(" ".join(fen))
            board.push_uci(move)
            reply = ["ok", board.fen()]
        case ["attackers", square, color, *fen]:
            found = chess.Board(" ".join(fen)).attackers(color == "w", chess.parse_square(square))
            reply = ["ok", *map(chess.square_name, found)]
        case _:
            reply = ["unsupported"]
    print(*reply, flush=True)
