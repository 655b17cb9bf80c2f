import json

import chess
import pytest
from helpers import RULE_SETS, run
from hypothesis import given
from hypothesis import strategies as st

import dicechess as dc
from dicechess import strategies

boards = st.sampled_from(RULE_SETS).flatmap(lambda rules: strategies.boards(rules=rules))
BOARD = dc.parse("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 4 9 PRK")


@pytest.mark.parametrize(
    ("changes", "named", "dfen"),
    [
        ({"e4": "Q", "h1": None}, {}, "r3k2r/8/8/3pP3/4Q3/8/8/R3K3 w Qkq d6 4 9 PRK"),
        ({"d5": "n"}, {"side": "b"}, "r3k2r/8/8/3nP3/8/8/8/R3K2R b KQkq - 4 9 prk"),
        ({"e8": None, (3, 7): "k"}, {"dice": "-"}, "r2k3r/8/8/3pP3/8/8/8/R3K2R w KQ d6 4 9"),
        ({}, {"castling": "q", "clock": 0}, "r3k2r/8/8/3pP3/8/8/8/R3K2R w q d6 0 9 PRK"),
    ],
)
def test_an_edit_drops_what_has_lost_its_ground(changes, named, dfen):
    assert dc.edit(BOARD, changes, **named) == dc.parse(dfen)


def test_in_chess960_a_king_that_is_put_elsewhere_has_no_rights():
    board = dc.edit(BOARD, {"e1": None, "c1": "K"}, rules=dc.DICE960)
    assert dc.dfen(board).split()[2] == "kq"


def test_an_edit_starts_a_turn():
    begun = dc.step(BOARD, "e5e6")
    assert dc.edit(begun) == dc.parse(dc.dfen(begun)) != begun


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"e4": "K"}, "2 white kings"),
        ({"b8": "P"}, "a pawn cannot stand on b8"),
        ({"e9": "Q"}, "not a square"),
        ({"e4": "X"}, "not one of PNBRQK"),
        ("e4", "not a dict"),
    ],
)
def test_an_edit_is_checked_as_a_parsed_position_is(changes, message):
    with pytest.raises(dc.ParseError, match=message):
        dc.edit(BOARD, changes)


@given(boards)
def test_python_chess_reads_the_fen_and_mirrors_it_alike(board):
    theirs = chess.Board(dc.fen(board), chess960=board.rules.chess960)
    assert theirs.fen(en_passant="fen") == dc.fen(board)
    assert not theirs.status() & chess.STATUS_INVALID_EP_SQUARE
    assert theirs.mirror().board_fen() == dc.dfen(dc.mirror(board)).split()[0]
    assert dc.mirror(dc.mirror(board)) == dc.edit(board) == board


def test_a_key_forgets_the_clocks_and_nothing_else():
    others = [dc.edit(BOARD, **each) for each in ({"side": "b"}, {"dice": "P"}, {"castling": "-"})]
    assert dc.key(BOARD) == dc.key(dc.edit(BOARD, clock=77, move_number=2))
    assert len({dc.key(each) for each in (BOARD, *others)}) == 4


def test_the_turn_tree_is_what_the_command_writes():
    assert dc.turn_tree(BOARD) == json.loads(run("turns", dc.dfen(BOARD), "--json").stdout)
    assert dc.turn_tree(dc.roll(dc.START, "QQQ")) == {}
    assert dc.turn_tree(dc.parse("8/8/8/8/8/8/8/K7")) is None


@pytest.mark.parametrize(
    ("placement", "rules", "counts"),
    [
        ("k7/8/8/5p2/8/8/P7/7K", "dice", False),
        ("k7/8/8/5pP1/8/8/8/7K", "dice", True),
        ("k7/8/5n2/5pP1/8/8/8/7K", "dice", True),
        ("k7/8/8/5p2/6P1/8/8/7K", "dice", False),
        ("k7/8/8/5p2/6P1/8/8/7K", "dice-late-ep", True),
        ("k7/8/8/5p2/8/8/6P1/7K", "dice-late-ep", True),
        ("k7/8/8/5pp1/6P1/8/8/7K", "dice-late-ep", False),
        ("k5r1/8/8/5pP1/8/8/8/6K1", "chess", False),
    ],
)
def test_a_key_keeps_just_the_targets_that_some_line_could_use(placement, rules, counts):
    one, other = (dc.parse(f"{placement} w - {target}", rules=rules) for target in ("f6", "-"))
    assert (dc.key(one) != dc.key(other)) == counts
