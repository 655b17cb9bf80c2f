"""The review, against values worked out by hand and by the plain tree."""

import json
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from helpers import ROOT, mostly_long, run

import dicechess as dc
from dicechess import games

# Kb2 steps onto the rook's file, Black overlooks that, and White then takes the rook or does not.
SHEET = '[FEN "7k/8/8/8/1r6/8/8/KN6"] 1. (QQK) Kb2 (RQQ) Rc4 2. (QQQ) pass (RRQ) Rc2 Rxb2'
GAME = games.parse(SHEET)
ONE_ROOK_DIE, TWO_ROOK_DICE = Fraction(91, 216), Fraction(16, 216)


def test_a_risk_that_was_needless_and_a_win_that_was_missed():
    careless, blind, _, winning = review = games.review(GAME)
    assert (careless.risk, careless.least_risk, str(careless.better)) == (
        ONE_ROOK_DIE,
        TWO_ROOK_DICE,
        "a1a2",
    )
    assert (blind.odds, blind.could_win, blind.least_risk, str(blind.better)) == (
        ONE_ROOK_DIE,
        True,
        0,
        "b4b2",
    )
    assert (blind.loss, winning.loss, winning.risk, winning.better) == (1 + blind.risk, 0, 0, None)
    assert review.loss("white") == ONE_ROOK_DIE - TWO_ROOK_DICE
    assert review.luck(dc.BLACK) == 2 - ONE_ROOK_DIE - winning.odds
    assert {pickle.loads(pickle.dumps(review))} == {review}


@pytest.mark.parametrize(
    "rules",
    mostly_long(
        zip(
            [
                "one-die",
                "dice",
                "either-die",
                "dice,dice=2,knight=NN,opening-pawn=yes",
                "no-king-capture",
            ]
        ),
        5,
    ),
)
def test_a_loss_is_what_the_turn_gave_away_in_the_analysis(rules):
    start = dc.parse("6k1/5ppp/2n5/8/8/8/1R6/6K1 w - - 60 1", rules=rules)
    game = games.playout(games.random_player, games.random_player, start=start, seed=3)[-8:]
    for remark, before in zip(games.review(game), game.boards, strict=False):
        sign, analysis = 1 if before.side is dc.WHITE else -1, dc.analyse(remark.board, depth=2)
        assert remark.loss == sign * (analysis.value - analysis.turns[remark.turn])
        assert remark.odds == sign * dc.analyse(before, depth=1).value
        assert remark.better is None or analysis.turns[remark.better] == analysis.value


def test_a_mate_counts_as_a_win_and_a_turn_that_was_cut_short_is_reviewed():
    (remark,) = games.review(
        games.parse('[Rules "either-die"] [FEN "6k1/5ppp/8/8/8/8/1R6/6K1"] (PR) Rb3')
    )
    assert (remark.could_win, str(remark.better), remark.odds) == (True, "b2b8", Fraction(16, 36))
    (cut,) = games.read(
        ROOT / "tests" / "data" / "games" / "legal-analytics-timeout-in-mid-turn.json"
    )
    assert len(games.review(cut)) == len(cut) and not games.review(games.new())


def test_the_command_leads_with_what_mattered_and_goes_on_after_a_bad_game():
    result = run("review", "-", stdin=f'{SHEET} 0-1\n1. (PBQ) e4 *\n[White "\x1b"] {SHEET}')
    lines = result.stdout.splitlines()
    assert lines[2:4] == [
        "  1. (QQK) Kb2 risked 42.1%, where Ka2 risks 7.4%.",
        "  1... (RQQ) Rc4 missed a win: Rxb2.",
    ]
    assert result.stdout.count("not at material") == 1 and "game 3 (\\x1b - ?)" in result.stdout
    assert result.returncode == 1 and "game 2, turn 1: max-dice" in result.stderr
    (told,) = json.loads(run("review", "-", "--json", stdin=SHEET).stdout)["games"]
    first = {
        "odds": "0",
        "could_win": False,
        "risk": "91/216",
        "least_risk": "2/27",
        "better": "a1a2",
    }
    assert told["turns"][0].items() >= first.items() and told["loss"]["white"] == "25/72"


def test_a_notebook_gets_the_plot_and_boards():
    plot = ElementTree.fromstring(games.review(GAME)._repr_svg_())
    assert {"A: 1. (QQK) Kb2", "B: 1... (RQQ) Rc4", "White"} <= set(plot.itertext())
    board = dc.roll(GAME.start, "K")
    for drawn in (
        games.review(GAME),
        dc.analyse(board),
        dc.explain(board, "Kb2"),
        dc.explain(board, "b4"),
    ):
        assert drawn._repr_html_().count("data:image/svg+xml") == 1


def test_playouts_are_the_games_of_the_match():
    players, start = (games.computer, games.random_player), dc.parse("r3k3/8/8/8/8/8/8/4K2R")
    winners = [
        game.outcome.winner for game in games.playouts(*players, count=6, seed=2, start=start)
    ]
    own = [winner is side for winner, side in zip(winners, [dc.WHITE, dc.BLACK] * 3, strict=True)]
    assert games.match(*players, count=6, seed=2, start=start).wins == sum(own)
    assert next(games.playouts(*players, count=10**9, start=start)).outcome


def test_a_risk_is_the_other_sides_odds_though_some_of_its_rolls_lose():
    @dc.house.wins
    def cornered(board, color):
        squares = ("g8", "g7", "h7")
        return color is dc.WHITE and any(
            dc.piece_at(board, at) == (dc.BLACK, dc.KING) for at in squares
        )

    sheet = '[FEN "7k/8/8/8/1r6/8/8/KN6"] 1. (KQQ) '
    rules = dc.Rules(house=cornered)
    bad, good = (games.review(games.parse(sheet + turn, rules=rules))[0] for turn in ("Kb2", "Ka2"))
    assert (bad.risk, bad.least_risk, good.risk) == (Fraction(91, 216), *[Fraction(2, 27)] * 2)


def test_a_loss_is_the_best_value_less_that_of_the_turn():
    @dc.house.keeps
    def must_capture(board, moves):
        return [move for move in moves if dc.house.taken(board, move)] or moves

    @dc.house.wins
    def bare(board, color):
        return sum(piece.color is color for piece in dc.pieces(board).values()) == 1

    rules = dc.Rules(king_capture_wins=False, house=[must_capture, bare])
    board = dc.parse("r3k3/7p/8/8/8/8/1R6/7K w - - 0 1 RQQ", rules=rules)
    (remark,) = games.review(games.add(games.new(board), None, "Re2"))
    assert remark.loss == Fraction(91, 216) and "gave away 42.1%" in remark.verdict
