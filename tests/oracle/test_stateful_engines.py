"""`diff` finds what an engine wrongly remembers, and passes nothing that it has not judged."""

import json
import shlex
from itertools import product

import pytest
from faulty import Engine
from forgetful import KEYS, forgetful
from helpers import ROOT, mostly_long, run, script

import dicechess as dc
from dicechess import oracle
from dicechess.oracle.cases.corners import lines_across_turns
from dicechess.oracle.engines.uci import read_divide

WITH_A_RIGHT = "perft RK k7/8/8/8/8/8/8/4K2R w K - 0 1"
WITHOUT_IT = "perft RK k7/8/8/8/8/8/8/4K2R w - - 0 1"
STALE = [
    *product(["moves", "turns", "successors", "perft"], KEYS),
    *product(["pseudo"], sorted(KEYS.keys() - {"second-die"})),
    *product(["next"], ["rights", "dice", "colour", "kind"]),
    *product(["play"], ["rights", "one-right", "colour", "kind"]),
    *product(["odds"], ["side", "colour", "kind"]),
    *product(["attackers"], ["colour", "kind"]),
]


def forgetful_program(verb, thing):
    return script("tests/engines/forgetful.py", verb, thing)


@pytest.mark.parametrize(("verb", "thing"), mostly_long(STALE, 12))
def test_a_key_that_lacks_one_thing_is_found(verb, thing):
    (finding,) = oracle.diff(forgetful(verb, thing)).findings
    assert finding.request.startswith(verb)


@pytest.mark.parametrize(
    ("verb", "thing"), mostly_long([("moves", "targets"), ("turns", "side")], 2)
)
def test_a_finding_names_the_request_before_it_and_its_command_replays(verb, thing):
    (finding,) = oracle.diff(forgetful_program(verb, thing)).findings
    assert (finding.rule, len(finding.before), finding.reproducible) == ("state", 1, False)
    assert f"in {thing} (" in finding.sentence and len(dc.pieces(dc.parse(finding.dfen))) <= 4
    again = run(*shlex.split(finding.replay)[1:], "--json")
    assert (again.returncode, json.loads(again.stdout)["findings"][0]["rule"]) == (1, "state")
    assert "guess" not in str(finding)


def test_requests_are_asked_in_order_from_flags_a_file_or_a_report(tmp_path):
    diff = ["diff", "--engine", forgetful_program("perft", "rights")]
    assert run(*diff, "--request", WITHOUT_IT).returncode == 0
    result = run(*diff, "--request", WITH_A_RIGHT, "--request", WITHOUT_IT, "--json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (finding["before"], finding["expected"], finding["actual"]) == (
        [WITH_A_RIGHT],
        "104",
        "105",
    )
    for text in (f"{WITH_A_RIGHT}\n# and then\n{WITHOUT_IT}\n", result.stdout):
        (tmp_path / "pinned").write_text(text)
        assert run(*diff, "--positions", tmp_path / "pinned").returncode == 1


def test_the_requests_of_a_stored_report_are_asked_again():
    path, asked = ROOT / "tests/data/fixtures/diff-1.json", []
    assert oracle.diff(lambda line: asked.append(line) or Engine()(line), positions=path)
    assert {each["request"] for each in json.loads(path.read_text())["findings"]} <= set(asked)


@pytest.mark.long
def test_a_baseline_and_a_suite_carry_the_twins_in_order(tmp_path):
    right = lambda line: Engine()(line) if line.startswith("moves") else "unsupported"  # noqa: E731
    assert oracle.diff(right, record=tmp_path / "baseline", cases=120)
    (tmp_path / "suite").write_text("\n".join(map(json.dumps, oracle.suite())))
    for source in ({"baseline": tmp_path / "baseline"}, {"positions": tmp_path / "suite"}):
        (finding,) = oracle.diff(forgetful_program("moves", "later-targets"), **source).findings
        assert len(finding.before) == 1


def test_an_independent_engine_agrees_on_every_line_across_turns():
    counts = [each for line in lines_across_turns(dc.DICE) for each in line]
    assert {len(each.rolls) for each in counts} >= {2, 3, 4}
    assert [each for each in counts if Engine()(str(each)) != f"ok {each.answer()}"] == []


@pytest.mark.parametrize("verb", ["next", "successors"])
def test_a_verb_that_is_always_wrong_is_a_finding(verb):
    report = oracle.diff(lambda line: "ok" if line.startswith(verb) else Engine()(line), cases=5)
    assert report.findings[0].request.startswith(verb)


def test_unsupported_to_a_form_that_was_answered_is_a_finding():
    def dodges(line):
        is_easy = line.startswith("moves") and line.split()[3] == "-"
        return Engine()(line) if is_easy else "unsupported"

    (finding,) = oracle.diff(dodges).findings
    assert finding.actual == "unsupported" and "--ignore castling" in finding.sentence
    assert oracle.diff(dodges, ignore="castling", cases=50)


@pytest.mark.parametrize(
    "knows",
    [
        lambda words: words[0] == "perft" and words[1].isdecimal(),
        lambda words: words[0] == "perft" and not words[1].isdecimal(),
        lambda words: words[0] == "pseudo" and len(words) == 8,
    ],
)
def test_a_form_that_is_never_answered_is_only_counted(knows):
    report = oracle.diff(
        lambda line: Engine()(line) if knows(line.split()) else "unsupported", cases=15
    )
    assert report.passed and report.cases


def test_a_pinned_request_is_never_passed_unjudged():
    def only_moves(line):
        return Engine()(line) if line.startswith("moves") else "unsupported"

    report = oracle.diff(only_moves, request=["moves startpos P", WITH_A_RIGHT])
    assert report.findings[0].actual == "unsupported"


@pytest.mark.parametrize("verb", ["odds", "perft"])
def test_dice_that_the_protocol_says_to_ignore_are_asked(verb):
    def heeds_the_dice(line):
        words = line.split()
        if words[0] != verb:
            return "unsupported"
        has_both = len(words) == (8 if verb == "odds" else 9) and not words[1].isdecimal()
        return "ok 999" if has_both else Engine()(line)

    assert not oracle.diff(heeds_the_dice)


def test_the_text_of_an_info_string_is_no_count():
    lines = ["info string hash e2e4: 16 nodes 3", "a2a3: 380", "Nodes searched: 380"]
    assert read_divide(lines, 3) == ([("a2a3", 380)], 380)
