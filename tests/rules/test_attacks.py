# fmt: off
from fractions import Fraction

from helpers import texts

import dicechess as dc
from dicechess import diagram
from dicechess.rules.attack import attacks


def test_first_attackers_are_the_first_group_that_attacks():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . B . . . . . .
        . . . . . . . .
        . . . p . . . Q
        . . P . K N . .
        . . . . . . . .
        . . . R . . . .
    """)
    assert texts(dc.all_attackers(board, "d4", dc.WHITE)) == ["b6", "c3", "d1", "e3", "f3", "h4"]
    groups = {
        "7k/8/1B6/8/3p3Q/2P1KN2/8/3R4": ["c3"],
        "7k/8/1B6/8/3p3Q/4KN2/8/3R4": ["f3"],
        "7k/8/1B6/8/3p3Q/4K3/8/Q2R4": ["a1", "b6"],
        "7k/8/8/8/3p3Q/4K3/8/3R4": ["d1", "h4"],
        "7k/8/8/8/3p4/4K3/8/8": ["e3"],
        "7k/8/8/8/3p4/8/8/K7": [],
    }
    for placement, first in groups.items():
        assert texts(dc.first_attackers(dc.parse(placement), "d4", dc.WHITE)) == first


def test_a_pawn_attacks_its_diagonals_and_never_ahead_or_en_passant():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . p P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . . . . . .
    """, en_passant="d6")
    e5 = dc.parse_square("e5")
    attacked = [square for square in dc.vectors.SQUARES if attacks(board, e5, square)]
    assert texts(attacked) == ["d6", "f6"]
    assert not attacks(board, dc.parse_square("e4"), e5)


def test_a_hanging_piece_is_attacked_and_not_defended_and_no_king():
    board = diagram("""
        R . . . . . . k
        . . . . . . . .
        . . . . p . . .
        . n . r . . . .
        . . P . . . . .
        . . . . . . . .
        . . . . . . . .
        K . . B . . . .
    """)
    assert texts(dc.hanging(board)) == ["d1"]
    assert texts(dc.hanging(board, dc.WHITE)) == ["d1"]
    assert texts(dc.hanging(board, dc.BLACK)) == []
    assert dc.in_check(board, dc.BLACK) and not dc.in_check(board)
    assert not dc.in_check(dc.parse("R7/8/8/8/8/8/8/K7"), dc.BLACK)


def test_odds_weigh_each_roll_and_ignore_the_dice_on_the_board():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """, dice="PPP")
    no_rook, neither_rook_nor_king = Fraction(5, 6) ** 3, Fraction(4, 6) ** 3
    assert dc.king_capture_odds(board) == 1 - no_rook
    assert dc.pass_odds(board) == neither_rook_nor_king
    assert dc.king_capture_odds(diagram(str(board), dice="", rules=dc.Rules(1))) == Fraction(1, 6)
    assert dc.king_capture_odds(diagram(str(board), dice="", rules=dc.Rules(0))) == 1
    assert dc.king_capture_odds(diagram(str(board), dice="", rules=dc.Rules(1, False))) == 0


def test_odds_of_nothing_are_still_a_fraction():
    assert repr(dc.king_capture_odds(dc.parse("7k/8/8/8/8/8/8/K7"))) == "Fraction(0, 1)"


def test_a_queen_counts_with_the_bishops_only_on_a_diagonal():
    diagonal, straight = (dc.parse(f"7k/8/8/{queen}/8/8/8/3R3K") for queen in ("4Q3", "3Q4"))
    assert texts(dc.first_attackers(diagonal, "d4", dc.WHITE)) == ["e5"]
    assert texts(dc.first_attackers(straight, "d4", dc.WHITE)) == ["d1", "d5"]
