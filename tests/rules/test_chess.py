"""The rule sets with check, against things that we did not write."""

import random

import chess
import pytest
from helpers import KIWIPETE, mostly_long, texts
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


@pytest.mark.parametrize("number", mostly_long(zip([None] * 12 + list(range(3, 960, 17))), 8))
def test_random_games_agree_with_python_chess(number, request):
    """With a number, they are games of Chess960."""
    chance = random.Random(request.node.name)
    ours, theirs = dc.parse("startpos", rules=dc.CHESS), chess.Board()
    if number:
        ours, theirs = dc.start960(number, dc.CHESS960), chess.Board.from_chess960_pos(number)
    while (moves := list(theirs.legal_moves)) and theirs.ply() < (80 if number else 200):
        # Chance alone would hardly ever castle.
        calm = [move for move in moves if theirs.piece_type_at(move.from_square) not in (4, 6)]
        early = list(filter(theirs.is_castling, moves)) or calm
        move = chance.choice(early if early and theirs.castling_rights and number else moves)
        assert dc.san(ours, move.uci()) == theirs.san(move)
        ours = dc.step(ours, theirs.san(move))
        theirs.push(move)
        assert_same(ours, theirs, chance.randrange(64))


@given(strategies.boards(rules=dc.CHESS) | strategies.boards(rules=dc.CHESS960))
def test_composed_positions_agree_with_python_chess(board):
    assert_same(board, chess.Board(dc.dfen(board), chess960=board.rules.chess960), chess.E1)


def test_the_960_starts_are_numbered_as_in_python_chess():
    ours = [dc.dfen(dc.start960(number)) for number in range(960)]
    assert ours == [chess.Board.from_chess960_pos(number).fen() for number in range(960)]


@given(strategies.boards(rules=dc.EITHER_DIE).filter(lambda b: not dc.in_check(b, b.side.other)))
def test_either_die_is_the_legal_moves_of_python_chess_that_the_dice_pay_for(board):
    theirs = chess.Board(dc.fen(board))
    for roll in dc.rolls(dc.EITHER_DIE):
        faces = {chess.PIECE_NAMES.index(kind) for kind in roll}
        paid = [
            move.uci()
            for move in theirs.legal_moves
            if len(faces) == 1
            or theirs.piece_type_at(move.from_square) in faces
            or (theirs.is_castling(move) and chess.ROOK in faces)
        ]
        passes = ["pass"] * any(theirs.legal_moves)
        rolled = dc.edit(board, dice=roll, en_passant=dc.fen(board).split()[3])
        assert texts(dc.legal_turns(rolled)) == (sorted(paid) or passes)
