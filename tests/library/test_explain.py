import json

import pytest
from helpers import QUEENS, run, texts
from hypothesis import given
from hypothesis import strategies as st

import dicechess as dc
from dicechess import strategies


def explain(position, subject):
    return str(dc.explain(dc.parse(position), subject))


@given(strategies.boards().filter(lambda board: len(dc.legal_turns(board)) < 1500), st.data())
def test_it_calls_legal_just_the_turns_that_are_listed(board, data):
    turn, listed = data.draw(strategies.turns(board)), set(dc.legal_turns(board))
    assert dc.explain(board, turn).legal
    for altered in (turn[:-1], turn[::-1], turn + turn):
        found = dc.explain(board, altered)
        assert found.legal == (altered in listed)
        assert listed >= set(found.nearest)
    for square in dc.pieces(board):
        assert str(square) in dc.explain(board, square).lines[0]


@pytest.mark.parametrize(
    ("position", "subject", "said"),
    [
        ("startpos PBQ", "e4 Qh5 Bc4", "(+1, +1): e2 f3 g4 h5, then the board ends"),
        ("startpos R", "a1a4", "own-capture at a2"),
        ("startpos PNB", "a3 Nc3", "b1a3,b2b3,c1b2 spends 3"),
        ("startpos BRQ", "pass", "The queen die: no queen can move"),
        ("k7/8/8/8/8/8/8/7K w - - 0 1 P", "pass", "there is no pawn"),
        ("startpos NBQ", "pass", "b1a3 would spend it"),
        ("k7/8/8/8/8/8/8/4K2R w K - 0 1 RK", "O-O", "spends a king die and a rook die"),
        ("k7/8/8/8/8/8/8/4K2R w K - 0 1 K", "e1", "castling: "),
        ("k7/8/8/5pP1/8/8/8/7K w - f6 0 1 P", "g5", "black pawn on f5, en passant,"),
        ("startpos P", "e7", "not-your-piece"),
        ("startpos P", "e5", "e5 is empty"),
        ("startpos P", "e4", "1. e4 (e2e4)"),
        ("startpos PNB", "e4", "e4 is good so far, with knight and bishop still to spend."),
        ("startpos PNB", "e4", "What can follow: Na3 Nc3 Ba6 Bb5 Bc4 Bd3 Be2 Nf3 Nh3."),
        ("startpos PNB", "e4", "Illegal (max-dice)"),
        ("startpos PNB", "a3", "After a3 the bishop is shut in"),
        ("startpos", "e4", "Illegal (not-rolled)"),
        ("startpos", "e2", "White defends it from d1 e1 f1 g1."),
        ("startpos", "e2e4", "Illegal (not-rolled)"),
        ("8/8/8/8/8/8/8/K7", "pass", "Illegal (game-over)"),
    ],
)
def test_what_it_says(position, subject, said):
    assert said in explain(position, subject)


def test_a_near_miss_gets_the_nearest_legal_turns():
    board = dc.roll(dc.START, "PBQ")
    assert "e2e4,f1c4,d1h5" in texts(dc.explain(board, "e2e4 f1c5 d1h5").nearest)
    assert str(dc.explain(board, "f1c4 e2e4 d1h5").nearest[0]) == "e2e4,f1c4,d1h5"
    too_long = dc.explain(dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 RKK"), "Rxa8 Kh2")
    assert str(too_long.nearest[0]) == "a1a8"
    assert len(dc.explain(dc.parse(QUEENS), "a4a2 a2a3").nearest) == 3


def test_the_command_exits_1_on_an_illegal_turn():
    legal, wrong = (run("explain", "startpos", turn, "--dice", "NQQ") for turn in ("Nf3", "e2e4"))
    assert (legal.returncode, wrong.returncode) == (0, 1)
    assert "no-die" in wrong.stdout
    assert (
        json.loads(run("explain", "startpos N", "g1g3", "--json").stdout)["rule"] == "no-such-move"
    )
    assert run("explain", "startpos N", "g1g9").returncode == 2


def test_a_square_shows_the_moves_that_a_house_rule_adds():
    @dc.house.adds
    def leap(board, square):
        return ["e5"]

    board = dc.parse("startpos", rules=dc.Rules(house=leap))
    assert "The house rule leap adds g1e5." in dc.explain(board, "g1").lines
