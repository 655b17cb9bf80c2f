import json
from fractions import Fraction

import pytest
from helpers import run, texts

import dicechess as dc

CHOICE = dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K")


def expectimax(node, results):
    if node.kind == "leaf":
        outcome = dc.outcome(node.board)
        return {dc.WHITE: 1, dc.BLACK: -1, None: 0}[outcome and outcome.winner]
    if node.kind == "chance":
        return sum(node.probability(roll) * results[roll] for roll in results)
    return (max if node.board.side is dc.WHITE else min)(results.values())


def test_king_and_rook_at_depth_3():
    board = dc.parse("7k/8/8/8/8/8/8/KR6 w - - 0 1 PPR")
    found = dc.analyse(board, depth=3)
    assert found.value == found.turns[found.best] == Fraction(4277, 15552)
    assert dc.analyse(dc.mirror(board), depth=3).value == -found.value


def test_each_turn_has_its_value():
    found = dc.analyse(CHOICE)
    assert (str(found.best), texts(found.turns)) == ("a1a2", ["a1a2", "a1b2"])
    assert (found.turns["Ka2"], found.turns["Kb2"]) == (Fraction(-2, 27), Fraction(-91, 216))


@pytest.mark.parametrize(
    ("position", "rules", "depth"),
    [
        ("8/8/8/3k4/8/3K4/8/8 b - - 0 1 K", "dice", 2),
        ("8/8/8/3k4/8/3K1N2/8/8 w", "dice,dice=1", 3),
        ("8/8/8/3k4/8/3K4/8/8 w", "dice,dice=2,max-dice=no", 1),
        ("k7/8/1K6/8/8/8/8/2R5 w - - 0 1 KP", "either-die", 2),
        ("k7/8/1K6/8/8/8/8/2R5 b", "chess", 2),
    ],
)
def test_it_is_the_fold_of_the_tutorial(position, rules, depth):
    board = dc.parse(position, rules=rules)
    assert dc.analyse(board, depth=depth).value == dc.fold(
        expectimax, dc.unfold(board, depth=depth)
    )


def test_a_win_along_fixed_rolls_is_certain_and_outranks_the_clock():
    found = dc.analyse(dc.parse("7k/8/8/8/8/8/8/KR6 w - - 99 80"), rolls=["RRP"])
    assert found.value == 1 and str(found.best).endswith("h8")


def test_there_is_no_best_turn_before_the_roll_or_after_the_end():
    for board, value in [(dc.START, 0), (dc.parse("8/8/8/8/8/8/8/k7"), -1)]:
        found = dc.analyse(board, depth=1)
        assert (found.value, found.best, dict(found.turns)) == (value, None, {})


def test_evaluate_values_the_horizon():
    board = dc.parse("7k/8/8/8/8/2q5/8/1N5K w - - 0 1 N")
    found = dc.analyse(board, depth=1, evaluate=lambda end: 1 / len(dc.pieces(end)) - 0.25)
    assert (str(found.best), found.turns["Na3"]) == ("b1c3", 0)
    with pytest.raises(dc.DiceChessError, match="from -1 to 1"):
        dc.analyse(board, depth=1, evaluate=lambda end: 9)


def test_the_command():
    assert "-2/27 = -7.4%  Ka2 (a1a2)" in run("analyse", dc.dfen(CHOICE)).stdout
    found = json.loads(run("analyse", dc.dfen(CHOICE), "--top", 1, "--json").stdout)
    assert found["turns"] == [{"turn": found["best"], "value": found["value"]}]
    assert (found["best"], found["value"]) == ("a1a2", "-2/27")
    assert run("analyse", "--depth", 51).returncode == 2


def test_of_equal_turns_the_best_takes_the_most():
    text = "4k3/pppppppp/8/8/8/8/PPPPPPPP/R2qNNBK w - - 0 1 R"
    found = dc.analyse(dc.parse(text))
    assert (str(found.best), found.value, found.tied) == ("a1d1", 0, True) and "tie" in repr(found)
    said = run("analyse", text, "--top", 1).stdout.splitlines()
    assert "Rxd1" in said[1] and said[2].startswith("There is a tie")
    assert not dc.analyse(dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K")).tied


def test_black_takes_the_least_and_evaluate_is_asked_below_the_first_ply():
    def distance(board):
        white, black = (at for at, piece in dc.pieces(board).items())
        return Fraction(black.file - white.file, 10)

    board = dc.parse("7k/8/8/8/8/8/8/K7 w")
    assert dc.analyse(board, rolls="K,k", evaluate=distance).value == Fraction(6, 10)


def test_a_win_now_is_better_than_a_win_later_with_more_material():
    board = dc.parse("k7/8/8/8/8/8/8/Rq5K w")
    found = dc.analyse(board, rolls="R,p,RR")
    assert (str(found.best), found.turns["a1b1"]) == ("a1a8", 1)


def test_two_orders_of_the_same_moves_are_no_tie():
    found = dc.analyse(dc.parse("k7/8/8/8/8/P6P/8/7K w - - 0 1 PP"), depth=1, evaluate=both_ahead)
    assert (str(found.best), found.tied) == ("a3a4,h3h4", False)


def both_ahead(board):
    return Fraction(all(dc.piece_at(board, square) for square in ("a4", "h4")))
