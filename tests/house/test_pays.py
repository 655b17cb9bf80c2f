"""House rules that say which dice pay for a move."""

import pickle
from dataclasses import replace

import pytest
from helpers import ROOT, illegal, run

import dicechess as dc
from dicechess import games, house, oracle
from dicechess.errors import FaultyRule
from dicechess.oracle.verbs.protocol import reply
from dicechess.validate import validate

Q = "4k3/3n4/2p5/1P6/8/5K2/8/3R4 w - - 0 1"
CASTLES = "k7/8/8/8/8/8/8/4K2R w K - 0 1"


@house.pays
def wild_king(board, move, dice, usual):
    """A king die pays for any move."""
    return usual or "K"


@house.pays
def pairs_capture(board, move, dice, usual):
    """Only a pair may capture."""
    return (len(set(dice)) < len(dice) or not house.taken(board, move)) and usual


@house.pays
def twice(board, move, dice, usual):
    """Every move costs double."""
    return str(usual) * 2


@house.pays
def as_usual(board, move, dice, usual):
    return usual


def under(rules, position, base=dc.DICE):
    return dc.parse(position, rules=replace(base, house=rules))


@pytest.mark.parametrize(
    ("rule", "counts", "wins"),
    [(as_usual, [68, 114, 3771], 17), (wild_king, [4449, 114, 6607], 60), (pairs_capture, [68, 74, 3592], 1)],
)  # fmt: skip
def test_the_counts_and_the_odds(rule, counts, wins):
    boards = [under([rule], each) for each in ("startpos PNK", f"{Q} PPR", f"{Q} RRK")]
    assert [len(dc.legal_turns(board)) for board in boards] == counts
    assert dc.king_capture_odds(under([rule], Q)) * 216 == wins


def test_the_maximum_counts_dice_and_not_moves():
    board = under([twice], "k7/8/8/8/8/8/P7/7K w - - 0 1 PPK")
    assert list(map(str, dc.legal_turns(board))) == ["a2a3", "a2a4"]
    assert "spends a pawn die and a pawn die" in str(dc.explain(board, "a3"))


def test_a_later_rule_sees_what_an_earlier_one_left():
    assert len(dc.legal_turns(under([wild_king, twice], "startpos KKQ"))) == 20
    assert dc.legal_turns(under([twice, wild_king], "startpos KQQ"))[0] == dc.parse_turn(
        "c2c3,d1a4"
    )
    assert dc.step(under([twice, wild_king], "startpos PKK"), "e4").dice == dc.parse_dice("PK")


@pytest.mark.parametrize("answer", ["K", "king", dc.KING, [dc.KING], 6, dc.parse_dice("K")])
def test_the_answer_is_dice_in_any_form(answer):
    def fixed(board, move, dice, usual):
        return answer

    assert dc.step(under([house.pays(fixed)], "startpos PKK"), "e4").dice == dc.parse_dice("PK")


@pytest.mark.parametrize("answer", [True, "fish", 7, 1.5, [None]])
def test_an_answer_that_is_no_dice_is_a_fault(answer):
    def fixed(board, move, dice, usual):
        return answer

    with pytest.raises(FaultyRule, match="fixed"):
        dc.legal_moves(under([house.pays(fixed)], "startpos PKK"))


@pytest.mark.parametrize(
    ("rules", "position", "move", "name"),
    [
        ([pairs_capture], f"{Q} PNR", "d1d7", "pairs-capture"),
        ([pairs_capture], f"{Q} PPN", "d1d7", "no-die"),
        ([pairs_capture], f"{Q} PNR", "d1e8", "no-such-move"),
        ([pairs_capture, wild_king], f"{Q} PNR", "d1d7", "pairs-capture"),
        ([wild_king, pairs_capture], f"{Q} PNK", "d1d7", "no-die"),
        ([wild_king], f"{Q} K", "d1d8", "blocked"),
        ([twice], f"{CASTLES} RK", "e1g1", "twice"),
        ([twice], "k7/8/8/8/8/8/8/4KB1R w K - 0 1 RK", "e1g1", "castling"),
        ([as_usual], f"{CASTLES} K", "e1g1", "castling"),
        ([as_usual], f"{CASTLES} R", "e1g1", "no-die"),
    ],
)
def test_a_refusal_names_the_rule(rules, position, move, name):
    board = under(rules, position)
    assert validate(board, move).rule == illegal(board, move).rule == name
    assert f"Illegal ({name})" in str(dc.explain(board, move))


def test_a_verdict_says_which_dice_are_spent():
    board = under([wild_king], f"{CASTLES} PPK")
    assert validate(board, "e1e2").sentence == "e1e2 spends a king die."
    assert "e1g1 spends a king die by wild-king" in validate(board, "e1g1").sentence
    assert "The king die: a2a3 would spend it" in str(dc.explain(under([wild_king], "startpos K"), "pass"))  # fmt: skip


def test_a_rule_is_not_blamed_for_what_is_no_move():
    @house.pays
    def by_length(board, move, dice, usual):
        return [None, usual, usual][move.target.rank - move.origin.rank]

    assert validate(under([by_length], "startpos P"), "e2e7").rule == "no-such-move"


def test_only_dice_moves_heed_it():
    board = under([twice], "startpos PN")
    assert (len(dc.dice_moves(board)), len(dc.all_moves(board))) == (0, 20)
    start = under([twice], "startpos", dc.ONE_DIE)
    assert dc.chances(start) == dc.chances(dc.parse("startpos", rules="one-die"))
    assert dc.outcome(under([twice], "startpos", dc.NO_KING_CAPTURE)) is None
    with pytest.raises(dc.DiceChessError, match="pays goes only with dice"):
        replace(dc.CHESS, house=[wild_king])


def test_it_can_refuse_wild_doubles():
    assert len(dc.legal_turns(under([as_usual], "startpos QQ", dc.EITHER_DIE))) == 20
    assert len(dc.legal_turns(under([twice], "startpos QQ", dc.EITHER_DIE))) == 20
    assert not dc.legal_moves(under([house.pays(nothing)], "startpos PP", dc.EITHER_DIE))


def nothing(board, move, dice, usual):
    return None


def test_games_files_and_workers_follow_it(tmp_path):
    rules = dc.Rules(house=[wild_king, pairs_capture])
    one, two = (
        list(games.playouts("quick", "random", rules=rules, count=2, jobs=n)) for n in (1, 2)
    )
    assert one == two and pickle.loads(pickle.dumps(one)) == one
    for layout in ("jsonl", "sheet"):
        games.write(one, tmp_path / layout, **({"layout": layout} if layout == "sheet" else {}))
        again = games.read(tmp_path / layout, rules=rules)
        assert [game.board for game in again] == [game.board for game in one]


def test_diff_follows_it():
    rules = dc.Rules(house=[pairs_capture])
    assert oracle.diff(lambda line: reply(line, rules), rules=rules, cases=4).passed
    (finding,) = oracle.diff(lambda line: reply(line, dc.DICE), rules=rules).findings
    assert (finding.rule, finding.certain) == ("pairs-capture", True)
    (finding,) = oracle.diff(reply, rules=dc.Rules(house=[wild_king])).findings
    assert (finding.rule, finding.certain) == ("wild-king", False)


def test_the_examples_have_a_wild_king():
    rules = ["--house", ROOT / "examples" / "house_rules.py", "--rules", "dice,house=wild-king"]
    assert run("turns", "--dice", "PNK", "--count", *rules).stdout.strip() == "4449"
