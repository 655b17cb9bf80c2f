"""Solved endgames."""

import json
import math
import pickle
from dataclasses import replace
from random import Random

import pytest
from helpers import mostly_long, run

import dicechess as dc
from dicechess import games, house
from dicechess.model.board import with_dice
from dicechess.notation.boards import board_with
from dicechess.rules.effects import after_turn
from dicechess.vectors import SQUARES

ROOK = "4k3/8/8/8/8/8/8/R3K3"
SOLVED = [
    ("one-die", "Q", 0.98438),
    ("one-die", "R", 0.16667),
    ("one-die", "N", 0),
    ("one-die", "B", 0),
    ("dice", "Q", 0.90611),
    ("dice", "R", 0.87202),
    ("dice", "N", 0.52015),
]


@pytest.mark.parametrize(("rules", "piece", "value"), mostly_long(SOLVED, 7))
def test_the_values_of_a_separate_model(rules, piece, value):
    board = dc.parse(ROOK.replace("R", piece), rules=rules)
    assert dc.solve(board).value == pytest.approx(value, abs=2e-5)
    assert dc.solve(dc.mirror(board)).value == pytest.approx(-value, abs=2e-5)


@pytest.mark.long
def test_the_slow_bishop_is_followed_to_its_limit():
    """A model that stops once a turn adds less than 0.000005 has 0.15043, and is still rising."""
    assert 0.15043 < dc.solve(dc.parse(ROOK.replace("R", "B"))).value < 0.1507


def best_of_the_turns(board):
    """By the rules' own turns, and not by the solver's moves."""
    values = [
        dc.solve(end).value for end in {after_turn(board, turn) for turn in dc.legal_turns(board)}
    ]
    return max(values) if board.side is dc.WHITE else min(values)


@pytest.mark.parametrize(
    ("rules", "piece"),
    mostly_long(
        [
            ("one-die", "Q"),
            ("dice", "N"),
            ("dice,dice=2,faces=PNNK,knight=NN", "N"),
            ("dice,dice=2,bishop=G,redraw=yes", "B"),
            ("dice,dice=2,max-dice=no,rook=D2", "R"),
            ("either-die", "R"),
            ("chess", "R"),
        ],
        7,
    ),
)
def test_each_value_is_the_mean_over_the_rolls_of_the_best_turn(rules, piece):
    chance, empty = Random(0), dc.parse(ROOK, rules=rules).rules
    corner = [square for square in SQUARES if max(square) < 3]
    for number in range(12):
        pieces = [dc.Piece("w", "K"), dc.Piece("b", "K"), dc.Piece(chance.choice("wb"), piece)]
        squares = chance.sample(corner if number % 2 else SQUARES, 3)
        board = board_with(zip(squares, pieces, strict=True), rules=empty, side=chance.choice("wb"))
        if not dc.outcome(board):
            rolled = {with_dice(board, roll): p for roll, p in dc.chances(board).items()}
            bests = {each: best_of_the_turns(each) for each in rolled}
            assert all(
                dc.solve(each).value == pytest.approx(bests[each], abs=1e-5) for each in rolled
            )
            mean = sum(rolled[each] * bests[each] for each in rolled)
            assert dc.solve(board).value == pytest.approx(mean, abs=1e-5), board


@pytest.mark.parametrize(
    "rules",
    mostly_long([("one-die",), ("dice",), ("either-die",), ("dice,dice=2,max-dice=no",)], 9),
)
def test_with_a_pawn_too_each_value_is_the_mean_of_the_best_turns(rules):
    chance, empty = Random(0), dc.parse(ROOK, rules=rules).rules
    for number in range(36):
        pawn = dc.Position(chance.randrange(8), 1 + number % 6)
        near = [at for at in SQUARES if 0 < math.dist(at, pawn) < (2 if number % 4 else 9)]
        pieces = [dc.Piece("w", "K"), dc.Piece("b", "K"), dc.Piece("w", "P")]
        placement = zip([*chance.sample(near, 2), pawn], pieces, strict=True)
        board = board_with(placement, rules=empty, side=chance.choice("wwb"))
        board = dc.mirror(board) if chance.randrange(2) else board
        if not dc.outcome(board):
            rolls = dc.chances(board).items()
            mean = sum(p * best_of_the_turns(with_dice(board, roll)) for roll, p in rolls)
            assert dc.solve(board).value == pytest.approx(mean, abs=1e-5), board


@pytest.mark.long
def test_king_and_pawn_in_chess_is_as_the_books_have_it():
    def value(position):
        return round(dc.solve(dc.parse(position, rules="chess")).value, 4)

    assert (value("8/4k3/8/4K3/4P3/8/8/8 w"), value("8/4k3/8/4K3/4P3/8/8/8 b")) == (0, 1)
    assert (value("k7/8/1K6/P7/8/8/8/8 w"), value("8/8/8/8/4p3/4k3/8/4K3 w")) == (0, -1)
    assert str(dc.solve(dc.parse("8/1P6/k7/8/1K6/8/8/8 w", rules="chess")).best) != "b7b8q"
    start = dc.parse("4k3/8/8/8/8/8/4P3/4K3 w", rules="chess")
    assert games.playout(solver, solver, start=start).outcome == dc.Outcome(dc.WHITE, "checkmate")


def solver(board, chance):
    return dc.solve(board).best


@pytest.mark.parametrize(
    ("rules", "least"), [("one-die", 6), pytest.param("chess", 10, marks=pytest.mark.long)]
)
def test_a_won_game_gets_won(rules, least):
    start = dc.parse(ROOK.replace("R", "R" if rules == "chess" else "Q"), rules=rules)
    assert games.match(solver, solver, count=10, start=start).white_wins >= least


def test_an_answer_is_an_analysis_of_floats():
    board = dc.parse("7k/8/8/8/8/8/8/KQ6 w - - 99 1 Q", rules="one-die")
    found = dc.solve(board)
    assert found.value == found.turns[found.best] == pytest.approx(max(found.turns.values()))
    assert {type(each) for each in found.turns.values()} == {float} and found.turns["Qh7"] < 0.01
    assert pickle.loads(pickle.dumps(found)) == found
    assert dc.solve(dc.parse("8/8/8/8/8/8/8/KQ6")).value == 1.0


@pytest.mark.long
def test_a_board_in_mid_turn_and_the_command():
    begun = dc.step(dc.parse("7k/8/8/8/8/8/8/KN6 w - - 0 1 NNK"), "Nc3")
    assert dc.solve(begun).value == pytest.approx(best_of_the_turns(begun), abs=1e-5)
    told = json.loads(run("analyse", "--solve", ROOK, "--dice", "RRK", "--json").stdout)
    assert told["value"] == 1 and dc.outcome(
        dc.play(dc.parse(f"{ROOK} w - - 0 1 RRK"), told["best"])
    )


@pytest.mark.parametrize(
    ("board", "why"),
    [
        (dc.START, "32 pieces"),
        (dc.parse(f"{ROOK} w Q"), "a castling right"),
        (dc.parse(ROOK, rules="dice,opening-pawn=yes"), "opening-pawn"),
        (replace(dc.parse(ROOK), rules=dc.Rules(house=[house.allows(lambda *_: True)])), "house"),
    ],
)
def test_what_it_cannot_follow_is_refused(board, why):
    with pytest.raises(dc.DiceChessError, match=why):
        dc.solve(board)
