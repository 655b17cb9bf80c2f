"""A gate on what an engine answered before, and situations that are left out."""

import json
import shlex
from itertools import product

import pytest
from faulty import Engine
from helpers import COMMAND, ROOT, few_or_many, mostly_long, run
from mixtures import REAL, by_fault

import dicechess as dc
from dicechess import oracle
from dicechess.oracle.cases.corners import corner_boards
from dicechess.oracle.situations import holds
from dicechess.oracle.verbs.protocol import read_request, reply
from dicechess.rules.maximum import sequences

RULES = {"rules": "dice-late-ep"}
FIXTURE = ROOT / "tests" / "data" / "fixtures" / "baseline-1.jsonl"


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    path = tmp_path_factory.mktemp("gate") / "baseline"
    report = oracle.diff(Engine(*REAL), record=path, cases=100, ignore="perft,odds", **RULES)
    assert report.passed and dict(report.recorded)["wrong"] > 20
    return path


def test_an_unchanged_engine_passes_on_exactly_those_requests(baseline):
    asked, engine = [], Engine(*REAL)
    report = oracle.diff(lambda line: asked.append(line) or engine(line), baseline=baseline)
    stored = [json.loads(line)["ask"] for line in baseline.read_text().splitlines()[1:]]
    assert (report.passed, report.mended, report.cases) == (True, (), 100)
    assert asked[-len(stored) :] == stored


@pytest.mark.parametrize(
    "fault",
    mostly_long(
        zip(
            [
                "castling-erases-the-targets",
                "pawns-only-become-queens",
                "a-captured-rook-keeps-its-right",
            ]
        ),
        3,
    ),
)
def test_a_new_fault_fails_the_gate(baseline, fault):
    engine = Engine(*REAL, fault)
    (finding,) = oracle.diff(engine, baseline=baseline).findings
    assert engine(finding.request) != Engine(*REAL)(finding.request)


def test_what_is_mended_is_told_and_can_be_recorded(baseline, tmp_path):
    engine = Engine(*set(REAL) - {"promotion-erases-a-target"})
    report = oracle.diff(engine, baseline=baseline, record=tmp_path / "new")
    assert report.passed and {each.rule for each in report.mended} == {"en-passant"}
    assert not oracle.diff(Engine(*REAL), baseline=tmp_path / "new", record=tmp_path / "worse")
    assert not (tmp_path / "worse").exists()


def test_a_verb_that_is_gone_is_a_finding_and_another_order_is_none(baseline):
    engine = Engine(*REAL)

    def changed(line):
        status, *items = engine(line).split()
        ordered = items if line.startswith("play") else items[::-1]
        return "unsupported" if line.startswith("attackers") else " ".join([status, *ordered])

    report = oracle.diff(changed, baseline=baseline, keep_going=True)
    assert {each.actual for each in report.findings} == {"unsupported"}
    assert {each.split()[0] for each in report.unexamined_requests} == {"attackers"}


def test_the_command_line_records_the_same_file_twice_and_pins_own_positions(tmp_path):
    (tmp_path / "mine").write_text("k7/8/8/5p2/6P1/8/8/7K w - f6 0 1 PP")
    late, right = (
        shlex.join([*COMMAND, "serve", "--rules", each]) for each in ("dice-late-ep", "dice")
    )
    for name in "ab":
        recording = run(
            "diff", "--engine", right, "--positions", "mine", "--record", name, cwd=tmp_path
        )
        assert recording.returncode == 0
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    tries = [
        (right, "--baseline", "a"),
        (late, "--baseline", "a"),
        (right, "--baseline", "none"),
        ("false", "--record", "a", "--force"),
    ]
    assert [run("diff", "--engine", *each, cwd=tmp_path).returncode for each in tries] == [
        0,
        1,
        2,
        3,
    ]
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


def test_a_baseline_of_version_1_still_opens_whole():
    assert oracle.diff(lambda line: reply(line, dc.DICE_LATE_EP), baseline=FIXTURE).passed
    assert (
        len(oracle.diff(reply, baseline=FIXTURE).mended) == FIXTURE.read_text().count("wrong") > 0
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: text.rindex("{")], "it should have"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 1 only"),
        (lambda text: text.replace('"ask": "turns', '"ask": "fly'), "a known 'ask'"),
        (lambda text: "", "not a baseline"),
    ],
)
def test_a_damaged_baseline_is_refused(tmp_path, change, message):
    (tmp_path / "b").write_text(change(FIXTURE.read_text()))
    with pytest.raises(dc.ParseError, match=message):
        oracle.diff(reply, baseline=tmp_path / "b")


@pytest.mark.long
def test_the_real_engines_faults_are_all_reported_in_few_findings():
    report = oracle.diff(Engine(*REAL), keep_going=True, cases=200, any_position=True, **RULES)
    found = by_fault(report, REAL[1:])
    assert len(report.findings) <= 12 and all(found[fault] for fault in REAL[1:])


@pytest.mark.parametrize(
    ("situation", "fault"),
    mostly_long(
        [
            ("promotion", "pawns-only-become-queens"),
            ("king-capture", "short-wins-are-illegal"),
            ("occupied-target", "a-piece-erases-a-target"),
            ("late-pawn", "late-pawns-capture-en-passant"),
            ("several-targets", "only-the-first-target-is-read"),
            ("lost-victim", "a-target-outlives-its-captured-pawn"),
        ],
        6,
    ),
)
@pytest.mark.parametrize("cases", few_or_many(25, 130))
def test_a_fault_is_left_out_with_its_situation(situation, fault, cases):
    assert oracle.diff(Engine(fault)).findings[0].situations[0] == situation
    assert oracle.diff(Engine(fault), ignore=[situation], cases=cases).passed


def test_no_counter_can_pass_the_max_clock():
    asked = []
    assert oracle.diff(lambda line: asked.append(line) or reply(line), max_clock=20, cases=70)
    played = [dc.parse(reply(line)[3:]) for line in asked if line.startswith("play")]
    assert max(board.clock for board in played) in range(18, 21)
    assert max(read_request(line, dc.parse).board.move_number for line in asked) == 19


def test_the_corners_meet_every_pair_of_special_moves_in_one_turn():
    special, met = ("castling", "en-passant", "promotion", "double-step", "king-capture"), set()
    for board in (each for each in corner_boards(dc.DICE) if len(dc.legal_turns(each)) < 3000):
        names = {(): (board, [])}
        for moves, reached, _ in sequences(board, board.dice):
            before, earlier = names[moves[:-1]]
            now = [name for name in special if holds(name, before, moves[-1])]
            names[moves] = reached, earlier + now
            met.update(product(earlier, now))
    assert met == set(product(special[:-1], special)) - {("castling", "castling")}
