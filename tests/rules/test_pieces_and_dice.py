"""Other pieces and other dice, and all that follows from them."""

import json
import os
import pickle
import shutil
from fractions import Fraction
from random import Random

import pyffish
import pytest
from helpers import ROOT, illegal, mostly_long, run, texts

import dicechess as dc
from dicechess import games, oracle
from dicechess.model.rule_set import moves_a_turn
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle.cases.positions import position
from dicechess.oracle.verbs.protocol import reply
from dicechess.vectors import moving_vectors

FAIRY = shutil.which("fairy-stockfish", path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))


def chances(text, rules):
    return {
        str(roll): str(chance) for roll, chance in dc.chances(dc.parse(text, rules=rules)).items()
    }


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("startpos", "one-die", {"P": "1/2", "N": "1/2"}),
        ("k7/6P1/8/8/8/8/8/7K", "one-die", {"P": "1/2", "K": "1/2"}),
        ("startpos", "dice,dice=2,faces=npp", {"PP": "4/9", "PN": "4/9", "NN": "1/9"}),
        ("startpos", "dice,dice=1,faces=RQ,redraw=yes", {"R": "1/2", "Q": "1/2"}),
        ("startpos", "dice,dice=2,faces=NB,opening-pawn=yes", {"PN": "1/2", "PB": "1/2"}),
        ("k7/8/8/8/8/8/8/7K w - - 0 2", "dice,dice=1,faces=N,opening-pawn=yes", {"N": "1"}),
        ("k3r3/8/8/8/8/8/P7/4K3", "one-die,self-check=yes", {"K": "1"}),
    ],
)
def test_what_can_be_thrown(text, rules, expected):
    assert chances(text, rules) == expected


def test_chances_are_a_value_that_takes_text():
    found = dc.chances(dc.START)
    assert found == {roll: roll.probability for roll in dc.rolls()} and found["pnb"] == Fraction(
        1, 36
    )
    assert {pickle.loads(pickle.dumps(found))} == {found} and "PP" not in found
    assert texts(dc.rolls("dice,dice=2,faces=N,opening-pawn=yes")) == ["PN", "NN"]


def test_the_odds_and_the_tree_follow_the_chances():
    board = dc.parse("k7/8/8/8/8/8/8/R6K", rules=dc.ONE_DIE)
    assert dc.king_capture_odds(board) == dc.analyse(board, depth=1).value == Fraction(1, 2)
    assert (dc.pass_odds(board), dc.perft(board, depth=1)) == (0, 13 + 3)
    assert dc.unfold(board).probability("K") == Fraction(1, 2)
    fifth = ["k7/8/8/8/8/8/8/R6K", "--rules", "dice,dice=1,faces=PNBRQ"]
    assert reply(f"odds {fifth[0]}", dc.parse(*fifth[:1], rules=fifth[2]).rules) == "ok 216/5"
    assert json.loads(run("odds", *fifth, "--json").stdout)["king_capture"]["of_216"] is None
    assert "R        1/5  a1a8" in run("odds", *fifth).stdout


def test_the_first_move_is_another_position_under_opening_pawn():
    first, second, third = (
        dc.edit(dc.START, move_number=n, rules="dice,opening-pawn=yes") for n in (1, 2, 3)
    )
    assert dc.key(first) != dc.key(second) == dc.key(third)


def test_a_die_promotes_to_what_it_shows():
    board = dc.parse("1k6/2P5/8/8/8/8/8/7K", rules=dc.ONE_DIE)
    moves = {die: texts(dc.legal_moves(dc.roll(board, die))) for die in "NQK"}
    assert moves == {"N": ["c7b8", "c7c8n"], "Q": ["c7b8", "c7c8q"], "K": ["h1g1", "h1g2", "h1h2"]}
    assert "neither a pawn nor a queen" in str(illegal(dc.roll(board, "N"), "c8=Q"))
    assert "spends a knight die" in str(dc.explain(dc.roll(board, "N"), "c8=N"))


def test_a_game_refuses_a_roll_that_cannot_be_thrown():
    start = dc.parse("startpos", rules=dc.ONE_DIE)
    assert (
        illegal(games.new(start), "pass", lambda game, turn: games.add(game, "Q", turn)).rule
        == "no-such-roll"
    )
    assert "no-such-roll" in run("replay", "-", stdin='[Rules "one-die"] 1. (Q) pass').stdout
    assert "no-such-roll" in run("play", "--rules", "one-die", "--dice", "Q").stderr


def test_a_game_ends_when_no_face_moves_anything():
    start = dc.parse("k7/p7/8/8/8/8/P7/K7", rules="dice,faces=NB,opening-pawn=yes")
    assert sum(map(bool, games.playout(games.computer, games.computer, start=start))) == 2


@pytest.mark.parametrize(
    ("piece", "squares"),
    [
        ("NN", "b3 c2 c5 d7 e3 g4"),
        ("N2", "b3 c2 c5 e3"),
        ("A", "c3"),
        ("R2", "a2 b1 c1"),
        ("RD", "a2 a3 b1 c1 d1 e1 f1 g1 h1"),
        ("FHZ", "a4 b2 c4 d1 d3"),
    ],
)
def test_a_piece_is_its_vectors(piece, squares):
    board = dc.parse("7k/7K/8/8/8/8/p7/N7 w - - 0 1 N", rules=dc.Rules(knight=piece))
    assert [str(move.target) for move in dc.legal_moves(board)] == squares.split()
    for square in dc.vectors.SQUARES:
        is_valid = bool(dc.validate.validate(board, dc.Move("a1", square)))
        assert is_valid == dc.attacks.attacks(board, "a1", square) == (str(square) in squares)


def test_refusals_explanations_and_pictures_follow():
    board = dc.parse("7k/8/8/8/8/1p6/8/N6K w - - 0 1 N", rules="dice,knight=NN")
    assert str(illegal(board, "Nc5")) == "The knight on a1 cannot reach c5: b3 is not empty."
    assert "(+2, +1): c2 e3 g4, then the board ends" in str(dc.explain(board, "a1"))
    assert "knight=NN" in str(illegal(board, "Na2")) and "knight=NN" in dc.svg(board)
    assert dc.diagram(str(board)) == eval(repr(board)) == board
    assert set(moving_vectors(("white", "bishop"), dc.Rules(bishop="A"))) == {
        (2, 2),
        (2, -2),
        (-2, 2),
        (-2, -2),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dice,knight=mNcB", "'m' in 'mNcB' is not supported: .* as in NN"),
        ("dice,rook=R12", "'2' in 'R12'"),
        ("dice,queen=", "it is empty"),
        ("dice,king=Q", "not one of the switches"),
        ("dice,faces=PX", "1 to 20 of the letters"),
        ("chess,redraw=yes", "only with dice"),
        ("dice,die-promotes=yes", "only with one die"),
    ],
)
def test_what_is_no_piece_or_no_die_is_refused(text, message):
    with pytest.raises(dc.ParseError, match=message):
        dc.parse("startpos", rules=text)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    mostly_long(
        [
            ("dice,dice=1", "one-die"),
            ("dice", "dice,knight=NN"),
            ("dice,dice=2", "dice,dice=2,redraw=yes"),
            ("dice,dice=1", "dice,dice=1,castling=king"),
            ("dice,dice=2", "dice,dice=2,opening-pawn=yes"),
        ],
        5,
    ),
)
def test_an_engine_that_plays_another_game_is_told_so(ours, theirs):
    rules = dc.parse("startpos", rules=theirs).rules
    assert (
        oracle.diff(lambda line: reply(line, rules), rules=ours).findings[0].explained_by == theirs
    )


PIECE_SETS = [
    {"knight": "NN"},
    {"bishop": "A", "queen": "F"},
    {"knight": "CZ", "bishop": "F3H", "queen": "RN"},
    {"knight": "WG", "rook": "R4", "queen": "QN"},
]


def their_perft(variant, fen, depth, line=()):
    moves = pyffish.legal_moves(variant, fen, list(line))
    return (
        len(moves)
        if depth == 1
        else sum(their_perft(variant, fen, depth - 1, (*line, m)) for m in moves)
    )


@pytest.mark.parametrize("pieces", PIECE_SETS, ids=str)
@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.long)])
def test_fairy_stockfish_agrees(pieces, count):
    rules = dc.Rules(0, False, self_check=True, **pieces)
    name, lines = "".join(pieces.values()).lower() + str(count), ["promotionPieceTypes = nbrq"]
    for number, (kind, piece) in enumerate(pieces.items(), 1):
        lines += [f"{kind} = -", f"customPiece{number} = {dc.Piece('black', kind)}:{piece}"]
    pyffish.load_variant_config(
        "\n".join([f"[{name}:chess]", *lines, "castlingRookPieces = r", ""])
    )
    chance = Random(rules_text(rules))
    for board in (position(chance, rules) for _ in range(count)):
        assert texts(dc.legal_moves(board)) == sorted(
            pyffish.legal_moves(name, dc.dfen(board), [])
        ), board
        if len(dc.legal_moves(board)) < 12:
            assert dc.perft(board, depth=2) == their_perft(name, dc.dfen(board), 2), board


@pytest.mark.long
@pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
def test_diff_judges_fairy_stockfish_under_a_variant_of_ones_own():
    options = {"VariantPath": ROOT / "examples" / "old-pieces.ini", "UCI_Variant": "old"}
    given = {"protocol": "uci", "uci_option": options, "cases": 200}
    assert oracle.diff([FAIRY], rules="chess,bishop=A,queen=F", **given).passed
    assert oracle.diff([FAIRY], rules="chess,bishop=A", **given).findings


@pytest.mark.parametrize(
    ("older", "same"), [("L", "C"), ("JJ", "ZZ"), ("N0", "NN"), ("W8", "R"), ("B9", "B")]
)
def test_the_other_spellings_of_fairy_stockfish(older, same):
    one, other = (
        dc.parse("7k/8/8/8/8/8/8/N6K", rules=f"dice,knight={each}") for each in (older, same)
    )
    assert dc.all_moves(one) == dc.all_moves(other)


def test_a_game_takes_a_whole_roll_or_a_part_of_one_that_can_be_thrown():
    rules = dc.Rules(faces="PN")
    for dice in ("PPN", "NN"):
        assert str(games.new(dc.parse(f"startpos {dice}", rules=rules)).board.dice) == dice
    with pytest.raises(dc.IllegalMove, match="PB cannot be thrown"):
        games.new(dc.parse("startpos PB", rules=rules))


def test_a_key_has_no_clocks():
    late = dc.parse("7k/8/8/8/8/8/8/K7 w - - 7 9")
    assert dc.dfen(dc.key(late)).endswith(" 0 1")
    assert dc.dfen(dc.key(dc.edit(late, rules="dice,opening-pawn=yes"))).endswith(" 0 2")


def test_a_pawn_die_pays_for_any_promotion_and_no_other_piece_gets_a_cheap_last_rank():
    promoting, taking = "k7/6P1/8/8/8/8/8/7K", "5k2/6P1/8/8/8/8/8/7K"
    assert len(dc.legal_moves(dc.parse(f"{promoting} w - - 0 1 P", rules="one-die"))) == 4
    assert "g7f8" in dc.legal_moves(dc.parse(f"{taking} w - - 0 1 P", rules="one-die"))
    assert not dc.legal_moves(dc.parse("k7/6R1/8/8/8/8/8/7K w - - 0 1 Q", rules="one-die"))
    assert "g7g8" in dc.legal_moves(dc.parse("k7/6R1/8/8/8/8/8/7K w - - 0 1 R", rules="one-die"))


def test_of_two_ranges_the_longer_holds_and_vectors_go_clockwise():
    board = dc.parse("k7/8/8/8/8/8/7K/1R6", rules="dice,rook=RW2")
    assert len(dc.moves_from(board, "b1")) == 14
    assert dc.vectors.moving_vectors(dc.Piece("w", "R")) == ((0, 1), (1, 0), (0, -1), (-1, 0))


def test_the_length_of_a_turn():
    lengths = [moves_a_turn(each) for each in (dc.DICE, dc.EITHER_DIE, dc.CHESS)]
    assert lengths == [3, 1, 1]
