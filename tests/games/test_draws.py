"""Advice knows that a game can be drawn."""

from fractions import Fraction
from random import Random

import pytest
from helpers import run

import dicechess as dc
from dicechess import games
from dicechess.cli.coach import hint, risk

DRAWN = "7k/8/8/8/1r6/8/8/KN6 w - - 99 80 KQQ"


def advised(board):
    """The computer's turn, and that of the hint."""
    turn = games.computer(board, Random(0))
    return turn, dc.parse_turn(hint(board, turn).split("(")[1].split(")")[0])


def test_no_stalemate_while_ahead():
    board = dc.parse("7k/5p2/8/8/8/8/8/K4Q2 w", rules="chess")
    for turn in (*advised(board), dc.analyse(board).best):
        assert dc.outcome(dc.play(board, turn)) is None


def test_a_bare_king_takes_the_draw():
    board = dc.parse("3qk3/8/8/8/8/8/p7/1K6 w - - 99 80 KNN")
    for turn in (*advised(board), dc.analyse(board).best):
        assert dc.outcome(dc.play(board, turn)) == dc.Outcome(None, "clock")


@pytest.mark.parametrize(
    ("position", "best"),
    [
        ("7k/1p6/p7/8/8/8/8/K4Q1R w - - 99 80 QNN", "Qxa6"),
        ("7k/8/8/8/8/8/8/1K5R w - - 0 1 RRP", "Rxh8"),
    ],
)
def test_the_side_that_is_ahead_plays_on_and_wins_by_the_shortest_way(position, best):
    board = dc.parse(position)
    assert [dc.san(board, turn) for turn in advised(board)] == [best, best]


def test_a_drawn_game_has_no_risk():
    board = dc.parse(DRAWN)
    (remark,) = games.review(games.add(games.new(board), None, "Kb2"))
    assert (remark.risk, remark.loss, remark.better) == (0, 0, None)
    assert "drawn" in risk(board, "Kb2")[0]
    assert set(dc.analyse(board).turns.values()) == {0} == {dc.analyse(board, depth=9).value}
    assert dc.analyse(dc.edit(board, clock=98)).turns["Kb2"] == Fraction(-91, 216)
    assert dc.analyse(dc.edit(board, clock=100)).best is None


def test_a_pawn_move_keeps_the_game_going_and_a_draw_is_not_evaluated():
    board = dc.parse("7k/8/8/8/1r6/8/7P/K7 w - - 99 80 PK")
    assert dc.analyse(board).turns["Kb2 h3"] == dc.analyse(board).turns["h3 Kb2"] < 0
    board = dc.parse("7k/8/8/8/1r6/8/7P/K7 w - - 0 80 PK")
    late = dc.analyse(dc.edit(board, clock=99), rolls="K,R", evaluate=lambda board: 1)
    assert late.value == 0


def test_the_tree_perft_and_the_solver_ignore_the_clock():
    board = dc.parse(DRAWN)
    assert dc.perft(board, rolls="K,R") == dc.perft(dc.edit(board, clock=0), rolls="K,R") > 0
    touching = "8/8/8/8/8/8/8/Kk6 w - - 100 80"
    assert (
        repr(dc.solve(dc.parse(touching, rules="dice,dice=1")))
        == "<Analysis: +0.09091 with no clock>"
    )
    assert "with no clock" in run("analyse", "--solve", touching, "--rules", "dice,dice=1").stdout


@pytest.mark.parametrize(("until", "passes"), [(4, 6), (30, 58)])
def test_a_game_goes_on_if_later_dice_let_somebody_move(until, passes):
    @dc.house.throws
    def later(board, dice):
        return ["PNB"] * 3 if board.move_number < until else ["K"] * 3

    start = dc.parse("4k3/8/8/8/8/8/8/Q3K3", rules=dc.Rules(house=later))
    game = games.playout(games.random_player, games.random_player, start=start)
    assert game.outcome and not any(game.turns[:passes]) and game[passes]


def test_a_game_without_end_is_drawn_at_2000_turns(tmp_path):
    @dc.house.changes
    def swap(board, move):
        return {move.origin: dc.house.taken(board, move)}

    def captures(board, chance):
        return max(dc.legal_turns(board), key=lambda turn: bool(dc.house.taken(board, turn[0])))

    rules = dc.Rules(0, king_capture_wins=False, house=swap)
    start = dc.parse("r6k/8/8/8/8/8/8/R6K", rules=rules)
    game = games.playout(captures, captures, start=start)
    assert (len(game), game.outcome) == (2000, dc.Outcome(None, "turn-limit"))
    for layout in ("json", "sheet"):
        games.write(game, tmp_path / layout, layout=layout)
        assert next(games.read(tmp_path / layout, rules=rules)).outcome == game.outcome
