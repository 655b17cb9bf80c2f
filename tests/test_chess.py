"""The `chess` rule set against things that we did not write."""

import random

import chess
import pytest
from helpers import KIWIPETE, texts
from hypothesis import given

import dicechess as dc
from dicechess import strategies


@pytest.mark.parametrize(
    ("fen", "depth", "count"),
    [
        ("startpos", 4, 197_281),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ],
)
def test_the_six_standard_perft_positions(fen, depth, count):
    assert dc.perft(dc.parse(fen, rules=dc.CHESS), depth=depth) == count


def assert_same(ours, theirs, square):
    assert dc.dfen(ours) == theirs.fen(en_passant="fen")
    assert texts(dc.legal_moves(ours)) == sorted(move.uci() for move in theirs.legal_moves)
    assert dc.in_check(ours) == theirs.is_check()
    for color in dc.Color:
        attackers = map(chess.square_name, theirs.attackers(color is dc.WHITE, square))
        assert texts(dc.all_attackers(ours, chess.square_name(square), color)) == sorted(attackers)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_agree_with_python_chess(seed):
    chance = random.Random(seed)
    ours, theirs = dc.parse("startpos", rules=dc.CHESS), chess.Board()
    while dc.legal_moves(ours) and theirs.ply() < 200:
        move = chance.choice(dc.legal_moves(ours))
        ours = dc.step(ours, move)
        theirs.push_uci(str(move))
        assert_same(ours, theirs, chance.randrange(64))


@given(strategies.boards(rules=dc.CHESS))
def test_composed_positions_agree_with_python_chess(board):
    assert_same(board, chess.Board(dc.dfen(board)), chess.E1)
