"""The switches, Chess960 and the two-dice game."""

from fractions import Fraction

import pytest
from helpers import after, illegal, meaningful_mixes, refusal, texts

import dicechess as dc
from dicechess.notation.rule_sets import parse_rules, rules_text


def turns(position, rules):
    return texts(dc.legal_turns(dc.parse(position, rules=rules)))


def test_without_the_maximum_a_turn_goes_on_while_it_can_and_nobody_looks_ahead():
    board = dc.parse("startpos PNB", rules="dice,max-dice=no")
    assert len(dc.legal_turns(board)) == 396
    assert dc.play(board, "a3 Nc3").side is dc.step(dc.step(board, "a3"), "Nc3").side is dc.BLACK
    assert refusal(board, "a3") == refusal(board, "e4 Nc3") == refusal(board, "pass") == "max-dice"


@pytest.mark.parametrize(
    ("rules", "paid_by"),
    [
        ("dice", ["RK"]),
        ("dice,castling=king", ["RK", "K"]),
        ("dice,one-move=yes", ["RK"]),
        ("either-die", ["RK", "K", "R", "QQ"]),
        ("either-die,wild-doubles=no", ["RK", "K", "R"]),
    ],
)
def test_the_price_of_castling(rules, paid_by):
    position = "k7/8/8/8/8/8/8/4K2R w K - 0 1 "
    boards = {dice: dc.parse(position + dice, rules=rules) for dice in ("RK", "K", "R", "QQ", "PQ")}
    assert [dice for dice, board in boards.items() if "e1g1" in dc.dice_moves(board)] == paid_by
    assert refusal(boards["PQ"], "e1g1") == "no-die"


def test_castling_for_a_king_die_leaves_the_rook_die():
    board = dc.parse("k7/8/8/8/8/8/8/4K2R w K - 0 1 RK", rules="dice,castling=king")
    assert str(dc.step(board, "O-O").dice) == "R"


def test_a_rook_die_pays_for_castling_but_for_no_other_move_of_the_king():
    board = dc.parse("k7/8/8/8/8/8/8/4K2R w K - 0 1 NR", rules=dc.EITHER_DIE)
    assert refusal(board, "e1e2") == refusal(board, "e1e5") == "no-die"
    assert refusal(dc.edit(board, {"g1": "B"}), "e1g1") == "castling"


def test_one_move_drops_the_other_dice():
    board = dc.parse("startpos PNB", rules="dice,one-move=yes")
    assert len(dc.legal_turns(board)) == 20
    assert after(board, "a3").endswith("RNBQKBNR b KQkq - 0 1")
    assert refusal(board, "a3 Nc3") == "no-die"


def test_doubles_are_wild_only_where_the_rule_set_says_so():
    assert len(turns("startpos QQ", dc.EITHER_DIE)) == 20
    assert turns("startpos QK", dc.EITHER_DIE) == ["pass"]
    assert turns("startpos QQ", "either-die,wild-doubles=no") == ["pass"]


def test_a_side_in_check_may_have_to_pass_and_then_its_king_may_be_taken():
    board = dc.parse("k3r3/8/8/8/8/8/P7/4K3 w - - 0 1 PN", rules=dc.EITHER_DIE)
    assert (refusal(board, "a3"), texts(dc.legal_turns(board))) == ("self-check", ["pass"])
    passed = dc.play(board, "pass")
    assert dc.king_capture_odds(passed) == Fraction(11 + 5, 36)
    assert dc.outcome(dc.play(dc.roll(passed, "RQ"), "Rxe1")).winner is dc.BLACK


def test_one_die_is_a_turn_of_one_move_so_it_may_have_check():
    assert turns("k3r3/8/8/8/8/8/P7/4K3 w - - 0 1 P", "dice,dice=1,self-check=yes") == ["pass"]


def test_taking_the_king_is_never_self_check():
    board = dc.parse("k3r3/8/8/8/8/8/8/R3K3 w - - 0 1 RQ", rules=dc.EITHER_DIE)
    assert [dc.san(board, turn) for turn in dc.legal_turns(board)] == ["Rxa8"]


@pytest.mark.parametrize(
    ("position", "ending"),
    [
        ("k7/8/8/8/8/8/5PPP/r5K1 w", "Black wins (checkmate)"),
        ("k7/8/8/8/8/8/5q2/7K w", "Draw (stalemate)"),
    ],
)
def test_mate_and_stalemate_hold_whatever_the_dice_show(position, ending):
    board = dc.parse(position, rules=dc.EITHER_DIE)
    assert (str(dc.outcome(board)), dc.unfold(board).kind) == (ending, "leaf")


@pytest.mark.parametrize(
    ("rank", "right", "move", "reached"),
    [
        ("4K2R", "K", "e1h1", "5RK1"),
        ("6KR", "K", "g1h1", "5RK1"),  # the king stays put
        ("3RK3", "Q", "e1d1", "2KR4"),  # the rook stays put
        ("5KR1", "G", "f1g1", "5RK1"),  # they swap
        ("4KR1R", "F", "e1f1", "5RKR"),  # the inner rook
        ("RK6", "A", "b1a1", "2KR4"),
    ],
)
def test_in_chess960_the_king_moves_onto_its_rook_and_both_end_as_usual(rank, right, move, reached):
    board = dc.parse(f"7k/8/8/8/8/8/8/{rank} w {right} - 3 1 RK", rules=dc.DICE960)
    assert after(board, move) == f"7k/8/8/8/8/8/8/{reached} b - - 4 1"
    assert after(board, dc.san(board, move)) == after(board, move)
    assert dc.san(board, move).startswith("O-O") and move in dc.legal_moves(board)


def test_in_chess960_castling_needs_its_right_and_both_ways_clear():
    board = dc.parse("7k/8/8/8/8/8/8/RK1N3R w Q - 0 1 RK", rules=dc.DICE960)
    assert "d1 is not empty" in str(illegal(board, "b1a1"))
    assert "right is gone" in str(illegal(dc.edit(board, {"d1": None}), "b1h1"))
    usual = dc.parse("7k/8/8/8/8/8/8/4K2R w K - 0 1 RK", rules=dc.DICE960)
    assert "onto its rook" in str(illegal(usual, "e1g1"))


def test_a_rook_that_shields_its_king_cannot_castle():
    assert refusal(dc.parse("7k/8/8/8/8/8/8/qRK5 w Q", rules=dc.CHESS960), "c1b1") == "self-check"


@pytest.mark.parametrize(
    ("rank", "given", "written"),
    [("R3K2R", "AH", "KQ"), ("R3KR1R", "QF", "FQ"), ("RR2K3", "B", "B"), ("RR2K3", "KQ", "Q")],
)
def test_rights_are_written_in_x_fen(rank, given, written):
    board = dc.parse(f"7k/8/8/8/8/8/8/{rank} w {given}", rules=dc.DICE960)
    assert dc.dfen(board).split()[2] == written
    assert dc.dfen(dc.mirror(board)).split()[2] == written.lower()


def test_every_rule_set_has_a_text_and_a_repr_that_read_back():
    assert rules_text(dc.Rules(dice=2, max_dice=False)) == "dice,dice=2,max-dice=no"
    assert parse_rules(" Chess, chess960 = YES ") == dc.CHESS960
    for rules in meaningful_mixes():
        assert parse_rules(rules_text(rules)) == eval(repr(rules)) == rules


def test_a_caption_with_four_digits_still_reads():
    board = dc.parse("startpos", rules=dc.Rules(dice=2))
    assert str(board).endswith("rules dice,dice=2")
    assert dc.diagram(str(board).replace("dice,dice=2", "2-1-0-0")) == board


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: dc.Rules(dice=2, self_check=True),
            "^self_check goes only where a turn is one move",
        ),
        (lambda: dc.Rules(castling="either"), "^castling with either die goes only with one_move$"),
        (lambda: dc.Rules(castling="rook"), "is not both, king or either"),
        (lambda: dc.Rules(dice=2, wild_doubles=True), "^wild_doubles goes only with one_move and"),
        (lambda: dc.Rules(one_move=True, wild_doubles=True), "two dice$"),
        (lambda: parse_rules("dice,self-check=yes"), "add one-move"),
        (lambda: parse_rules("dice,checks=yes"), "'checks' is not one of the switches"),
        (lambda: parse_rules("dice,max-dice"), "takes yes or no"),
        (lambda: parse_rules("dice,dice=1,dice=2"), "in two ways"),
        (lambda: parse_rules("max-dice=no"), "Changes follow a name"),
        (lambda: dc.start960(960), "not from 0 to 959"),
        (lambda: dc.start960(-1), "not from 0 to 959"),
        (lambda: dc.start960(0, "dice"), "use the rule set dice960"),
        (lambda: dc.parse("7k/8/8/8/8/8/8/5KR1 w G - 0 1"), "Chess960 does: use the rule set"),
        (lambda: dc.parse("7k/8/8/8/8/8/8/4KRR1 w FG", rules="dice960"), "two rights on one side"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(dc.DiceChessError, match=message):
        call()
