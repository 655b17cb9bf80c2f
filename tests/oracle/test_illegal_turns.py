"""The verb `legal`: its answers, the near misses that it is asked, and the names of its findings."""

import json

import pytest
from faulty import Engine
from helpers import mostly_long, run

import dicechess as dc
from dicechess import oracle
from dicechess.model.rule_names import Rule
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.protocol import reply

OTHER_VERBS = ",".join(verb for verb in VERBS if verb != "legal")
KING_FALLS = "k7/8/8/8/8/8/8/R6K w - - 0 1 RK"
NO_REQUEST_BREAKS = {Rule.NOT_ROLLED, Rule.NO_SUCH_ROLL, Rule.SELF_CHECK}
REFUSALS = [
    *(("dice", rule) for rule in Rule if rule not in NO_REQUEST_BREAKS),
    ("chess", Rule.SELF_CHECK),
    ("no-king-capture", Rule.KING_CAPTURE),
]
REFUSALS.remove(("dice", Rule.KING_CAPTURE))


def broken_rule(turn, dfen, rules="dice"):
    try:
        dc.play(dc.parse(dfen, rules=rules), turn)
    except dc.IllegalMove as error:
        return error.rule
    return None


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        ("e2e4,d2d4,g1f3 startpos PPN", "yes"),
        ("e2e4 startpos PPN", "no"),
        ("e2e4,d2d4,g1f3,a2a3 startpos PPN", "no"),
        ("pass startpos PPN", "no"),
        ("pass startpos QQK", "yes"),
        (f"a1a8 {KING_FALLS}", "yes"),
        (f"a1a8,h1h2 {KING_FALLS}", "no"),
        ("g4g5,g5f6 k7/8/8/5p2/6P1/8/8/7K w - f6 0 2 PP", "no"),
    ],
)
def test_serve_says_whether_a_turn_is_legal(request_, answer):
    assert reply(f"legal {request_}", dc.DICE) == f"ok {answer}"
    assert Engine()(f"legal {request_}".replace("startpos", dc.dfen(dc.START))) == f"ok {answer}"


@pytest.mark.parametrize(("rules", "rule"), mostly_long(REFUSALS, 3))
def test_an_engine_that_overlooks_one_rule_is_told_its_name(rules, rule):
    def legal(turn, dfen):
        return broken_rule(turn, dfen, rules) in (None, rule)

    (finding,) = oracle.diff({"legal": legal}, rules=rules).findings
    assert (finding.rule, finding.certain) == (rule, True)
    assert (finding.expected, finding.actual) == ("no", "yes")


def is_a_short_win(turn, dfen):
    board = dc.parse(dfen)
    return (
        not broken_rule(turn, dfen)
        and len(turn.split(",")) < len(board.dice)
        and (dc.outcome(dc.play(board, turn)))
    )


FLAWS = {
    "a pass is always allowed": lambda turn, dfen: turn == "pass",
    "a forced pass is refused": lambda turn, dfen: turn == "pass" and not broken_rule(turn, dfen),
    "a short win is refused": is_a_short_win,
    "a fourth move is not read": lambda turn, dfen: (
        turn.count(",") == 3 and not broken_rule(turn.rsplit(",", 1)[0], dfen)
    ),
    "the third move is not checked for its way": lambda turn, dfen: (
        turn.count(",") == 2
        and broken_rule(turn, dfen) == Rule.BLOCKED
        and broken_rule(turn.rsplit(",", 1)[0], dfen) == Rule.MAX_DICE
    ),
}


@pytest.mark.parametrize(["flaw"], mostly_long(zip(FLAWS), 2))
def test_turns_of_each_shape_are_asked(flaw):
    def legal(turn, dfen):
        return FLAWS[flaw](turn, dfen) if broken_rule(turn, dfen) else not FLAWS[flaw](turn, dfen)

    (finding,) = oracle.diff({"legal": legal}).findings
    assert FLAWS[flaw](*finding.request.split(maxsplit=2)[1:])


def test_an_engine_without_the_verb_passes_and_one_that_babbles_does_not():
    def without(line):
        return "unsupported" if line.startswith("legal") else reply(line, dc.DICE)

    assert oracle.diff(without, cases=3).passed
    assert not oracle.diff({"legal": lambda turn, dfen: "maybe"}, cases=3).passed


def test_a_suite_and_a_baseline_hold_the_verb(tmp_path):
    checks = json.loads(run("suite", "--cases", 1).stdout)["checks"]
    asked = [each for each in checks if each["ask"].startswith("legal")]
    assert {each["answer"] for each in asked} == {"yes", "no"}
    assert all(Engine()(each["ask"]) == f"ok {each['answer']}" for each in asked)
    path = tmp_path / "baseline.jsonl"
    oracle.diff(Engine(), cases=2, record=path, ignore=OTHER_VERBS)
    assert oracle.diff(Engine(), baseline=path).passed
    assert not oracle.diff({"legal": lambda turn, dfen: True}, baseline=path).passed
