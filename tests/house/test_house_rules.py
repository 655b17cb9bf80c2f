"""House rules as values: everything follows them, and they travel."""

import copy
import json
import pickle
import runpy
import shlex
from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest
from helpers import COMMAND, ROOT, illegal, run, texts

import dicechess as dc
from dicechess import games, house, oracle
from dicechess.model.board import with_dice
from dicechess.support import by_value

FILE = ROOT / "examples" / "house_rules.py"
EXAMPLES = runpy.run_path(str(FILE))
must_capture, once_a_turn, hill = map(EXAMPLES.get, ("must_capture", "once_a_turn", "hill"))
P = "7k/8/8/2p5/1P6/5K2/8/R7 w - - 0 1"


@house.wins
def back_rank(board, color):
    """A side whose rook stands on its last rank has lost."""
    rank = 0 if color is dc.WHITE else 7
    return any(dc.piece_at(board, (file, rank)) == (color.other, dc.ROOK) for file in range(8))


@house.wins
def two_movers(board, color):
    """A side that moves two pieces in a turn wins."""
    return color is board.side and len(house.moved(board)) == 2


def under(position, *rules, base=dc.DICE):
    return dc.parse(position, rules=replace(base, house=rules))


@pytest.mark.parametrize(
    ("rules", "counts", "odds"),
    [
        ([], [2540, 4001, 384], Fraction(2, 27)),
        ([must_capture], [2540, 2913, 64], Fraction(2, 27)),
        ([once_a_turn], [2352, 224, 32], 0),
        ([hill], [2540, 3674, 335], Fraction(13, 27)),
        ([must_capture, hill], [2540, 2674, 57], Fraction(13, 27)),
    ],
    ids=str,
)
def test_the_counts_of_a_separate_model(rules, counts, odds):
    boards = [under(each, *rules) for each in ("startpos PPN", f"{P} RRK", f"{P} PKK")]
    assert [len(dc.legal_turns(board)) for board in boards] == counts
    assert dc.king_capture_odds(under(P, *rules)) == odds


def test_a_refusal_has_the_name_and_the_sentence_of_its_rule():
    board = under(f"{P} PK", once_a_turn, must_capture)
    verdict = dc.validate.validate(board, "f3f4")
    assert (bool(verdict), verdict.rule) == (False, "must-capture")
    assert verdict.sentence.endswith("A side that can capture must.")
    assert illegal(under(f"{P} RR", once_a_turn), "Ra2 Ra3").rule == "once-a-turn"
    assert dc.explain(board, "Kf4").rule == "must-capture"
    assert "f3f4" in dc.dice_moves(board) and texts(dc.legal_moves(board)) == ["b4c5"]


def test_a_win_ends_the_turn_and_is_not_called_a_capture():
    board = under(f"{P} PKK", hill)
    won = dc.play(board, "Ke4")
    assert (dc.outcome(won), won.side, won.dice) == (dc.Outcome(dc.WHITE, "hill"), dc.WHITE, ())
    assert dc.validate.validate(board, "f3e4").rule == "hill"
    told = [
        dc.explain(board, "Ke4"),
        illegal(won, "b5"),
        dc.explain(board, "b5"),
        dc.explain(won, "b5"),
    ]
    assert "wins by hill" in str(told[0]) and "won by hill" in str(told[1])
    assert not any("the king" in str(each) or "captured" in str(each) for each in told)


def test_a_move_can_make_the_other_side_the_winner():
    board = under("7k/R7/8/8/8/8/8/K7 w - - 0 1 RR", back_rank)
    assert dc.outcome(dc.play(board, "Ra8")) == dc.Outcome(dc.BLACK, "back-rank")
    assert dc.analyse(board, depth=1).turns["a7a8"] == -1
    assert dc.analyse(board, depth=1).best == dc.parse_turn("a7h7 h7h8")
    assert "loses by back-rank" in dc.validate.validate(board, "a7a8").sentence


def test_the_side_to_move_is_asked_first():
    both = "8/8/8/3k4/4K3/8/8/8"
    assert [dc.outcome(under(f"{both} {side}", hill)).winner for side in "wb"] == [
        dc.WHITE,
        dc.BLACK,
    ]


def test_a_win_by_what_has_moved_lasts():
    won = dc.play(under(f"{P} PRK", two_movers), "b5 Ra2")
    assert dc.outcome(won) == dc.Outcome(dc.WHITE, "two-movers")
    assert dc.diagram(str(won), rules=won.rules) == won == pickle.loads(pickle.dumps(won))


def test_the_helpers():
    board = under("k7/8/8/3pP3/8/8/8/4K2R w K d6 0 1 PRK", once_a_turn)
    assert house.taken(board, "e5d6") == (dc.BLACK, dc.PAWN) and house.taken(board, "e5e6") is None
    castled = house.after(board, "e1g1")
    assert sorted(texts(house.moved(castled))) == ["f1", "g1"] and castled.side is dc.WHITE
    assert len(dc.pieces(castled)) == 5 and not dc.hanging(castled) and not dc.in_check(castled)


def test_redraw_and_mate_show_a_rule_all_kinds_at_once():
    assert dict(dc.chances(under(P, must_capture, base=dc.ONE_DIE))) == {dc.parse_dice("P"): 1}
    nothing = house.keeps(lambda board, moves: [])
    assert dc.outcome(under(P, nothing, base=dc.CHESS)).reason == "stalemate"
    assert texts(dc.legal_turns(under(f"{P} PRK", nothing))) == ["pass"]


def test_copies_are_equal_and_a_function_defined_anew_is_a_new_rule():
    def on_file(file):
        return house.allows(lambda board, move: move.target.file == file)

    first = on_file(0)
    assert pickle.loads(pickle.dumps(first)) == copy.deepcopy(first) == first != on_file(0)
    counts = [len(dc.legal_moves(under(f"{P} R", on_file(file)))) for file in (0, 1)]
    assert counts == [7, 1]


def test_a_board_in_mid_turn_keeps_what_has_moved():
    begun = dc.step(under(f"{P} RRK", once_a_turn), "Ra2")
    for same in (pickle.loads(pickle.dumps(begun)), dc.diagram(str(begun), rules=begun.rules)):
        assert same == begun and {move.origin for move in dc.legal_moves(same)} == {(5, 2)}
    assert texts(house.moved(dc.mirror(begun))) == ["a7"] and not house.moved(dc.edit(begun))


def test_code_of_another_python_is_refused(monkeypatch):
    stored = pickle.dumps(hill)
    monkeypatch.setattr(by_value, "PYTHON", "cpython 4.0")
    with pytest.raises(dc.DiceChessError, match="the rule hill was packed by"):
        pickle.loads(stored)


@pytest.mark.parametrize(
    ("hook", "function", "told"),
    [
        (house.keeps, lambda board, moves: 1 / 0, "raised ZeroDivisionError"),
        (house.keeps, lambda board, moves: None, "raised TypeError: it returned None"),
        (house.keeps, lambda board, moves: moves[0], "raised TypeError"),
        (house.keeps, lambda board, moves: ["a1h8"], "returned a1h8, which is no move on offer"),
        (
            house.allows,
            lambda board, move: board.dice,
            "read board.dice, but a rule's board has the pieces",
        ),
        (house.wins, lambda board, color: board.move_number, "read board.move_number, but"),
        (house.wins, lambda board, color: "draw", "returned 'draw'.*house.draws"),
        (house.adds, lambda board, square: dc.all_moves(board), "would call itself"),
        (house.adds, lambda board, square: ["z9"], "raised ParseError"),
        (
            house.changes,
            lambda board, move: dc.pieces(house.after(board, move)),
            "would call itself",
        ),
        (house.changes, lambda board, move: {"a5": "k"}, "made a second king"),
        (house.changes, lambda board, move: {"a8": "P"}, "put a pawn on a first or last rank"),
        (house.ends, lambda board, move: 1 / 0, "raised ZeroDivisionError"),
        (house.draws, lambda board: board.clock, "read board.clock"),
    ],
)
def test_a_faulty_rule_is_told_by_name_with_the_board(hook, function, told):
    def my_rule(*given):
        return function(*given)

    board = under(f"{P} K", hook(my_rule))
    for ask in (dc.legal_moves, dc.analyse, lambda board: "f3f4" in dc.legal_turns(board)):
        with pytest.raises(dc.DiceChessError, match=f"my-rule {told}.*{P[:20]}"):
            ask(board)


def test_names_are_checked():
    def blocked(board, move):
        return True

    for rules, told in (
        ([hill, hill], "two rules are named hill"),
        ([house.allows(blocked)], "blocked is taken"),
        ([blocked], "has no mark"),
    ):
        with pytest.raises(dc.ParseError, match=told):
            dc.Rules(house=rules)


@pytest.mark.parametrize("layout", ["json", "sheet"])
def test_a_file_carries_the_names_and_no_code(layout, tmp_path):
    start = under(P, must_capture, hill)
    game = games.add(games.new(start), "PKK", "bxc5 Ke4")
    games.write(game, path := tmp_path / "game", layout=layout)
    assert "dice,house=must-capture+hill" in path.read_text()
    assert list(games.read(path, rules=start.rules)) == [game]
    for rules in (None, dc.Rules(house=[hill])):
        with pytest.raises(dc.ParseError, match=r"'must-capture' was not given.*rules=.*--house"):
            list(games.read(path, rules=rules))
    assert run("replay", path).returncode == 2
    assert "White wins (hill)" in run("review", path, "--house", FILE).stdout


def test_the_house_flag(tmp_path):
    def count(*flags):
        return run("turns", P, "--dice", "PKK", "--count", "--house", FILE, *flags).stdout

    assert count("--rules", "dice,house=must-capture+hill") == "57\n"
    assert count("--rules", "dice,house=must-capture+once-a-turn+hill") == "8\n"
    every = "+".join(each.name for each in EXAMPLES.values() if isinstance(each, type(hill)))
    assert count() == count("--rules", f"dice,house={every}") != ""
    assert (
        "White wins: 104/216"
        in run("odds", P, "--house", FILE, "--rules", "dice,house=hill").stdout
    )
    for text, told in (("x = (", "SyntaxError"), ("x = 1", "no function with a mark")):
        (tmp_path / "bad.py").write_text(text)
        result = run("moves", "--house", tmp_path / "bad.py")
        assert result.returncode == 2 and told in result.stderr


def test_a_local_rule_goes_to_other_processes():
    @house.allows
    def forward(board, move):
        return move.target.rank != move.origin.rank

    options = {"count": 4, "start": under(P, forward, hill)}
    players = games.random_player, games.computer
    with pytest.warns(UserWarning, match="do not aim at hill"):
        assert games.match(*players, jobs=2, **options) == games.match(*players, **options)


def test_diff_suites_and_baselines_follow(tmp_path):
    flags = ["--house", FILE, "--rules", "dice,house=once-a-turn"]
    serve = shlex.join([*COMMAND, "serve"])
    report = json.loads(run("diff", "--engine", serve, "--json", *flags).stdout)
    (finding,) = report["findings"]
    assert finding["rule"] == "once-a-turn" and f"--house {FILE}" in finding["replay"]
    assert len(dc.pieces(dc.parse(finding["dfen"]))) <= 3
    assert finding["sentence"].count("A piece moves at most once in a turn.") == 1
    engine = ["--engine", f"{serve} --house {FILE} --rules dice,house=once-a-turn"]
    (suite := tmp_path / "suite").write_text(run("suite", "--cases", 5, *flags).stdout)
    baseline = tmp_path / "baseline"
    assert not run(
        "diff", *engine, "--positions", suite, "--record", baseline, "--house", FILE
    ).returncode
    assert not run("diff", *engine, "--baseline", baseline, "--house", FILE).returncode
    assert "'once-a-turn' was not given" in run("diff", *engine, "--baseline", baseline).stderr


@pytest.mark.parametrize("rule", [must_capture, hill, back_rank, two_movers], ids=str)
def test_the_oracle_passes_the_rules_and_finds_an_engine_without_one(rule):
    rules = dc.Rules(house=[rule])
    reply = oracle.verbs.protocol.reply
    assert oracle.diff(lambda line: reply(line, rules), rules=rules, cases=12, corners=False)
    assert oracle.diff(reply, rules=rules).findings


def test_wrong_odds_are_named_by_the_house_rule_that_wins():
    rules, reply = dc.Rules(house=[hill]), oracle.verbs.protocol.reply
    (finding,) = oracle.diff(reply, rules=rules, ignore="pseudo,moves,turns,play,perft").findings
    assert finding.request.startswith("odds") and finding.rule == "hill"
    assert finding.sentence.endswith("A king that reaches the centre wins.")


def test_one_rule_needs_no_list_and_a_rule_needs_a_name():
    assert dc.Rules(house=hill) == dc.Rules(house=[hill])
    with pytest.raises(dc.ParseError, match="'hill' has no mark"):
        dc.Rules(house="hill")
    with pytest.raises(dc.ParseError, match="not a function with a name"):
        house.wins(partial(hill))


def test_new_dice_begin_a_turn_in_which_nothing_has_moved():
    begun = dc.step(under(f"{P} RK", once_a_turn), "Ra2")
    assert house.moved(begun) and not house.moved(with_dice(begun, dc.parse_dice("R")))
