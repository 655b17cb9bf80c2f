"""`suite`, and the files that `diff --positions` reads."""

import json

import pytest
from faulty import Engine
from helpers import ROOT, run

import dicechess as dc
from dicechess import oracle
from dicechess.oracle.verbs.protocol import reply

FIXTURE = ROOT / "tests" / "data" / "fixtures" / "suite-1.jsonl"


def diff_file(tmp_path, content, engine=reply, **options):
    path = tmp_path / "positions"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return oracle.diff(engine, positions=path, **options)


@pytest.mark.long
def test_a_suite_is_seeded_and_an_independent_engine_agrees_with_it():
    first, again, other = (
        run("suite", "--cases", 105, *more).stdout for more in ([], ["--jobs", 2], ["--seed", 1])
    )
    assert first == again != other
    entries = [json.loads(line) for line in first.splitlines()]
    assert len(entries) == 105 and {entry["version"] for entry in entries} == {1}
    for check in (check for entry in entries[-10:] for check in entry["checks"]):
        theirs = Engine()(check["ask"]).split()[1:]
        assert sorted(theirs) == sorted(check["answer"].split()), check


def test_a_suite_of_version_1_still_opens_whole():
    asked = []
    report = oracle.diff(lambda line: asked.append(line) or reply(line), positions=FIXTURE)
    entries = [json.loads(line) for line in FIXTURE.read_text().splitlines()]
    assert (report.passed, report.cases, report.notes) == (True, len(entries), ())
    assert {check["ask"] for entry in entries for check in entry["checks"]} <= set(asked)


def test_a_suite_that_a_tool_has_rewritten_reads_alike(tmp_path):
    entries = [json.loads(line) | {"version": "1"} for line in FIXTURE.read_text().splitlines()]
    assert diff_file(tmp_path, json.dumps(entries, indent=2)).cases == len(entries)


def test_a_finding_of_version_1_still_replays():
    (stored,) = json.loads((FIXTURE.parent / "diff-1.json").read_text())["findings"]
    report = oracle.diff(Engine("late-pawns-capture-en-passant"), request=stored["request"])
    (finding,) = json.loads(json.dumps(report.as_json()))["findings"]
    assert set(stored) <= set(finding)
    assert all(finding[key] == stored[key] for key in ("dfen", "rule", "expected", "actual"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_list_of_dfens_with_comments_and_blank_lines(tmp_path, encoding):
    text = "# café\r\n\r\nk7/6P1/8/8/8/8/8/7K w - - 0 9 P  # promotes\r\n7k/8/8/8/8/8/8/K7\r\n"
    assert diff_file(tmp_path, text.encode(encoding)).cases == 2
    report = diff_file(tmp_path, text.encode(encoding), Engine("pawns-only-become-queens"))
    assert report.findings[0].rule == "promotion"


@pytest.mark.parametrize(
    "tail", [" 0 1 ;D1 20 ;D2 400 ;D6 119060324", "; D1 20; D2 400;", ' D1 20; D2 400; id "a";']
)
def test_an_epd_file_asks_for_its_counts(tmp_path, tail):
    epd = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -" + tail
    assert diff_file(tmp_path, epd, rules="chess").notes == ()
    assert (
        "is not that of these rules"
        in diff_file(tmp_path, epd.replace("400", "401"), rules="chess").notes[0]
    )


def test_under_chess_a_position_with_the_waiting_king_attacked_is_skipped(tmp_path):
    report = diff_file(tmp_path, "k7/8/8/8/8/8/8/R6K w\nk7/8/8/8/8/8/8/R6K b", rules="chess")
    assert report.cases == 1 and "line 1: skipped" in report.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing\n", "holds no position"),
        ("\n8/8 w\n", "line 2: placement"),
        ("k7/8/8/8/8/8/8/7K w - - ;D1 three", "is not a count"),
        ('{"format": "dicechess-suite", "version": 2}', "reads version 1 only, not 2"),
        ('{"format": "dicechess-suite", "vers', "line 1, column"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_place_and_the_cause(tmp_path, content, message):
    with pytest.raises(dc.ParseError, match=message):
        diff_file(tmp_path, content)
