"""`diff` against engines that answer, rightly or wrongly."""

import json
import shlex
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from faulty import FAULTS, Engine
from further import FURTHER_FAULTS, FurtherEngine
from helpers import COMMAND, ROOT, RULE_SETS, few_or_many, mostly_long, run, script
from hypothesis import find

import dicechess as dc
from dicechess import oracle, strategies
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle import rerun
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.options import Options
from dicechess.oracle.verbs.protocol import reply


def size(finding):
    return len(dc.pieces(dc.parse(finding.dfen)))


@pytest.mark.parametrize("cases", [70, pytest.param(300, marks=pytest.mark.long)])
def test_an_independent_engine_with_no_fault_passes(cases):
    report = oracle.diff(Engine(), cases=cases)
    assert report.passed, report
    assert report.cases == cases
    assert all(count > 0 for _, count in report.verbs)
    assert {rule for rule, count in report.rules if not count} == {"not-rolled", "self-check"}


@pytest.mark.parametrize(("fault", "rule"), mostly_long(reversed(FAULTS.items()), 13))
def test_each_fault_is_found_shrunk_and_named(fault, rule):
    (finding,) = oracle.diff(
        Engine(fault), corners=False, cases=1000, any_position="127" in fault
    ).findings
    assert finding.rule == rule, finding
    assert size(finding) <= 6
    assert finding.reproducible and finding.expected != finding.actual


@pytest.mark.long
@pytest.mark.parametrize("fault", mostly_long(zip(FURTHER_FAULTS), 7))
def test_a_further_fault_is_found_and_never_surely_misnamed(fault):
    (finding,) = oracle.diff(FurtherEngine(fault)).findings
    assert size(finding) <= 4 and (finding.rule == FURTHER_FAULTS[fault] or not finding.certain)


@pytest.mark.long
def test_keep_going_reports_each_kind_once():
    engine = Engine("pawns-only-become-queens", "castling-minds-attacks", "a-queen-attacks-twice")
    report = oracle.diff(engine, cases=90, keep_going=True)
    assert sorted(finding.rule for finding in report.findings) == [
        "attacks",
        "castling",
        "promotion",
    ]


def test_the_result_does_not_depend_on_the_jobs():
    options = {"seed": 3, "cases": 8, "corners": False, "keep_going": True}
    one, two = (oracle.diff(Engine("slides-stop-after-six"), jobs=n, **options) for n in (1, 2))
    assert one == two and one.findings


@pytest.mark.long
def test_a_finding_names_the_rule_set_that_explains_it_and_replays():
    result = run(
        "diff", "--engine", shlex.join([*COMMAND, "serve", "--rules", "dice-late-ep"]), "--json"
    )
    report = json.loads(result.stdout)
    (finding,) = report["findings"]
    assert (result.returncode, report["version"]) == (1, 1)
    assert (finding["rule"], finding["explained_by"]) == ("en-passant", "dice-late-ep")
    again = run(*shlex.split(finding["replay"])[1:])
    assert again.returncode == 1
    assert "extra    g4g5,g5f6" in again.stdout and "1 finding in 1 case " in again.stdout


@pytest.mark.parametrize("right", few_or_many(15, 41))
def test_a_fault_that_needs_earlier_requests_says_so(right):
    code = (
        f"import sys; sys.path.append({str(ROOT / 'tests' / 'engines')!r}); import faulty\n"
        "for n, line in enumerate(sys.stdin):\n"
        f"    print('ok' if n >= {right} and line.startswith('moves') else faulty.Engine()(line), flush=True)"
    )
    (finding,) = oracle.diff([sys.executable, "-c", code]).findings
    assert not finding.reproducible and len(finding.before) == right


def test_an_ignored_field_is_not_compared():
    def play(turn, dfen):
        return " ".join(reply(f"play {turn} {dfen}").split()[1:5])

    assert oracle.diff({"play": play}, cases=5).findings[0].field == "clock"
    assert oracle.diff({"play": play}, cases=20, ignore=["clocks"]).passed


def test_a_refusal_of_a_valid_request_is_a_finding():
    report = oracle.diff(lambda line: "error parse: two targets" if "a6c6" in line else reply(line))
    assert (report.findings[0].rule, size(report.findings[0])) == ("en-passant", 4)


def test_functions_may_return_plain_lists_and_raise():
    def turns(dfen):
        return [list(turn) for turn in dc.legal_turns(dc.parse(dfen))][::-1]

    assert oracle.diff({"turns": turns}, cases=10).passed
    failure = oracle.diff({"moves": lambda dfen: 1 / 0}).failure
    assert "ZeroDivisionError" in failure.cause and failure.request.startswith("moves ")


@pytest.mark.parametrize(
    "rules", mostly_long(zip([dc.Rules(1), dc.NO_KING_CAPTURE, dc.CHESS, dc.Rules(0)]), 4), ids=repr
)
def test_every_rule_set_can_be_tested_and_told_from_another(rules):
    assert oracle.diff(lambda line: reply(line, rules), rules=rules, cases=120).passed
    other = replace(
        rules, king_capture_wins=not (rules.king_capture_wins or rules.self_check), self_check=False
    )
    (finding,) = oracle.diff(lambda line: reply(line, other), rules=rules).findings
    assert finding.rule in ("king-capture", "self-check", "castling")


@pytest.mark.parametrize("rules", RULE_SETS[4:], ids=rules_text)
@pytest.mark.parametrize("cases", [4, pytest.param(150, marks=pytest.mark.long)])
def test_a_suite_of_any_rule_set_is_written_and_read(rules, cases, tmp_path):
    entries = oracle.suite(rules=rules_text(rules), cases=cases)
    (tmp_path / "suite").write_text("\n".join(map(json.dumps, entries)))
    report = oracle.diff(lambda line: reply(line, rules), positions=tmp_path / "suite")
    assert (report.passed, report.cases, report.notes) == (True, cases, ())
    assert oracle.diff(lambda line: reply(line, rules), rules=rules, cases=cases, corners=False)


def test_seconds_bound_the_search():
    assert oracle.diff(reply, seconds=0.001).cases == 1


def test_the_python_example_adapter_passes():
    assert oracle.diff(script("examples/adapter.py"), rules="chess", cases=150).passed


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_javascript_example_adapter_passes():
    assert oracle.diff(["node", str(ROOT / "examples/adapter.js")], cases=150).passed


@pytest.mark.parametrize(
    "options",
    [
        {"protocol": "smoke"},
        {"protocol": "uci", "rules": "dice"},
        {"ignore": ["weather"]},
        {"seconds": float("nan")},
        {"cases": 0},
        {"request": "moves startpos"},
        {"request": "fly startpos"},
        {"positions": "no such file"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(dc.DiceChessError):
        oracle.diff(reply, **options)


def test_the_strategies_shrink_to_small_positions():
    def can_promote(board):
        return any(move.promotion for move in dc.dice_moves(board))

    assert len(dc.pieces(find(strategies.boards(), can_promote))) == 3
    assert str(find(strategies.turns(dc.roll(dc.START, "NBQ")), bool)) == "b1a3"
    assert not find(strategies.boards(rolled=False), bool).dice


def test_the_replay_command_is_quoted_for_windows_there(monkeypatch):
    options = Options(["my engine.exe", "-q"])
    examiner = Examiner(options.connect(), Scope(), ())
    monkeypatch.setattr(rerun, "os", SimpleNamespace(name="nt"))
    assert rerun.replay_command(options, examiner, dc.DICE, ("moves startpos P",), {}) == (
        r'dicechess diff --engine "\"my engine.exe\" -q" --request "moves startpos P"'
    )
