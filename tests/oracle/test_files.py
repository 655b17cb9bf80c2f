"""The files that services, suites and people really write."""

import json
import re
import shlex

import pytest
from helpers import COMMAND, ROOT, mostly_long, run

import dicechess as dc
from dicechess import games, oracle
from dicechess.oracle.cases.files import read_positions
from dicechess.oracle.verbs.protocol import reply

FILES = ROOT / "tests" / "data" / "files"
KINGS = "7k/8/8/8/8/8/8/K7 w - -"


def verdicts(path, **options):
    return [
        each.error or (each.fault and each.fault.rule) for each in oracle.replay(path, **options)
    ]


def rewritten(tmp_path, name, change):
    game = json.loads((FILES / name).read_text())
    change(game)
    (tmp_path / name).write_text(json.dumps(game))
    return tmp_path / name


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("analytics-download.json", None),
        ("archive.json", None),
        ("unusable-targets-left-out.json", None),
        ("null-for-a-pass.json", None),
        ("clock-draw-at-turn-4.json", "result"),
        ("checkmate-in-dice-chess.json", "result"),
    ],
)
def test_a_record(name, verdict):
    assert verdicts(FILES / name) == [verdict]


def test_a_download_may_have_digits_for_dice_and_null_for_positions(tmp_path):
    def change(game):
        for turn in game["turns"]:
            digits = "".join(str("PNBRQK".index(die.upper()) + 1) for die in turn["dice_sorted"])
            turn.update(dice_sorted=digits, position_fen=None, position_after_fen=None)

    name = "analytics-download.json"
    assert [*games.read(rewritten(tmp_path, name, change))] == [*games.read(FILES / name)]


def test_leaving_out_a_usable_target_is_wrong_unless_it_is_ignored(tmp_path):
    turn = {"activeColor": "w", "dice": [1, 5, 5], "moves": ["e2e4"]}
    game = {"initialDfen": "k7/8/8/8/3p4/8/4P3/7K", "turns": [turn]}
    turn["fenAfter"] = "k7/8/8/8/3pP3/8/8/7K b - - 0 1"
    (tmp_path / "g").write_text(json.dumps(game))
    assert verdicts(tmp_path / "g") == ["stored-position"]
    assert run("replay", tmp_path / "g", "--ignore", "targets").returncode == 0


@pytest.mark.parametrize("stray", ["[INFO] saving", "{", "[", '"title', "3 games"])
def test_one_stray_line_never_hides_the_games_below_it(tmp_path, stray):
    first, *others = verdicts(FILES / "line-above-the-games.jsonl")
    assert "line 1" in first and others == [None, None]
    lines = (FILES / "line-above-the-games.jsonl").read_text().splitlines()
    (tmp_path / "g").write_text("\n".join([stray, *lines[1:]]))
    assert [each for each in verdicts(tmp_path / "g") if not each] == [None, None]


def diff_file(path, rules="chess"):
    asked, rules = [], dc.parse("startpos", rules=rules).rules
    engine = lambda line: asked.append(line) or reply(line, rules)  # noqa: E731
    return oracle.diff(engine, positions=path, rules=rules), asked


@pytest.mark.parametrize("name", ["nul-at-line-ends.epd", "blocks.perft", "commas.txt"])
def test_both_counts_are_asked(name):
    report, asked = diff_file(FILES / name)
    assert {f"perft {depth} {KINGS} 0 1" for depth in (1, 2)} <= set(asked)
    assert "2 read, 2 asked, 0 skipped." in report.summary() and not report.notes


def test_a_deep_count_alone_is_asked_and_a_wrong_one_gets_a_note():
    report, asked = diff_file(FILES / "only-a-deep-count.epd")
    assert f"perft 3 {KINGS} 0 1" in asked and "(9999, not 54)" in report.notes[0]


def test_the_summary_says_why_a_count_is_skipped(tmp_path):
    (tmp_path / "p").write_text(f"{KINGS} ;D1 3 ;D15 9000000000000\n")
    told = "2 read, 1 asked, 1 skipped (1: too big for the engine's speed and --timeout)"
    assert told in diff_file(tmp_path / "p")[0].summary()


@pytest.mark.parametrize(
    "text",
    [
        f"fen,depth,nodes\n{KINGS},2.0,9.0",
        f"FEN\tD2\n{KINGS}\t9",
        f'{{"fen": "{KINGS}", "depth": 2, "nodes": 9}}',
        f"id\xa0kings\nepd\xa0{KINGS}\nperft\xa02\xa09",
    ],
)
def test_a_count_in_other_layouts(tmp_path, text):
    (tmp_path / "p").write_text(text, "utf-8")
    (given,) = read_positions(tmp_path / "p", dc.CHESS)
    assert [(request.depth, count) for request, count in given.stated] == [(2, "9")]


def test_epd_gives_the_clocks_and_other_opcodes_are_ignored():
    notes = []
    (given,) = read_positions(FILES / "other-opcodes.epd", dc.CHESS, notes.append)
    assert (given.board.clock, given.board.move_number, notes) == (40, 33, [])


@pytest.mark.parametrize("skipped", [0, 1])
def test_dice_in_a_second_column_are_read_with_or_without_the_header(tmp_path, skipped):
    lines = (FILES / "dice-in-a-second-column.csv").read_text().splitlines()
    (tmp_path / "p").write_text("\n".join(lines[skipped:]))
    assert [str(each.board.dice) for each in read_positions(tmp_path / "p", None)] == ["PRK"]


@pytest.mark.parametrize(
    "flags", mostly_long(zip([["--keep-going"], [], ["--keep-going", "--jobs", 2]]), 3)
)
def test_a_typo_does_not_drop_the_finding_before_it(flags):
    engine = shlex.join([*COMMAND, "serve", "--rules", "dice-late-ep"])
    path = FILES / "typo-after-a-finding.txt"
    result = run("diff", "--engine", engine, "--positions", path, *flags)
    assert "extra    g4g5,g5f6" in result.stdout
    assert (result.returncode, "line 3" in result.stderr) == ((2, True) if flags else (1, False))


@pytest.mark.parametrize("text", [f"{KINGS} 0 1;", f'[FEN "{KINGS} 0 1"]', f"position fen {KINGS}"])
def test_a_position_in_its_wrapping(text):
    assert dc.dfen(dc.parse(text)) == f"{KINGS} 0 1"


LATE = "k7/8/8/5p2/6P1/8/8/7K w - f6 0 1"


@pytest.mark.parametrize(
    "name",
    [
        *("hash-in-a-cell.csv", "empty-first-cell.csv", "numbered-rows.csv", "index-column.csv"),
        *("markdown-table.txt", "title-and-total.csv", "positions-under-a-key.json"),
    ],
)
def test_no_row_of_a_table_vanishes(name):
    assert dc.dfen([*read_positions(FILES / name, None)][-1].board) == f"{LATE} PP"
    report = oracle.diff(lambda line: reply(line, dc.DICE_LATE_EP), positions=FILES / name)
    assert len(report.findings) == 1


def read_text(tmp_path, text):
    (tmp_path / "p").write_text(text, "utf-8")
    notes = []
    return [
        dc.dfen(each.board) for each in read_positions(tmp_path / "p", None, notes.append)
    ], notes


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (f"name,fen,dice\nID 3,{LATE},PP", []),
        (f"fen,dice\n{LATE},11.0 # a float from pandas", []),
        (f"Run of 12/26,,\n\nfen,dice\n{LATE},PP\nTotal,1", [1, 5]),
        (f"fen;dice\n#{LATE};P\n{LATE};PP\n;K", [2, 4]),
        (f"# columns are name, fen, dice\n{LATE} PP", []),
        (f'["{LATE} PP"]', []),
    ],
)
def test_each_row_is_read_or_named(tmp_path, text, skipped):
    found, notes = read_text(tmp_path, text)
    assert found == [f"{LATE} PP"]
    assert [int(n) for note in notes for n in re.findall(r"line (\d+): skipped", note)] == skipped


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((FILES / "impossible-with-an-opcode.epd").read_text(), "a pawn cannot stand on a8"),
        (f"{KINGS.replace('- -', 'X -')} bm Kb1;", "castling"),
        (f'fen,note\n{LATE},"oops\n{LATE},b', "line 2: row: a quote is not closed"),
        (f"A title\n{LATE}", "line 1: placement"),
        ("x" * 200_000, "limit of 128 KiB"),
    ],
    ids=lambda each: each[:20],
)
def test_a_list_that_cannot_be_read_names_the_cause(tmp_path, text, message):
    with pytest.raises(dc.ParseError, match=message):
        read_text(tmp_path, text)
