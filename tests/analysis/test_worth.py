"""The one measure of advice."""

import pytest

import dicechess as dc
from dicechess.evaluation import exposure, lead, standing, worth


def test_a_piece_is_worth_more_the_more_it_reaches():
    assert [worth(dc.DICE, kind) for kind in dc.Kind] == [1, 3, 3, 5, 7, 0]
    assert worth(dc.Rules(knight="G"), dc.KNIGHT) == 1
    assert worth(dc.Rules(knight="NN"), dc.KNIGHT) > 3


@pytest.mark.parametrize(
    ("position", "ahead", "hangs"),
    [
        ("7k/8/8/8/8/8/8/R6K", 5, 0),
        ("n6k/8/8/8/8/8/8/RN5K", 5, 0),  # Black's knight hangs, and that is not White's concern
        ("7k/8/8/4p3/3R4/8/8/7K", 4, 5),  # the rook is lost for nothing
        ("7k/8/8/4p3/3R4/2P5/8/7K", 5, 4),  # for a pawn
        ("3q3k/8/8/8/3R4/2P5/8/7K", -1, 0),  # no queen would take a defended rook
        ("8/8/8/4k3/3R4/2P5/8/7K", 6, 0),  # and nor would a king
    ],
)
def test_the_lead_counts_whole_and_what_hangs_half(position, ahead, hangs):
    board = dc.parse(position)
    assert (lead(board, dc.WHITE), lead(board, dc.BLACK)) == (ahead, -ahead)
    assert exposure(board, dc.WHITE) == hangs
    assert standing(board, dc.WHITE) == ahead - hangs / 2
