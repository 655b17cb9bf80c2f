"""Each stage of the pipeline alone, and the sentences of `validate`."""

import sys
from pathlib import Path

import pytest
from helpers import ROOT, illegal, texts
from toolz import unique

import dicechess as dc
from dicechess import games
from dicechess.model.rule_names import Rule
from dicechess.search import choice
from dicechess.slide import LANDING_CHECKS, slide, take_while_valid, valid_slides, valid_steps
from dicechess.validate import CHECKS, IN_ORDER, validate
from dicechess.vectors import MovingVector, add_vector

UP, UP_RIGHT = MovingVector(0, 1), MovingVector(1, 1)
A1, E2 = dc.Position(0, 0), dc.Position(4, 1)


def squares(steps):
    return [str(step.target) for step in steps]


@pytest.mark.parametrize("vector", [(-1, 0), (0, -1), (8, 0), (0, 8)])
def test_nothing_wraps_around_the_edge(vector):
    assert add_vector(vector, A1) is None


def test_a_ray_carries_its_vector_to_the_edge():
    assert [(step.vector, str(step.target)) for step in slide(MovingVector(2, 1), A1)] == [
        ((2, 1), "c2"),
        ((2, 1), "e3"),
        ((2, 1), "g4"),
    ]
    assert slide(MovingVector(0, 0), A1) == ()


def test_the_vector_tells_a_pawns_capture_from_its_step():
    board = dc.parse("7k/8/8/8/8/4nn2/4P3/K7")
    assert squares(take_while_valid(board, E2, slide(UP, E2))) == []
    assert squares(take_while_valid(board, E2, slide(UP_RIGHT, E2))) == ["f3"]
    assert squares(take_while_valid(dc.START, E2, slide(UP, E2))) == ["e3", "e4"]
    assert squares(take_while_valid(dc.START, E2, slide(UP_RIGHT, E2))) == []


def test_plain_pairs_do_for_vectors_and_squares():
    assert squares(take_while_valid(dc.START, (4, 1), slide((0, 1), (4, 1)))) == ["e3", "e4"]


def test_an_empty_square_has_no_valid_ray():
    e4 = dc.Position(4, 3)
    assert take_while_valid(dc.START, e4, slide(UP, e4)) == ()


def test_a_step_is_the_first_square_of_a_slide():
    board = dc.parse("7k/8/8/8/p7/8/8/R6K")
    assert squares(valid_slides(board, A1, [UP])) == ["a2", "a3", "a4"]
    assert squares(valid_steps(board, A1, [UP])) == ["a2"]


def test_moves_of_one_piece_of_one_kind_and_of_the_dice():
    board = dc.parse("7k/8/8/8/8/8/3PPP1P/3BK2R w K - 0 1 KKN")
    assert texts(dc.moves_from(board, "e1")) == ["e1f1", "e1g1"]
    assert texts(dc.moves_of_kind(board, dc.ROOK)) == ["h1f1", "h1g1"]
    assert texts(dc.dice_moves(board)) == ["e1f1"]
    assert dc.moves_from(board, "h8") == dc.moves_from(board, "a1") == ()


def test_an_ordinary_move_has_no_rule_and_a_king_capture_says_so():
    board = dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 R")
    ordinary, winning = (validate(board, dc.parse_move(move)) for move in ("a1a7", "a1a8"))
    assert (ordinary.accepted, ordinary.rule) == (True, None)
    assert (winning.accepted, winning.sentence) == (True, "a1a8 takes the king and wins.")


PAWNS = "k7/6P1/8/5p2/6P1/8/8/RN2K2R w Q f6 0 1 "
SENTENCES = [
    ("8/8/8/8/8/8/8/K7", "a1a2", "The game is over: a king has been captured."),
    ("startpos", "e2e4", "Nothing moves before the dice are rolled."),
    ("startpos P", "e4e5", "No piece stands on e4 to go to e5."),
    ("startpos P", "e7e5", "The pawn on e7 cannot reach e5: it is black, and White is to move."),
    ("startpos PB", "g1f3", "The knight on g1 cannot reach f3: the unspent dice (PB) show no knight."),
    ("startpos P", "e2e4 d2d4", "The pawn on d2 cannot reach d4: every die is spent."),
    ("startpos N", "g1g3", "The knight on g1 cannot reach g3: no knight moves like that."),
    ("startpos R", "a1a4", "The rook on a1 cannot reach a4: a2 is not empty."),
    ("startpos N", "g1e2", "The knight on g1 cannot reach e2: a piece of its own colour stands there."),
    ("startpos P", "e2d3", "The pawn on e2 cannot reach d3: a pawn moves diagonally only to capture."),
    (PAWNS + "P", "g7g8", "A pawn that reaches g8 becomes a knight, bishop, rook or queen, as in g7g8q."),
    (PAWNS + "P", "g4g5q", "g4g5q has a suffix, but only a pawn that reaches the last rank, and takes no king there, promotes."),
    (PAWNS + "RK", "e1g1", "The king on e1 cannot castle to g1: that right is gone."),
    (PAWNS + "RK", "e1c1", "The king on e1 cannot castle to c1: b1 is not empty."),
    (PAWNS + "NK", "b1c3 e1c1", "The king on e1 cannot castle to c1: that needs a rook die too."),
    ("startpos N", "pass", "A pass must be forced, but b1a3 spends 1."),
    ("startpos PNB", "a2a3 b1c3", "a2a3,b1c3 spends 2 of the dice PNB, but b1a3,b2b3,c1b2 spends 3."),
    ("8/5B1P/6k1/8/8/8/P7/3K4 w - - 0 9 PPN", "h7h8q a2a3", "h7h8q,a2a3 spends 2 of the dice PPN, but a2a3,h7h8n,h8g6 spends 3 and takes the king."),
    ("k7/1P6/8/8/8/8/8/1N5K w - - 0 1 PN", "b1c3", "b1c3 spends 1 of the dice PN, but b1a3,b7a8 spends 2 and takes the king."),
    ("1k6/P7/8/8/8/8/8/7K w - - 0 1 PK", "h1h2", "h1h2 spends 1 of the dice PK, but a7a8b,h1g1 spends 2."),
    ("k7/1P6/8/8/8/8/8/7K w - - 0 1 PK", "h1h2", "h1h2 spends 1 of the dice PK, but b7b8b,h1g1 spends 2."),
]  # fmt: skip
CHESS_SENTENCES = [
    ("k3rr2/8/8/8/8/8/4N3/4K2R w K", "e2c3", "e2c3 leaves the king on e1 attacked from e8."),
    ("k3rr2/8/8/8/8/8/4N3/4K2R w K", "e1g1", "The king on e1 cannot castle to g1: f1 is attacked."),
    ("startpos", "e2e4 d2d4", "The pawn on d2 cannot reach d4: a turn is one move."),
    ("startpos", "pass", "A pass must be forced, but a2a3 can be played."),
    ("k7/2Q5/1K6/8/8/8/8/8 b", "pass", "The game is over: there is no legal move."),
]


@pytest.mark.parametrize(("position", "turn", "sentence"), SENTENCES)
def test_a_refusal_says_why(position, turn, sentence):
    assert str(illegal(dc.parse(position), turn)) == sentence


@pytest.mark.parametrize(("position", "turn", "sentence"), CHESS_SENTENCES)
def test_a_refusal_in_chess_says_why(position, turn, sentence):
    assert str(illegal(dc.parse(position, rules=dc.CHESS), turn)) == sentence


def test_a_step_into_a_dead_end_shows_a_turn_that_is_legal():
    begun = dc.step(dc.parse("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"), "c2c4")
    assert str(illegal(begun, "b3a5", dc.step)) == (
        "No turn that goes on with b3a5 spends enough dice, but b3c5 spends 1 and takes the king."
    )


def test_only_a_vector_moves_a_square_and_any_other_tuple_is_joined():
    assert A1 + (1, 2, 3) == (0, 0, 1, 2, 3) and A1 + E2 == (0, 0, 4, 1)  # noqa: RUF005
    assert (9,) + A1 == (9, 0, 0)  # noqa: RUF005


def test_the_checks_stand_in_the_order_of_the_rules():
    named = list(unique(map(CHECKS.get, IN_ORDER)))
    assert named == [rule for rule in Rule if rule not in (Rule.NO_SUCH_ROLL, Rule.MAX_DICE)]
    assert set(LANDING_CHECKS) <= set(CHECKS)
    late = dc.step(dc.parse("k7/8/8/5p2/4P3/8/8/K7 w - f6 0 2 PP"), "e4e5")
    assert [validate(late, move).rule for move in ("e5f6", "e5f6q")] == ["en-passant", "promotion"]


def test_plain_mode_runs_the_pipeline_with_no_search(monkeypatch):
    monkeypatch.setattr(choice, "PLAIN", True)
    turns = dc.legal_turns(dc.parse("7k/8/8/8/8/8/P7/R3K3 w Q - 0 1 PRK"))
    called = set()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        list(turns)
    finally:
        sys.setprofile(None)
    names = {code.co_name for code in called}
    assert "take_while_valid" in names
    files = {Path(code.co_filename) for code in called}
    assert {each.name for each in files if each.parent.name == "search"} == {"choice.py"}


def test_a_vector_adds_scales_and_negates_whatever_was_asked_before():
    b2, leap = dc.Position(1, 1), MovingVector(1, 2)
    assert (A1 + b2, A1 + (1, 1)) == ((0, 0, 1, 1), b2)  # noqa: RUF005
    assert str(b2 + 2 * leap) == str(b2 + leap * 2) == str(b2 + (leap + leap)) == "d6"
    assert (-leap, leap - (1, 1), (1, 1) + leap) == ((-1, -2), (0, 1), (2, 3))  # noqa: RUF005
    assert str(dc.parse_square("c4") - leap) == "b2"


def test_validate_takes_san():
    board = dc.roll(dc.START, "PNB")
    assert dc.validate.validate(board, "Nf3") and dc.validate.validate(board, "e4")
    assert dc.validate.validate(board, "Bc4").rule == "blocked"


STUCK = dc.parse("k7/8/8/8/8/8/8/7K")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dc.house.taken(dc.START, "e4e5"), "No piece stands on e4"),
        (lambda: dc.house.after(dc.START, "e4e5"), "No piece stands on e4"),
        (lambda: games.throw(dc.START, 1), "is not a random.Random"),
        (lambda: dc.fold(dc.unfold(dc.START), max), "it comes first"),
        (
            lambda: dc.fold(lambda _, below: next(iter(below.values())), dc.unfold(STUCK)),
            "too deep",
        ),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(dc.DiceChessError, match=cause):
        call()


def test_the_rules_keep_six_caches_and_make_their_values_the_plain_way():
    files = [*ROOT.glob("dicechess/model/*.py"), *ROOT.glob("dicechess/rules/*.py")]
    files += [
        ROOT / "dicechess" / f"{name}.py" for name in ("vectors", "slide", "validate", "tree")
    ]
    source = "".join(each.read_text("utf-8") for each in files)
    assert source.count("@cached") <= 6 and "trusted(" not in source


def test_the_parts_of_a_vector_become_plain_integers():
    assert repr(MovingVector(True, 2.0)) == "MovingVector(file=1, rank=2)"
