"""One finding for each cause, none hidden, and none lost."""

import json
import re
import shlex
import signal
import subprocess
import sys

import pytest
from faulty import Engine
from further import FurtherEngine
from helpers import few_or_many, mostly_long, run, script
from hypothesis.vendor.pretty import pretty
from mixtures import MIXTURES, by_fault

import dicechess as dc
from dicechess import oracle
from dicechess.model.board import with_dice
from dicechess.notation.san import checked_move
from dicechess.oracle.verbs.protocol import read_request, reply
from dicechess.teaching.principles import PRINCIPLES, principle

LATE, H_FILE = MIXTURES[0]
QUICK = {"cases": 80, "ignore": "perft,odds,successors,attackers,play"}


@pytest.mark.long
@pytest.mark.parametrize("faults", MIXTURES, ids=range(len(MIXTURES)))
def test_each_of_several_faults_gets_one_finding_or_a_few(faults):
    options = {"keep_going": True, "cases": 200, "any_position": "127" in str(faults)}
    found = by_fault(oracle.diff(Engine(*faults), **options), faults)
    assert list(found) == faults and max(map(len, found.values())) <= 3
    behind_another = {"a-promoted-piece-rests"}  # it shows once pawns become any piece
    assert {fault for fault in faults if not found[fault]} <= behind_another


@pytest.mark.long
def test_a_fault_that_another_brings_out_in_mid_turn_is_no_third_finding():
    engine = Engine("a-target-outlives-its-captured-pawn", "only-the-first-target-is-read")
    findings = oracle.diff(engine, keep_going=True, cases=200, ignore="perft,odds").findings
    assert sorted((bool(each.missing), bool(each.extra)) for each in findings) == [
        (False, True),
        (True, False),
    ]


@pytest.mark.long
def test_a_fault_that_no_situation_pins_down_leaves_room_for_others():
    lame = "a-knight-needs-a-free-square-to-start"
    known = oracle.diff(FurtherEngine(lame), keep_going=True, **QUICK)
    assert len(known.findings) <= 2 and not known.unexamined
    worse = oracle.diff(FurtherEngine(lame, H_FILE), seed=3, keep_going=True, **QUICK)
    assert "en-passant" in [each.rule for each in worse.findings]


def test_another_rule_set_is_offered_only_if_it_explains_the_engine():
    def finding(engine):
        return oracle.diff(engine, **QUICK).findings[0]

    assert finding(Engine("a-pawn-promotes-on-the-king")).explained_by is None
    assert finding(Engine("short-wins-are-illegal")).explained_by is None


@pytest.mark.parametrize(
    ("ours", "theirs"),
    mostly_long(
        [
            ("dice", "dice,max-dice=no"),
            ("dice", "dice,castling=king"),
            ("dice", "dice,one-move=yes"),
            ("dice", "dice960"),
            ("either-die", "either-die,wild-doubles=no"),
            ("either-die", "either-die,self-check=no"),
            ("either-die", "either-die,castling=king"),
        ],
        4,
    ),
)
def test_an_engine_that_differs_by_a_switch_is_told_its_text(ours, theirs):
    rules = dc.parse("startpos", rules=theirs).rules
    (finding,) = oracle.diff(lambda line: reply(line, rules), rules=ours).findings
    assert finding.explained_by == theirs and f"{theirs}." in str(finding)


def crashes_on_promotions(line):
    if line.startswith("turns") and 5 in map(len, reply(line).split()):
        raise IndexError("no such piece")
    return Engine("a-queen-attacks-twice")(line)


def test_a_crash_is_shrunk_and_the_search_goes_on():
    report = oracle.diff(crashes_on_promotions, cases=70, keep_going=True, ignore="perft,odds")
    (failure,) = report.failures
    assert report.failure == failure and "IndexError" in failure.cause
    assert len(dc.pieces(read_request(failure.request, dc.parse).board)) == 3
    assert [each.rule for each in report.findings] == ["attacks"] and report.cases == 70


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [("os._exit(9)", "exit code 9"), ("input()", "no reply")],
)
@pytest.mark.long
def test_a_program_that_crashes_or_hangs_is_started_again(mishap, cause):
    code = (
        "import os, sys; from dicechess.oracle.verbs.protocol import reply\n"
        "for line in sys.stdin:\n"
        f"    if line.startswith('pseudo') and 'B' in line.split()[1]: {mishap}\n"
        "    print(reply(line) if line.startswith('pseudo') else 'unsupported', flush=True)"
    )
    flags = ["--cases", 6, "--keep-going", "--timeout", 2, "--json"]
    result = run("diff", "--engine", shlex.join([sys.executable, "-c", code]), *flags)
    report = json.loads(result.stdout)
    assert (result.returncode, len(report["failures"]), report["cases"]) == (3, 1, 6)
    assert (
        cause in report["failure"]["cause"] and "P" not in report["failure"]["request"].split()[1]
    )


@pytest.mark.long
@pytest.mark.parametrize("verb", ["next", "successors"])
def test_the_newer_verbs_alone_find_a_fault(verb):
    def answer(*words):
        return Engine(LATE)(" ".join([verb, *words])).removeprefix("ok ")

    assert oracle.diff({verb: answer}).findings[0].rule == "en-passant"


def test_the_newer_verbs():
    begun = "next c2c4 8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"
    assert (reply(begun), reply(begun.replace("c2c4", "c2c4,b3c5"))) == ("ok b3c5", "ok")
    assert reply("next a2a3 startpos PNB").startswith("error max-dice")
    assert reply("successors k7/8/8/8/8/8/P7/7K w - - 0 1 PP") == (
        "ok k7/8/8/8/P7/8/8/7K k7/8/8/P7/8/8/8/7K"
    )


def half_written(line):
    request = read_request(line, dc.parse)
    board = request.board
    if (
        board.rights
        or board.targets
        or max(board.clock, board.move_number) > 99
        or dc.outcome(board)
    ):
        return "error parse: not yet"
    return Engine("no-en-passant-on-the-h-file", "castling-spends-one-die")(line)


@pytest.mark.long
def test_an_engine_that_is_half_written_is_tested_on_that_half():
    ignore = ["castling", "en-passant", "clocks", "finished"]
    assert oracle.diff(half_written, cases=30, corners=False, ignore=ignore).passed
    assert not oracle.diff(half_written, ignore=ignore[1:]).passed


def test_refusals_are_counted_and_get_a_note():
    def needs_dice(line):
        if not (line.startswith("pseudo") and len(line.split()) == 8):
            raise NotImplementedError
        return reply(line)

    report = oracle.diff(needs_dice, cases=50)
    assert report.passed and dict(report.refused)["pseudo"] >= 10
    assert "not judged" in report.notes[0] and "refused" in repr(report)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_run_that_is_stopped_reports_what_it_found():
    code = (
        "import os, sys; from dicechess.oracle.verbs.protocol import reply\n"
        "for line in sys.stdin:\n"
        "    if ' a6c6f6 ' in line: os.kill(os.getppid(), 15)\n"
        "    print('ok' if line.startswith('attackers') else reply(line), flush=True)"
    )
    engine = shlex.join([sys.executable, "-c", code])
    result = run("diff", "--engine", engine, "--keep-going", "--json", timeout=300)  # a process
    report = json.loads(result.stdout)
    assert (result.returncode, report["interrupted"]) == (128 + signal.SIGTERM, True)
    assert not report["passed"] and report["findings"][0]["rule"] == "attacks"


@pytest.mark.long
def test_what_pytest_and_hypothesis_print_pastes_back(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "import dicechess as dc; from dicechess import oracle\n"
        "engine = {'moves': lambda dfen: dc.dice_moves(dc.parse(dfen))}\n"
        "def test(): report = oracle.diff(engine); assert report.passed, report"
    )
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "diff(engine, request='moves 7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB')" in said
    assert eval(pretty(dc.START)) == dc.START


def test_an_empty_stub_fails_unless_its_verb_is_ignored():
    def stub(dfen):
        raise NotImplementedError

    engine = {"moves": lambda dfen: dc.legal_moves(dc.parse(dfen)), "turns": stub}
    assert "NotImplementedError" in oracle.diff(engine, cases=5).failure.cause
    assert oracle.diff(engine, cases=5, ignore="turns").passed


def test_a_finding_has_all_the_items_and_the_turn_behind_a_first_move():
    request = "moves k7/8/8/8/8/8/8/7K w - - 0 1 K"
    (finding,) = oracle.diff({"moves": lambda dfen: []}, request=request).findings
    assert finding.missing == ("h1g1", "h1g2", "h1h2")
    engine = Engine("first-moves-omit-a-way-to-the-king")
    assert "omits f2f4, which is legal, as in the turn f2f4,g3f5" in str(oracle.diff(engine))


def greedy(line):
    """Captures are compulsory."""

    class Greedy(Engine):
        def pseudo(self, state, dice):
            moves = super().pseudo(state, dice)
            return [move for move in moves if move[1] in state.men] or moves

    return Greedy()(line)


def is_sure(finding):
    """Whether one field differs, or `validate` refuses a move of the engine's by that rule."""
    request = read_request(finding.request, dc.parse)
    if finding.field:
        return (
            sum(
                a != b
                for a, b in zip(finding.expected.split(), finding.actual.split(), strict=True)
            )
            == 1
        )
    begun = getattr(request, "turn", ())
    board = dc.edit(request.board, dice=request.board.dice or "-")
    rules = set()
    for item in finding.extra:
        now = board if board.dice else with_dice(board, dc.Roll(dc.Kind))
        for move in (*begun, *dc.parse_turn(item)):
            if not (verdict := dc.validate.validate(now, move)):
                rules.add(verdict.rule)
                break
            now = checked_move(now, move)
    return finding.rule in rules


@pytest.mark.parametrize(
    "engine",
    mostly_long(
        zip(
            [Engine(LATE, "the-clock-stops-at-127"), greedy, *(Engine(*each) for each in MIXTURES)]
        ),
        9,
    ),
)
@pytest.mark.parametrize("cases", few_or_many(30, 110))
def test_a_name_is_certain_only_where_it_is_a_fact(engine, cases):
    findings = oracle.diff(engine, keep_going=True, cases=cases, ignore="perft,odds").findings
    assert 0 < len(findings) <= 12 and all(is_sure(each) for each in findings if each.certain)


@pytest.mark.parametrize("fault", mostly_long(zip(["no-underpromotion", "drops-target"]), 2))
def test_nothing_speaks_of_dice_under_chess(fault):
    report = oracle.diff(script("tests/engines/divider.py", "uci", fault), protocol="uci")
    said = [
        str(report),
        *(principle(rule, dc.CHESS) for rule in PRINCIPLES if "roll" not in rule),
    ]
    assert report.findings and not re.search(r"\b(die|dice|rolls?)\b", " ".join(said))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_second_ctrl_c_does_not_cost_the_report():
    code = (
        "import os, sys, time; from dicechess.oracle.verbs.protocol import reply\n"
        "for line in sys.stdin:\n"
        "    for _ in range(20 * (' e6 ' in line)): os.kill(os.getppid(), 2); time.sleep(0.02)\n"
        "    print(reply(line), flush=True)"
    )
    engine = shlex.join([sys.executable, "-c", code])
    result = run(
        "diff", "--engine", engine, "--json", preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
    )
    assert (result.returncode, json.loads(result.stdout)["interrupted"]) == (130, True)


def test_a_turn_that_the_engine_lacks_is_not_blamed_on_how_it_plays_that_turn():
    engine = Engine("en-passant-onto-an-occupied-target", "promotion-erases-a-target")
    asked = "turns k5K1/5P2/8/4Pp2/8/8/8/8 w - f6 63 127 PPK"
    report = oracle.diff(engine, request=asked, keep_going=True)
    assert {each.request.split()[0] for each in report.findings} == {"turns"}


def test_one_wrong_counter_is_one_finding():
    def play(turn, dfen):
        after = dc.play(dc.parse(dfen), turn)
        return dc.edit(after, clock=after.clock + 1)

    findings = oracle.diff({"play": play}, keep_going=True, cases=60).findings
    assert [each.rule for each in findings] == ["clock"]


def test_one_request_is_never_printed_under_two_names():
    def play(turn, dfen):
        after = dc.play(dc.parse(dfen), turn)
        return dc.edit(after, clock=after.clock + 1, move_number=after.move_number + 1)

    findings = oracle.diff({"play": play}, keep_going=True, cases=20).findings
    assert findings and len({each.request for each in findings}) == len(findings)


def test_no_finding_cites_self_check_where_there_is_no_such_rule():
    def moves(dfen):
        board = dc.parse(dfen)
        return [] if dc.in_check(board, board.side) else dc.legal_moves(board)

    findings = oracle.diff({"moves": moves}, keep_going=True, cases=60).findings
    assert findings and "self-check" not in [each.rule for each in findings]
    assert any("lets a king be left attacked" in each.sentence for each in findings)


def test_a_list_of_moves_that_stops_at_128_is_cut_short():
    def pseudo(dfen):
        return reply(f"pseudo {dfen}", dc.DICE).split()[1:129]

    (finding,) = oracle.diff({"pseudo": pseudo}).findings
    assert "cut short: it has 128 of" in finding.sentence


def test_a_capture_on_a_target_whose_pawn_was_taken_says_that_it_has_ended():
    dfen = "k7/8/8/R2pP3/8/8/8/7K w - d6 0 2 PR"
    told = "The en passant target on d6 has ended"
    assert told in str(dc.explain(dc.parse(dfen), "a5d5,e5d6"))
    with pytest.raises(dc.IllegalMove, match=told):
        dc.play(dc.parse(dfen), "a5d5,e5d6")
    engine = Engine("a-target-outlives-its-captured-pawn")
    assert told in oracle.diff(engine, request=[f"turns {dfen}"]).findings[0].sentence


def right_but_for(request, answer):
    return lambda line: f"ok {answer}" if line == request else reply(line, dc.DICE)


@pytest.mark.parametrize(
    ("targets", "is_right"),
    [("f3", True), ("-", True), ("g3", True), ("f3g3", True), ("f3f3", False), ("f4", False)],
)
def test_a_target_that_nobody_can_use_is_no_fault(targets, is_right):
    request = "play g2g4 k7/8/8/8/5P2/8/6P1/7K w - f3 0 1 P"
    engine = right_but_for(request, f"k7/8/8/8/5PP1/8/8/7K b - {targets} 0 1")
    assert oracle.diff(engine, request=[request]).passed is is_right


def test_a_target_that_can_be_used_must_be_there():
    request = "play g2g4 k7/8/8/8/5P1p/8/6P1/7K w - f3 0 1 P"
    engine = right_but_for(request, "k7/8/8/8/5PPp/8/8/7K b - f3 0 1")
    assert oracle.diff(engine, request=[request]).findings[0].field == "targets"
