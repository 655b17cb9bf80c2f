"""`diff` at the sizes that games and benchmarks reach, and what must not pass or mislead."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from random import Random

import pytest
from faulty import Engine
from helpers import COMMAND, mostly_long, run
from test_uci import STOCKFISH

import dicechess as dc
from dicechess import oracle
from dicechess.oracle import runs
from dicechess.oracle.cases.published import known_answer, published
from dicechess.oracle.pace import predicted
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.protocol import parse_request, reply

BIGGEST = f"perft 2 {dc.dfen(dc.START)}"


def quick(line):
    """The rules, as fast as a good engine on the published counts."""
    known = line.startswith("perft") and known_answer(parse_request(line, dc.DICE))
    return f"ok {known}" if known else reply(line)


def only(verb, engine):
    return lambda line: engine(line) if line.startswith(verb) else "unsupported"


def program(code):
    start = "import os, sys; from dicechess.oracle.verbs.protocol import reply\n"
    return shlex.join([sys.executable, "-c", start + code])


def test_real_games_are_asked_with_possible_material():
    asked = []
    report = oracle.diff(lambda line: asked.append(line) or reply(line), corners=False, cases=43)
    requests = [parse_request(line, dc.DICE) for line in asked]
    full = Counter(
        each.verb
        for each in requests
        if each.board.move_number > 2 and len(dc.pieces(each.board)) > 24
    )
    assert report and all(
        full[verb] > 3 for verb in ("moves", "play", "next", "pseudo", "attackers")
    )
    assert (
        max(dc.dfen(each.board).split()[0].count(pawn) for each in requests for pawn in "Pp") == 8
    )
    assert report.coverage.requests == report.as_json()["coverage"]["requests"] == len(asked)
    assert report.coverage.most_pieces == 32 and "Most pieces 32" in report.summary()


def test_next_is_asked_after_each_promotion():
    board = dc.parse("8/1P6/8/7k/8/8/8/K7 w - - 0 1 PNQ")
    firsts = {str(each.turn) for each in VERBS["next"].about(board, Random(0), False)}
    assert firsts >= {"b7b8n", "b7b8q"}


@pytest.mark.long
def test_counts_rise_to_the_biggest_and_a_shallow_one_comes_again():
    asked = []
    report = oracle.diff(only("perft", lambda line: asked.append(line) or quick(line)), cases=180)
    assert report and report.coverage.largest_count == 124_300_587
    assert asked[asked.index(BIGGEST) + 1] == BIGGEST.replace("2", "1", 1)


@pytest.mark.parametrize(("request_", "count"), mostly_long(published(False).items(), 12), ids=str)
def test_the_published_counts_of_chess(request_, count):
    if int(count) < 700_000:
        assert request_.answer() == count
    elif STOCKFISH:
        asked = f"position fen {dc.dfen(request_.board)}\ngo perft {request_.depth}\n"
        assert f"searched: {count}\n" in subprocess.check_output(STOCKFISH, input=asked, text=True)
    else:
        pytest.skip("it needs Stockfish")


def test_a_big_count_in_a_users_file_is_asked(tmp_path):
    (path := tmp_path / "counts.epd").write_text(f"{dc.dfen(dc.START)}; D2 124300587")
    report = oracle.diff(only("perft", quick), positions=path)
    assert report and dict(report.counts) == {"read": 1, "asked": 1}


@pytest.mark.long
def test_a_wrong_big_count_is_told_though_it_cannot_be_shrunk(tmp_path):
    (path := tmp_path / "counts.epd").write_text(f"{dc.dfen(dc.START)}; D2 124300587")
    engine = only("perft", lambda line: "ok 124300584" if line == BIGGEST else quick(line))
    (finding,) = oracle.diff(engine, positions=path).findings
    assert (finding.request, finding.rule, finding.expected) == (BIGGEST, "perft", "124300587")


def test_time_is_predicted_from_the_slowest_of_the_biggest_work():
    assert predicted([(10, 0.5), (20_000, 0.2), (100_000, 0.1)], 10**6) == pytest.approx(10)


@pytest.mark.long
def test_a_hang_of_an_engine_that_has_done_more_at_once_is_a_failure(tmp_path):
    big = "perft 1 r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    stuck = f"perft 1 {dc.dfen(dc.START)}"
    checks = [{"ask": big, "answer": "102967"}, {"ask": stuck, "answer": "11245"}]
    entry = {
        "format": "dicechess-suite",
        "version": 1,
        "rules": "dice",
        "dfen": "startpos",
        "checks": checks,
    }
    (path := tmp_path / "suite").write_text(json.dumps(entry))
    code = f"""
for line in sys.stdin:
    if line.strip() == {big!r}: print('ok 102967', flush=True); hangs = True
    elif line.strip() != {stuck!r} or 'hangs' not in globals(): print(reply(line), flush=True)
"""
    assert "no reply" in oracle.diff(program(code), positions=path, timeout=4).failure.cause


@pytest.mark.parametrize("seconds", [1, 1000])
def test_a_count_that_times_out_gets_more_time_once(seconds, tmp_path, monkeypatch):
    monkeypatch.setattr("dicechess.oracle.pace.PATIENCE", 3)
    (path := tmp_path / "counts.epd").write_text(f"{dc.dfen(dc.START)}; D1 11245")
    code = f"""
import time
for line in sys.stdin:
    time.sleep({seconds} * (line.strip() == 'perft 1 {dc.dfen(dc.START)}'))
    print(reply(line) if 'perft' in line else 'unsupported', flush=True)
"""
    report = oracle.diff(program(code), positions=path, timeout=0.8)
    if seconds == 1:
        assert report and "too slow" in report.notes[0] and "1 asked" in report.summary()
    else:
        assert not report and "no reply within 2.4 s" in report.failure.cause


def test_a_big_count_on_which_a_file_and_its_engine_agree_is_checked(tmp_path):
    (path := tmp_path / "counts.epd").write_text("k7/8/8/8/8/8/P7/7K w - - 0 1; D2 200001")
    engine = {"perft": lambda n, dfen: reply(f"perft {n} {dfen}")[3:].replace("118525", "200001")}
    assert oracle.diff(engine, positions=path).findings[0].expected == "118525"


def test_a_count_for_which_the_rules_have_no_time_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "MOST_SECONDS", 0)
    (path := tmp_path / "counts.epd").write_text("k7/8/8/8/8/8/PP6/7K w - - 0 1; D9 200001")

    def perft(plies, dfen):
        return 200001 if plies == "9" else reply(f"perft {plies} {dfen}")[3:]

    assert "no time to check 1 count" in oracle.diff({"perft": perft}, positions=path).summary()


def test_a_file_whose_only_count_is_too_big_says_so(tmp_path):
    (path := tmp_path / "suite").write_text(json.dumps({
        "format": "dicechess-suite", "version": 1, "rules": "dice", "dfen": "startpos",
        "checks": [{"ask": "perft 9 startpos", "answer": str(10**30)}],
    }))  # fmt: skip
    with pytest.raises(dc.DiceChessError, match="too big for the engine's speed"):
        oracle.diff(reply, positions=path, timeout=1)


@pytest.mark.skipif(not shutil.which("sh"), reason="it sends a signal")
def test_a_finding_outlives_a_signal(tmp_path):
    code = f"""
for line in sys.stdin:
    if line.startswith('perft 2') and line.strip() != {BIGGEST!r}: open({str(tmp_path / "part")!r}, 'w'); input()
    print('ok 7' if line.strip() == {BIGGEST!r} else reply(line), flush=True)
"""
    command = [*COMMAND, "diff", "--engine", program(code), "--request", BIGGEST]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as diff:
        while diff.poll() is None and not (tmp_path / "part").exists():
            time.sleep(0.05)
        diff.terminate()
        assert "The engine counts 7" in diff.communicate(timeout=60)[0]
    assert diff.returncode == 128 + signal.SIGTERM


@pytest.mark.parametrize("ignore", ["", "clocks"])
def test_dice_that_are_left_after_play_are_a_finding(ignore):
    def play(turn, dfen):
        fields = dc.dfen(dc.play(dc.parse(dfen), turn)).split()
        return " ".join([*fields[: 4 if ignore else 6], dfen.split()[-1]])

    assert oracle.diff({"play": play}, ignore=ignore).findings[0].field == "dice"
    assert oracle.diff({"play": play}, ignore=f"{ignore} dice", cases=5)


def test_a_wrong_answer_to_a_probe_is_a_finding_and_a_gate_holds_it(tmp_path):
    def engine(line):
        return "ok" if line.startswith("moves 7k/8/8/8/8/8/P7/K7") else reply(line)

    assert oracle.diff(engine, cases=2).findings[0].missing == ("a2a3", "a2a4")
    oracle.diff(reply, cases=2, record=tmp_path / "right")
    assert not oracle.diff(engine, baseline=tmp_path / "right")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize(
    ("end", "code", "told"),
    [
        ("os.kill(os.getpid(), 11)", 3, "died of signal 11"),
        ("sys.exit('a leak')", 0, "exit code 1 when its input did\n  a leak"),
    ],
)
def test_how_an_engine_ends_is_judged(end, code, told):
    engine = program(f"for line in sys.stdin: print(reply(line), flush=True)\n{end}")
    result = run("diff", "--engine", engine, "--cases", 1)
    assert result.returncode == code and told in result.stderr


@pytest.mark.long
def test_a_fault_of_several_targets_is_not_hidden_by_one_of_the_a_file():
    class Three(Engine):
        def may_take_en_passant(self, state, origin, target):
            return target[0] != 0 and super().may_take_en_passant(state, origin, target)

    engine = Three("late-pawns-capture-en-passant", "only-the-first-target-is-read")
    findings = oracle.diff(engine, keep_going=True, cases=100).findings
    assert {each.situations[0] for each in findings} == {
        "en-passant",
        "several-targets",
        "late-pawn",
    }


def test_the_requests_of_a_report_are_added_to_a_baseline(tmp_path):
    engine = Engine("pawns-only-become-queens")
    baseline, report = tmp_path / "baseline", tmp_path / "report"
    oracle.diff(engine, cases=1, record=baseline)
    report.write_text(json.dumps((found := oracle.diff(engine)).as_json()))
    before = baseline.read_text().splitlines()
    for _ in range(2):
        assert oracle.diff(engine, baseline=baseline, positions=report, record=baseline)
        *kept, added = baseline.read_text().splitlines()[1:]
        assert kept == before[1:] and json.loads(added)["ask"] == found.findings[0].request
    assert found.findings[0].request in [
        each.request for each in oracle.diff(reply, baseline=baseline).mended
    ]
