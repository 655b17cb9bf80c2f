import pickle
from fractions import Fraction

import pytest
from helpers import KIWIPETE, QUEENS, texts
from hypothesis import given

import dicechess as dc
from dicechess import attacks, maximum, moves, selfcheck, strategies, tree

KINGS = dc.parse("7k/8/8/8/8/8/8/K7")


def lines(node, results):
    return sum(results.values()) if node.kind != "leaf" else int(node.ply == node.depth)


@pytest.fixture
def calls(monkeypatch):
    """`calls(module, name)` is a list that grows with each call of that function."""

    def watch(module, name):
        seen, real = [], getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: seen.append(given) or real(*given))
        return seen

    return watch


def test_a_ply_is_one_roll_with_all_its_micro_moves():
    root = dc.unfold(dc.START, depth=2)
    path = [root, root["PBQ"], root["PBQ"]["e2e4"], root["PBQ"]["e2e4"]["d1h5"]["f1c4"]]
    path.append(path[-1]["qqq"]["pass"])
    assert [(node.kind, node.ply) for node in path] == [
        ("chance", 0), ("choice", 0), ("choice", 0), ("chance", 1), ("leaf", 2),
    ]  # fmt: skip
    assert len(path[-1].children) == 0
    assert sum(roll.probability for roll in root.children) == 1


def test_fixed_rolls_replace_the_dice_and_give_one_edge():
    root = dc.unfold(dc.roll(dc.START, "KKK"), rolls=["QQQ", "nnp"])
    assert texts(root.children) == ["QQQ"]
    assert texts(root["QQQ"]["pass"].children) == ["PNN"]
    assert "KKK" not in root.children and "QQQ" in root.children
    assert root.board == dc.START


def test_taking_the_king_completes_its_ply():
    won = dc.unfold(dc.parse("k7/8/8/8/8/8/8/R6K w - - 0 1 RRR"))["a1a8"]
    assert (won.kind, won.ply) == ("leaf", 1)


def test_in_chess_every_node_is_a_choice_until_mate():
    node = dc.unfold(dc.parse("startpos", rules=dc.CHESS))["f2f3"]["e7e5"]["g2g4"]
    assert (node.kind, node["d8h4"].kind, node["d8h4"].ply) == ("choice", "leaf", 4)


def test_a_missing_edge_is_a_key_error_that_says_why():
    node = dc.unfold(dc.START)["PNB"]
    with pytest.raises(KeyError) as caught:
        node["a2a3"]
    assert caught.value.rule == "max-dice"
    for key in ("pass", "PPP", "e2e4 g1f3", 3, [], None):
        assert node.children.get(key) is None


@pytest.mark.parametrize(("dice", "count"), [(0, 1), (1, 6), (2, 21), (3, 56)])
def test_the_weights_of_the_rolls_are_shares_of_all_throws(dice, count):
    rolls = dc.rolls(dc.Rules(dice=dice))
    assert (len(rolls), sum(roll.weight for roll in rolls)) == (count, 6**dice)
    assert dc.parse_dice("PNB").probability == Fraction(6, 216)


def test_the_known_perft_counts():
    assert dc.perft(dc.START, depth=0) == 1
    assert tree.perft(dc.START, depth=1) == 11_245
    assert tree.perft(dc.START, rolls=(dc.parse_dice("PNB"), dc.parse_dice("NNR"))) == 16_320
    assert dc.perft(dc.roll(dc.START, "PPN"), depth=1) == 2540
    assert dc.perft(dc.parse(KIWIPETE), depth=1) == 102_967
    assert dc.perft(dc.parse("8/8/8/8/8/8/8/K7"), depth=1) == 0


@given(
    strategies.boards().filter(lambda board: len(dc.legal_turns(board)) < 60), strategies.rolls()
)
def test_perft_counts_the_leaves_of_the_tree(board, roll):
    rolls = [board.dice, roll[:2]]
    assert dc.perft(board, rolls=rolls) == dc.fold(lines, dc.unfold(board, rolls=rolls))


def test_a_node_is_a_value_that_unfolds_nothing(calls):
    searched, played = calls(maximum, "moves_paid_by"), calls(tree, "advance")
    node, view = dc.unfold(dc.parse(QUEENS), depth=50), dc.legal_turns(dc.parse(QUEENS))
    for value in (node, node.children, view):
        assert pickle.loads(pickle.dumps(value)) == value
        assert hash(value) == hash(pickle.loads(pickle.dumps(value)))
    assert len(repr(view)) < 100 and searched == []
    assert "a4a2 a4a3" in repr(node) and len(repr(node)) < 200 and played == []


def test_the_first_turn_and_membership_do_not_list_the_rest(calls):
    searched = calls(maximum, "moves_paid_by")
    turns = dc.legal_turns(dc.parse(QUEENS))
    assert str(next(iter(turns))) == "a4a2,a2a3,a3a2"
    assert "e4e8" not in turns and "e4e8 e8h8" in turns
    assert len(searched) < 50


def test_no_board_is_built_after_the_last_micro_move(calls):
    built = calls(maximum, "_result"), calls(tree, "move_pieces")
    assert dc.perft(dc.START, rolls=["N"]) == 4
    assert built == ([], [])


def test_boards_that_differ_only_in_dice_or_clocks_share_their_bare_board():
    for state in ("0 1 P", "1 1", "0 2", "0 1"):
        assert dc.board.bare(dc.parse(f"7k/8/8/8/8/8/8/K7 w - - {state}")) == KINGS


def test_a_change_out_of_sight_does_not_run_the_pipeline_again(calls):
    dc.all_moves(dc.parse("7k/8/8/3p4/8/3R4/7P/K7 w - d6"))
    runs = calls(moves, "valid_targets")
    assert len(dc.all_moves(dc.parse("6k1/8/8/3p4/8/3R4/7P/K7 w - d6 17 31"))) == 11 + 2 + 3
    assert runs == []


def test_in_check_only_the_moves_that_could_help_are_tried(calls):
    tried = calls(selfcheck, "exposes_king")
    dc.legal_moves(dc.parse("k3r3/8/8/8/8/8/R7/4K3", rules=dc.CHESS))
    assert [str(move) for _, move in tried if move.origin.file == 0] == ["a2e2"]


def test_first_attackers_stop_at_the_first_group(calls):
    looked = calls(attacks, "lines_to")
    dc.first_attackers(dc.START, "f3", dc.WHITE)
    assert [groups for _, _, groups in looked] == [(dc.PAWN,)]


def test_fold_computes_only_the_results_that_are_read_and_each_once(calls):
    played = calls(tree, "advance")

    def first_line(node, results):
        edge = next(iter(results), None)
        return 0 if edge is None else min(results[edge], results[edge]) + 1

    assert dc.fold(first_line, dc.unfold(KINGS, rolls=["KKK", "kk"])) == 7
    assert len(played) == 5


def test_fifty_plies_do_not_overflow_the_stack():
    def first_line(node, results):
        return next((results[edge] for edge in results), node.ply)

    assert dc.fold(first_line, dc.unfold(dc.START, rolls=["NNN"] * 50)) == 50
    assert dc.perft(KINGS, rolls=["QQQ"] * 49 + ["k"]) == 3
