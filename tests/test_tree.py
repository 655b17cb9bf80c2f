import pickle
import sys
from fractions import Fraction
from itertools import islice

import pytest
from helpers import KIWIPETE, QUEENS, texts
from hypothesis import given

import dicechess as dc
from dicechess import strategies, tree
from dicechess.rules import maximum
from dicechess.search import choice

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


def test_the_big_perft_counts():
    assert tree.perft(dc.START, depth=1) == 11_245
    assert tree.perft(dc.START, rolls=(dc.parse_dice("PNB"), dc.parse_dice("NNR"))) == 16_320
    assert dc.perft(dc.parse(KIWIPETE), depth=1) == 102_967


def test_the_known_perft_counts():
    assert dc.perft(dc.START, depth=0) == 1
    assert tree.perft(dc.parse("8/8/8/8/8/8/8/Kk6 w - - 0 1 K"), depth=1) == 3
    assert tree.perft(dc.START, rolls=(dc.parse_dice("NBQ"), dc.parse_dice("NNN"))) == 4 * 174
    assert dc.perft(dc.roll(dc.START, "PPN"), depth=1) == 2540
    assert dc.perft(dc.parse("8/8/8/8/8/8/8/K7"), depth=1) == 0


@given(
    strategies.boards().filter(lambda board: len(dc.legal_turns(board)) < 60), strategies.rolls()
)
def test_perft_counts_the_leaves_of_the_tree(board, roll):
    rolls = [board.dice, roll[:2]]
    assert dc.perft(board, rolls=rolls) == dc.fold(lines, dc.unfold(board, rolls=rolls))


def test_a_node_of_an_endless_tree_is_a_small_value():
    node, view = dc.unfold(dc.parse(QUEENS)), dc.legal_turns(dc.parse(QUEENS))
    for value in (node, node.children, view):
        assert pickle.loads(pickle.dumps(value)) == value
        assert hash(value) == hash(pickle.loads(pickle.dumps(value)))
        assert len(pickle.dumps(value)) < 2000
    assert len(repr(view)) < 200


@pytest.fixture
def plain(monkeypatch):
    monkeypatch.setattr(choice, "PLAIN", True)


def test_the_first_turn_and_membership_do_not_list_the_rest(plain, calls):
    searched = calls(maximum, "allowed_moves")
    turns = dc.legal_turns(dc.parse(QUEENS))
    assert str(next(iter(turns))) == "a4a2,a2a3,a3a2"
    assert "e4e8" not in turns and "e4e8 e8h8" in turns
    assert 0 < len(searched) < 50


def test_fold_computes_only_the_results_that_are_read_and_each_once(calls):
    played = calls(tree, "child_of")

    def first_line(node, results):
        edge = next(iter(results), None)
        return 0 if edge is None else min(results[edge], results[edge]) + 1

    assert dc.fold(first_line, dc.unfold(KINGS, rolls=["KKK", "kk"])) == 7
    assert len(played) == 7  # two rolls and five moves


def test_fifty_plies_do_not_overflow_the_stack():
    def first_line(node, results):
        return next((results[edge] for edge in results), node.ply)

    assert dc.fold(first_line, dc.unfold(dc.START, rolls=["NNN"] * 50)) == 50
    assert dc.perft(KINGS, rolls=["QQQ"] * 49 + ["k"]) == 3


STYLES = {
    "generator": lambda node, results: next((1 + each for each in results.values()), 0),
    "items": lambda node, results: max((1 + v for _, v in islice(results.items(), 1)), default=0),
    "list": lambda node, results: sum([1 + results[edge] for edge in list(results)[:1]]),
    "key": lambda node, results: sum(
        1 + results[edge] for edge in sorted(islice(results, 1), key=lambda edge: results[edge])
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_fold_of_fifty_plies_does_not_overflow_in_any_usual_style(style):
    limit, root = sys.getrecursionlimit(), dc.unfold(dc.START, rolls=["NNN"] * 50)
    assert dc.fold(STYLES[style], root) == dc.fold(STYLES[style], dc.map_tree(id, root)) == 200
    assert sys.getrecursionlimit() == limit


def test_a_fixed_roll_is_certain():
    assert dc.unfold(dc.START).probability("PPN") == Fraction(3, 216)
    assert dc.unfold(dc.START, rolls=["PPN"]).probability("PPN") == 1
    for node, edge in [
        (dc.unfold(dc.START, rolls=["PPN"]), "QQQ"),
        (dc.unfold(KINGS)["KKK"], "Ka2"),
    ]:
        with pytest.raises(KeyError):
            node.probability(edge)


def test_the_path_is_the_way_down_and_no_part_of_equality():
    one, other = (dc.unfold(dc.START)["PPN"][a][b] for a, b in [("e3", "d3"), ("d3", "e3")])
    assert texts(one.path) == ["PPN", "e2e3", "d2d3"]
    assert one == other and hash(one) == hash(other) and one.path != other.path


def test_edges_can_be_whole_turns():
    choice = dc.unfold(dc.parse("k7/8/8/8/8/8/P7/7K w - - 0 1 PP"), by="turn", depth=2)
    assert texts(choice) == ["a2a3,a3a4", "a2a4,a4a5"]
    assert (choice["a4 a5"].ply, texts(choice["a4 a5"]["QQQ"])) == (1, ["pass"])
    assert "a4" not in choice


def test_prune_counts_from_the_node_and_never_deepens():
    node = dc.unfold(dc.START, depth=2)["QQQ"]["pass"]
    assert dc.prune(node, depth=0).kind == "leaf"
    assert dc.prune(dc.unfold(dc.START)["QQQ"]["pass"], depth=1) == dc.prune(node, depth=9) == node


def test_map_tree_is_lazy_and_folds():
    seen = []
    mapped = dc.map_tree(lambda node: seen.append(node) or node.ply, dc.unfold(KINGS))
    assert (mapped["QQQ"]["pass"].value, len(seen)) == (1, 1)
    top = dc.prune(dc.map_tree(lambda node: node.value + 1, mapped)["KQQ"], depth=1)
    assert dc.fold(lambda node, results: node.value + sum(results.values()), top) == 1 + 3 * 2


def test_reading_changes_no_node():
    mapped = dc.map_tree(repr, dc.unfold(KINGS, rolls="K"))
    values = mapped, mapped.source, mapped.children, mapped.source.children
    before = [dict(vars(each)) for each in values]
    assert mapped.value and all(child for each in values[2:] for child in each.values())
    assert [vars(each) for each in values] == before
