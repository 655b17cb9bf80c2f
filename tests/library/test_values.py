"""The values of the library, and the text that it takes for them."""

import pickle
import pkgutil
import random
from dataclasses import replace

import pytest
from helpers import texts

import dicechess as dc
from dicechess.model.rule_names import Rule

BOARD = dc.roll(dc.START, "PBQ")
PASTE_BACK = [
    BOARD,
    dc.parse("startpos", rules=dc.Rules(dice=2, late_en_passant=True)),
    BOARD.dice,
    dc.START.dice,
    dc.legal_moves(BOARD),
    dc.legal_turns(BOARD)[0],
    dc.parse_turn("pass"),
    dc.parse_move("e7e8n"),
    dc.piece_at(BOARD, "e2"),
    dc.all_attackers(BOARD, "f3", dc.WHITE),
    dc.Outcome(dc.WHITE, "king-capture"),
    dc.NO_KING_CAPTURE,
    dc.rolls(),
]
VIEWS = [dc.pieces(BOARD), dc.legal_turns(BOARD), dc.successors(BOARD), dc.step(BOARD, "e2e4")]


@pytest.mark.parametrize("value", PASTE_BACK + VIEWS, ids=lambda value: type(value).__name__)
def test_every_value_is_hashable_and_picklable(value):
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, hash(copy)) == (value, hash(value))
    assert b"pvector" not in pickle.dumps(value)
    with pytest.raises((AttributeError, TypeError)):
        value.side = dc.BLACK


@pytest.mark.parametrize("value", PASTE_BACK, ids=lambda value: type(value).__name__)
def test_a_repr_pastes_back(value):
    assert eval(repr(value)) == value


def test_errors_cross_processes():
    error = pickle.loads(pickle.dumps(dc.IllegalMove("blocked", "Why.")))
    assert (error.rule, str(error)) == ("blocked", "Why.")
    assert repr(error) == "IllegalMove('blocked', 'Why.')"
    error = pickle.loads(pickle.dumps(dc.LimitError("depth", "deep")))
    assert (error.field, repr(error)) == ("depth", "LimitError('depth', 'deep')")
    assert repr(Rule.MAX_DICE) == "'max-dice'"


def test_equality_covers_rules_clocks_and_memory():
    begun = dc.step(BOARD, "e2e4")
    others = [dc.parse(dc.dfen(begun)), dc.parse("startpos", rules=dc.DICE_LATE_EP), dc.START]
    assert len({begun, dc.diagram(str(dc.START), clock=1), *others}) == 5


def test_a_board_forgets_a_late_pawn_that_has_moved_on():
    board = dc.parse("4k3/8/8/3p4/4P3/8/8/4K3 w - d6 0 1 PPK")
    assert "late pawns e5" in repr(dc.step(board, "e4e5"))
    assert "late" not in repr(dc.step(dc.step(board, "e4e5"), "e5e6"))
    assert "late" not in repr(dc.step(dc.step(dc.roll(dc.START, "PPP"), "e2e4"), "d2d4"))


def test_in_takes_text_as_people_type_it():
    assert "E2-E4" in dc.legal_moves(BOARD)
    assert ["e2e4", "d1h5", "f1c4"] in dc.legal_turns(BOARD)
    assert "e2e4" in dc.parse_turn("d2d4 e2e4") and "e2e3" not in dc.parse_turn("d2d4 e2e4")
    assert "G1" in dc.all_attackers(BOARD, (5, 2), "w")
    assert [die in BOARD.dice for die in ("P", "b", "queen", dc.PAWN, "N")] == [True] * 4 + [False]
    assert "knight pawn pawn" in dc.rolls()
    assert dc.pieces(BOARD)["e8"] == dc.Piece(dc.BLACK, dc.KING)
    for collection in (dc.legal_moves(BOARD), dc.legal_turns(BOARD), dc.pieces(BOARD), dc.rolls()):
        assert "nonsense" not in collection and None not in collection


def test_turns_can_be_indexed():
    turns = dc.legal_turns(dc.roll(dc.START, "NBQ"))
    assert texts([turns[1], turns[-1], *turns[2:], *turns[:-3]]) == [
        "b1c3", "g1h3", "g1f3", "g1h3", "b1a3",
    ]  # fmt: skip
    assert sorted(random.Random(0).sample(turns, 4)) == list(reversed(turns))[::-1]
    assert turns.index("Nf3") == 2
    for index in (4, -5):
        with pytest.raises(IndexError):
            turns[index]


@pytest.mark.parametrize(
    "dice", ["PNB", "bnp", "123", "1,2,3", "[1, 2, 3]", "Pawn knight bishop", [3, 2, 1], 123]
)
def test_dice_as_people_type_them(dice):
    assert dc.roll(dc.START, dice).dice == (dc.PAWN, dc.KNIGHT, dc.BISHOP)


@pytest.mark.parametrize("dice", ["[1, 2, 3]", "[ 1,2 ,3 ]", "pawn knight bishop", "'1, 2, 3'"])
@pytest.mark.parametrize("clocks", ["0 1", ""])
def test_a_dfen_takes_dice_in_those_forms_too(clocks, dice):
    board = dc.parse(f"k7/8/8/8/8/8/8/K7 w - - {clocks} {dice}")
    assert dc.dfen(board) == "k7/8/8/8/8/8/8/K7 w - - 0 1 PNB"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dc.parse(""), "position: it is empty"),
        (lambda: dc.Board("startpos"), "^a Board comes from dc.parse, dc.diagram or play$"),
        (lambda: dc.parse(None), "position: expected text"),
        (lambda: dc.parse("k7/8/8/8/8/8/8/K43"), "'43' on rank 1"),
        (lambda: dc.parse("startpos PPP", rules=dc.Rules(2)), "PPP is too many"),
        (lambda: dc.parse("startpos", rules="shogi"), "rules: 'shogi' is not one of"),
        (lambda: dc.parse("é" * 2049), "limit of 4 KiB"),
        (lambda: dc.roll(BOARD, "PPP"), "has the dice PBQ already"),
        (lambda: dc.roll(dc.parse("8/8/8/8/8/8/8/K7"), "K"), "game is over"),
        (lambda: dc.roll(dc.parse("startpos", rules=dc.CHESS), "P"), "has no dice"),
        (lambda: dc.roll(dc.START, ""), "has 0 dice"),
        (lambda: dc.roll(dc.START, "pwan"), "'pwan' is not one of"),
        (lambda: dc.legal_moves(dc.START), "before the dice are rolled"),
        (lambda: dc.legal_turns(dc.START), "before the dice are rolled"),
        (lambda: dc.successors(dc.START), "before the dice are rolled"),
        (lambda: dc.legal_moves("startpos"), "not a Board"),
        (lambda: dc.piece_at(BOARD, (8, 0)), "off the board"),
        (lambda: dc.piece_at(BOARD, (0, -1)), "off the board"),
        (lambda: dc.step(BOARD, "e2e4 d1h5"), "one micro-move"),
        (lambda: dc.play(BOARD, ""), "turn: it is empty"),
        (lambda: dc.perft(BOARD), "give a depth or rolls"),
        (lambda: dc.perft(BOARD, depth=51), "limit of 50"),
        (lambda: dc.perft(BOARD, rolls=["P"] * 51), "limit of 50"),
        (lambda: dc.perft(BOARD, depth=-1), "not a whole number"),
        (lambda: dc.perft(BOARD, rolls="1,2,3"), "one roll or several"),
        (lambda: dc.unfold(BOARD, depth=1, rolls=["P"]), "not both"),
        (lambda: dc.Rules(dice=4), "0 to 3 dice"),
        (lambda: dc.Rules(dice=-1), "0 to 3 dice"),
        (lambda: dc.Rules(late_en_passant="no"), "True or False"),
        (lambda: dc.Rules(king_capture_wins=False, self_check=True), "self_check goes only"),
        (lambda: dc.diagram("k . ."), "8 rows, not 1"),
        (lambda: dc.diagram("\n".join(str(BOARD).splitlines()[7::-1])), "is not rank 8"),
        (lambda: dc.diagram(f"{BOARD}; spare dice 2"), "no begun turn"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(dc.DiceChessError, match=message):
        call()


def test_no_top_level_name_hides_a_module():
    assert not {module.name for module in pkgutil.iter_modules(dc.__path__)} & set(dc.__all__)


def test_a_move_made_from_plain_tuples_has_the_usual_text():
    assert str(dc.Move((0, 7), (7, 1))) == str(dc.parse_move("a8h2")) == "a8h2"


def test_a_board_draws_itself_in_a_notebook():
    assert f"<title>{dc.dfen(BOARD)}</title>" in BOARD._repr_svg_()


def test_an_equal_value_becomes_the_real_one():
    numpy = pytest.importorskip("numpy")
    e2 = dc.Position(numpy.int64(4), True)
    assert (str(e2), type(e2.file), type(e2.rank)) == ("e2", int, int)
    assert str(dc.Piece("white", "pawn")) == "P"
    assert dc.Move((4, 6), "e8", "queen").promotion is dc.QUEEN
    assert type(dc.Turn([((4, 1), (4, 3))])[0].origin) is dc.Position
    assert dc.Roll(["king", "pawn"])[0] is dc.PAWN
    assert dc.Outcome("black", "clock").winner is dc.BLACK
    assert dc.Rules(dice=numpy.int8(3), self_check=numpy.False_) == dc.DICE
    assert dc.perft(BOARD, depth=numpy.int64(0)) == 1
    assert dc.Piece(dc.WHITE, dc.PAWN)._replace(color="black").color is dc.BLACK
    assert type(dc.slide.slide((0, 1), [4, 1])[0].vector) is dc.vectors.MovingVector
    assert dc.vectors.moving_vectors(("black", "pawn"))[0] == (0, -1)
    assert dc.validate.validate(BOARD, ((4, 1), (4, 3)))
    assert len(dc.moves.moves_of_kind(BOARD, "pawn")) == 16


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dc.Piece("red", "pawn"), "'red' is not w or b"),
        (lambda: dc.Roll(["duck"]), "'duck' is not one of PNBRQK"),
        (lambda: dc.Position(0.5, 0), "off the board"),
        (lambda: dc.Position(0, 0)._replace(file=8), "off the board"),
        (lambda: dc.Move(None, (0, 0)), "square: expected text, not NoneType"),
        (lambda: dc.Turn([3]), "move: expected text, not int"),
        (lambda: dc.vectors.MovingVector("1", 0), "not a whole number"),
        (lambda: replace(BOARD, clock=-1), "not a whole number, 0 or more"),
        (lambda: replace(BOARD, rules=3), "rules: expected text, not int"),
        (lambda: dc.attacks.is_attacked(BOARD, (5, 2), "red"), "'red' is not w or b"),
    ],
)
def test_a_value_that_equals_none_is_refused(call, message):
    with pytest.raises(dc.DiceChessError, match=message):
        call()


def test_no_careless_call_changes_a_later_answer():
    text = "4k3/pppp4/8/8/8/8/7P/4K3 "
    careless = replace(dc.parse(text + "w"), side="black")
    assert len(dc.all_moves(careless)) == len(dc.all_moves(dc.parse(text + "b"))) == 8 + 4
    for color in ("white", dc.WHITE):
        assert dc.attacks.is_attacked(dc.START, (5, 2), color)


def test_a_square_and_a_vector_add_up():
    vector = dc.vectors.MovingVector(1, 2)
    assert dc.Position(1, 1) + vector == vector + dc.Position(1, 1) == dc.parse_square("c4")
    assert dc.Position(1, 1) + (1, 2) == (2, 3)  # noqa: RUF005
    assert dc.Position(7, 7) + vector is None


def test_an_illegal_move_pickles_whole():
    copy = pickle.loads(pickle.dumps(dc.IllegalMove("blocked", "It is in the way.")))
    assert (copy.rule, copy.sentence, copy.args) == (
        "blocked",
        str(copy),
        (copy.rule, "It is in the way."),
    )


def test_a_fourth_die_and_a_twenty_first_face_are_refused_and_the_error_pickles_whole():
    assert len(dc.Rules(faces="P" * 20).faces) == 20
    for make, field in [
        (lambda: dc.parse_dice("PPPP"), "dice"),
        (lambda: dc.Rules(faces="P" * 21), "faces"),
    ]:
        with pytest.raises(dc.ParseError) as caught:
            make()
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (copy.field, copy.args) == (field, (field, caught.value.cause))
