import chess
import pytest
from helpers import RULE_SETS, after, illegal, refusal
from hypothesis import given, settings
from hypothesis import strategies as st

import dicechess as dc
from dicechess import strategies
from dicechess.notation.rule_sets import rules_text

KNIGHTS = dc.parse("k7/8/8/8/8/5N2/8/1N5K w - - 0 1 N")


@given(strategies.boards(rules=dc.CHESS))
def test_in_chess_it_is_the_san_of_python_chess(board):
    theirs = chess.Board(dc.dfen(board))
    for move in theirs.legal_moves:
        assert dc.san(board, move.uci()) == theirs.san(move)
        assert dc.step(board, theirs.san(move)) == dc.step(board, move.uci())


@pytest.mark.parametrize("rules", RULE_SETS, ids=rules_text)
@settings(max_examples=15)
@given(data=st.data())
def test_what_is_written_reads_back(rules, data):
    board = data.draw(strategies.boards(rules=rules).filter(dc.legal_turns))
    for move in dc.legal_moves(board):
        assert dc.step(board, dc.san(board, move)) == dc.step(board, move)
    turn = data.draw(strategies.turns(board))
    assert dc.play(board, dc.san(board, turn)) == dc.play(board, turn)
    assert dc.san(board, turn) in dc.legal_turns(board)


@pytest.mark.parametrize(
    "turn", ["e4 Qh5 Bc4", "E4, qh5, BC4", "Pe4 Qd1-h5+ Bf1c4!?", "e4 d1h5 bc4"]
)
def test_as_people_type_it(turn):
    assert after(dc.roll(dc.START, "PBQ"), turn).startswith("rnbqkbnr/pppppppp/8/7Q/2B1P3/")


@pytest.mark.parametrize(
    ("position", "texts", "turn"),
    [
        ("4k3/1P6/8/8/8/8/8/4K3 w - - 0 1 P", ["b8=Q", "b8Q", "b8(Q)", "b8/Q", "b8=Q+"], "b7b8q"),
        ("k7/8/8/3pP3/8/8/8/7K w - d6 0 1 P", ["exd6 e.p.", "exd6ep", "xd6", "ed6"], "e5d6"),
        ("k7/8/8/8/8/8/8/4K2R w K - 0 1 RK", ["O-O!", "0-0?!"], "e1g1"),
        ("startpos PN", ["1. e4 ♘f3", "1.e4 Nf3"], "e2e4,g1f3"),
    ],
)
def test_as_books_and_sites_write_it(position, texts, turn):
    board = dc.parse(position)
    assert [after(board, text) for text in texts] == [after(board, turn)] * len(texts)


def test_castling_is_never_read_as_another_piece_on_the_kings_square():
    assert refusal(dc.parse("k7/8/8/8/8/8/7K/4R3 w - - 0 1 R"), "O-O") == "castling"


def test_an_ambiguous_move_names_its_candidates():
    with pytest.raises(dc.ParseError, match=r"Nbd2 \(b1d2\) or Nfd2 \(f3d2\)"):
        dc.step(KNIGHTS, "Nd2")


def test_a_lower_case_b_is_a_pawn_or_a_bishop_but_never_a_guess():
    board = dc.parse("k7/8/8/8/2n5/1P6/8/5B1K w - - 0 1 PB")
    assert str(dc.step(board, "bxc4").dice) == "B"
    assert str(dc.step(board, "Bxc4").dice) == str(dc.step(board, "be2").dice) == "P"
    with pytest.raises(dc.ParseError, match="ambiguous"):
        dc.step(board, "bc4")


def test_a_bishop_named_by_its_rank_is_not_a_move_from_the_b_file():
    board = dc.parse("k7/8/3B4/8/8/8/1P1B4/7K w - - 0 1 PB")
    assert dc.san(board, "d2b4") == "B2b4"
    assert (str(dc.step(board, "B2b4").dice), str(dc.step(board, "B2B4").dice)) == ("P", "B")


def test_an_illegal_move_is_refused_by_its_rule():
    board = dc.roll(dc.START, "PBQ")
    rules = {"Nf3": "no-die", "Bc4": "blocked", "e5": "no-such-move", "exd3": "pawn-diagonal"}
    assert {move: refusal(board, move) for move in rules} == rules
    assert str(illegal(KNIGHTS, "Qd2")) == "White has no queen that could play Qd2."
    assert refusal(dc.START, "e4") == "not-rolled"
