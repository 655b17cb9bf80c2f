"""`diff` against chess engines that can only count."""

import os
import shutil
import sys

import pytest
from helpers import script

import dicechess as dc
from dicechess import oracle
from dicechess.oracle.engines.uci import read_divide
from dicechess.oracle.engines.uci_options import uci_settings
from dicechess.system.failures import EngineFailed

PATH = os.pathsep.join([os.environ["PATH"], "/usr/games"])
STOCKFISH, ETHEREAL = (shutil.which(name, path=PATH) for name in ("stockfish", "ethereal-chess"))


def size(finding):
    return len(dc.pieces(dc.parse(finding.dfen)))


@pytest.mark.skipif(not STOCKFISH, reason="stockfish is not installed")
@pytest.mark.parametrize("rules", ["chess", "chess960"])
@pytest.mark.parametrize("cases", [30, pytest.param(400, marks=pytest.mark.long)])
def test_stockfish_passes(rules, cases):
    report = oracle.diff([STOCKFISH], protocol="uci", rules=rules, cases=cases)
    assert report.passed and dict(report.verbs)["perft"] == cases, report


@pytest.mark.skipif(not ETHEREAL, reason="ethereal-chess is not installed")
def test_ethereal_passes_with_its_own_command_and_is_told_of_it():
    assert oracle.diff([ETHEREAL], protocol="uci", perft_command="perft {depth}", cases=100).passed
    assert "--perft-command" in oracle.diff([ETHEREAL], protocol="uci").failure.cause


@pytest.mark.parametrize(
    "lines",
    [
        ["a2a3: 380", "b1c3: 440", "", "Nodes searched: 820"],
        ["move: a2a3 nodes: 380", "move: b1c3 nodes: 440", "nodes: 820"],
        ["a2a3 380", "b1c3 440", "info depth 3 time 5 nodes 820 nps 99"],
    ],
)
def test_the_ways_in_which_engines_divide(lines):
    assert read_divide(lines, 3) == ([("a2a3", 380), ("b1c3", 440)], 820)


def test_counts_that_do_not_add_up_are_a_failure():
    with pytest.raises(EngineFailed, match="do not add up"):
        read_divide(["a2a3: 380", "Nodes searched: 820"], 3)


def test_a_wrong_count_is_followed_to_the_first_line_that_differs():
    engine = script("tests/engines/divider.py", "uci", "drops-target")
    (finding,) = oracle.diff(engine, protocol="uci").findings
    assert (finding.rule, size(finding), len(finding.line)) == ("en-passant", 4, 1)
    assert len(finding.missing) == 1 and finding.request.startswith("perft 2 ")


def test_with_totals_only_it_descends_by_positions():
    engine = script("tests/engines/divider.py", "totals", "no-underpromotion")
    (finding,) = oracle.diff(engine, protocol="uci", timeout=3).findings  # it ignores isready too
    assert (finding.rule, size(finding), finding.request[:7]) == ("promotion", 3, "perft 1")


@pytest.mark.parametrize(("fault", "rules"), [("right", []), ("no-underpromotion", ["promotion"])])
def test_a_perftree_script(fault, rules, tmp_path):
    (tmp_path / "one.epd").write_text("7k/P7/8/8/8/8/8/K7 w - - ;D1 7")
    engine = script("tests/engines/divider.py", "perftree", fault)
    report = oracle.diff(engine, protocol="perftree", positions=tmp_path / "one.epd")
    assert [finding.rule for finding in report.findings] == rules
    assert not (report.failure or report.notes)


def test_an_engine_that_waits_for_isready_takes_a_fen_and_groups_its_digits(tmp_path):
    (tmp_path / "one.epd").write_text("startpos ;D3 8902\n7k/P7/8/8/8/8/8/K7 w - -")
    engine = script("tests/engines/divider.py", "uci", "right")
    options = {
        "protocol": "uci",
        "perft_command": "perft {depth} {fen}",
        "positions": tmp_path / "one.epd",
    }
    assert oracle.diff(engine, **options).passed
    settings = ["Fault=drops-target", "Fault=no-underpromotion"]
    (finding,) = oracle.diff(engine, uci_option=settings, **options).findings
    assert finding.rule == "promotion" and " --uci-option ".join(settings) in finding.replay


def test_any_white_space_and_line_end_is_read_and_a_stale_line_answers_nothing():
    engine = script("tests/engines/divider.py", "uci", "right")
    report = oracle.diff(engine, protocol="uci", uci_option={"Untidy": True}, cases=5)
    assert report.passed and not report.notes and dict(report.verbs)["moves"] == 5
    assert uci_settings({"Untidy": True}) == ("Untidy=true",)


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("Falt=right", "no option 'Falt'"),
        ("fault=rihgt", "no value 'rihgt'"),
    ],
)
def test_what_the_engine_did_not_declare_gets_a_note(setting, told):
    engine = script("tests/engines/divider.py", "uci", "right")
    (note,) = oracle.diff(engine, protocol="uci", uci_option=["hash=8", setting], cases=1).notes
    assert told in note


def test_the_rights_of_chess960_are_sent_by_file(tmp_path):
    code = f"""
import sys
for line in sys.stdin:
    open({str(tmp_path / "heard")!r}, "a").write(line)
    print(dict(uci="uciok", isready="readyok", go="total 1").get(line.split()[0], ""), flush=True)
"""
    request = "perft 1 k7/8/8/8/8/8/8/3RK3 w Q"
    oracle.diff([sys.executable, "-c", code], protocol="uci", rules="chess960", request=request)
    assert "position fen k7/8/8/8/8/8/8/3RK3 w D - 0 1" in (tmp_path / "heard").read_text()
