"""A user's program. mypy must accept each line, and refuse each that says so."""

from fractions import Fraction
from typing import assert_type

import dicechess as dc
from dicechess import games, house, oracle
from dicechess.attacks import attacks
from dicechess.slide import slide, take_while_valid, valid_slides
from dicechess.validate import validate
from dicechess.vectors import add_vector, moving_vectors


@house.allows
def no_retreat(board: house.Board, move: dc.Move) -> bool:
    return dc.piece_at(board, move.origin) is None or dc.is_attacked(board, "e4", "w")


def right() -> None:
    rules = dc.Rules(house=[no_retreat], knight="NN")
    board = dc.roll(dc.parse("startpos", rules=rules), [1, "N", dc.BISHOP])
    assert_type(dc.play(dc.step(board, "e4"), ["Nf3", dc.parse_move("f1c4")]), dc.Board)
    assert_type(dc.legal_turns(board)[0], dc.Turn)
    assert_type(dc.legal_moves(board=board)[0], dc.Move)
    assert_type(dc.king_capture_odds(board) + dc.chances(board)["PPN"], Fraction)
    assert_type(dc.pieces(dc.edit(board, {"e4": "Q", "d1": None}))["e4"], dc.Piece)
    assert "e4" in dc.legal_moves(board) and "e4 Nf3 Bc4" in dc.legal_turns(board)
    assert "e2" in dc.pieces(board) and "PPN" in dc.chances(board)
    assert "e2" in dc.all_attackers(board, (5, 2), "white") and "PPN" in dc.rolls("dice")
    assert dc.moves_from(board, "e2") and dc.moves_of_kind(board, "pawn") and dc.hanging(board, "b")
    assert validate(board, "e2e4") and attacks(board, "e2", "d3") and dc.in_check(board, "b")
    assert take_while_valid(board, "a2", slide((0, 1), "a2")) == valid_slides(board, "a2", [(0, 1)])
    assert add_vector((1, 2), "b1") and moving_vectors(dc.Piece(dc.WHITE, dc.PAWN), "chess")
    assert dc.step(board, dc.Move("e2", "e4")) and dc.Piece("white", "pawn").kind is dc.PAWN
    tree = dc.prune(dc.map_tree(lambda node: node.ply, dc.unfold(board, rolls="PNB,pqq")), 1)
    assert_type(tree["PNB"].value, int)
    assert dc.analyse(board).turns["e4 Nf3 Bc4"] < dc.solve(board).value
    assert dc.svg(board, turn="e4", marked=["e4"], values={"a1": 0.5})
    game = games.add(games.new(), "PBQ", "e4 Qh5 Bc4")
    assert_type(games.review(game)[0].risk, Fraction)
    assert games.match(games.computer, "python bot.py", forfeit=True).reasons["clock"]
    assert oracle.diff("engine", rules="one-die", require=["turns"]).passed


def wrong(board: dc.Board) -> None:
    dc.legal_turns(1, 2, 3)  # type: ignore[arg-type, call-arg]
    dc.legal_moves("startpos")  # type: ignore[arg-type]
    dc.all_attackers(board, "e4")  # type: ignore[call-arg]
    dc.piece_at(board, 4)  # type: ignore[arg-type]
    dc.play(board, 4.5)  # type: ignore[arg-type]
    dc.perft(board, 2)  # type: ignore[call-arg]
    dc.unfold(board, depth="2")  # type: ignore[arg-type]
    validate(board)  # type: ignore[call-arg]
    dc.Move(1, 2)  # type: ignore[arg-type]
    oracle.diff("engine", seed="1")  # type: ignore[arg-type]
    games.review(board)  # type: ignore[arg-type]
    house.wins(len)  # type: ignore[arg-type]
