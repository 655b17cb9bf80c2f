"""Where a sheet ends, what is a sheet, and that what we write reads back."""

import json
import warnings
from itertools import repeat

import pytest
from helpers import ROOT, run
from hypothesis import given
from hypothesis import strategies as st

import dicechess as dc
from dicechess import games, oracle
from dicechess.games.records.writing import to_json

FILES = ROOT / "tests" / "data" / "files" / "sheets"
ONE, TWO = "1. (PBQ) e4 Qh5 Bc4", "1. (NQQ) Nf3 (NQQ) Nf6 2. (QQQ) pass"
KINGS = '[FEN "7k/8/8/8/8/8/8/K7"]'


def summary(game):
    return len(game), dict(game.tags), [each.text for each in game.comments]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "empty-game",
            [
                (0, {"White": "Ann", "Black": "Bo", "Round": "1"}, []),
                (2, {"White": "Cy", "Black": "Di"}, []),
            ],
        ),
        ("bad-tag", [(1, {"White": "Ann", "Round": "3", "Black": "Bo"}, [])]),
        ("quote-in-tag", [(1, {"Event": 'The "Lucky Six" evening', "White": "Ann"}, [])]),
        ("dashes-pass", [(4, {}, [])]),
        ("bare-number", [(3, {}, [])]),
        ("glued", [(2, {}, [])]),
        ("headings", [(1, {}, ["Game 1"]), (1, {}, ["Game 2"])]),
    ],
)
def test_the_sample_files(name, expected):
    assert list(map(summary, games.read(FILES / f"{name}.txt"))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f'[A "1"]\n{KINGS}\n\n[B "2"]\n[A "3"]\n{ONE}',
            [(0, {"A": "1"}, []), (1, {"B": "2", "A": "3"}, [])],
        ),
        (f'[A "1"]\n\n[B"2"]\n\n{ONE}', [(1, {"A": "1", "B": "2"}, [])]),
        (
            f"{ONE} * {{a}}\n{{resign}}\n{ONE} *\n{{b c}}",
            [(1, {}, ["a"]), (1, {}, ["resign", "b c"])],
        ),
        (f"{TWO}\n{{a}}\n\n{{b}}\n\n{ONE}", [(3, {}, ["a"]), (1, {}, ["b"])]),
        (f'{ONE}\n\n; b\n[A "C:\\x\\"]\n{ONE}', [(1, {}, []), (1, {"A": "C:\\x\\"}, ["b"])]),
        ("```pgn\n1) (NQQ) Nf3$1(QQQ)Z0 2(QQQ)--!*\n```", [(3, {}, ["$1", "!"])]),
        (f'{{"Nice", he said}} {ONE}', [(1, {}, ['"Nice", he said'])]),
    ],
)
def test_where_a_game_ends_and_a_token(text, expected, tmp_path):
    (tmp_path / "g").write_text(text)
    assert list(map(summary, games.read(tmp_path / "g"))) == expected


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ((FILES / "title-line.txt").read_text(), "score sheet: 'Sunday' has no dice"),
        ("# Notes\n* milk\n* eggs (6)\n1. shop\n", "neither JSON nor a score sheet"),
        ("{turns: []}", "neither JSON nor a score sheet"),
        (f'[A "1"]\n[B "2\n[C "3"]\n{ONE}', "line 2: score sheet"),
    ],
)
def test_a_file_that_is_no_sheet_gets_one_message(text, told, tmp_path):
    (tmp_path / "g").write_text(text)
    (verdict,) = oracle.replay(tmp_path / "g")
    assert told in verdict.error


def test_the_result_tag():
    assert games.parse(f'[Result "0-1"] {ONE}').outcome.winner is dc.BLACK
    with pytest.warns(UserWarning, match="Result tag says 0-1, but its moves end in 1-0"):
        (game,) = games.read(FILES / "result-tag.txt")
    assert "0-1" not in str(game) and game[:0].tags["Result"] == "*"
    assert games.add(game[:0], "PPR", "Rxh8").tags["Result"] == "1-0"


TEXTS = st.text(max_size=6) | st.sampled_from(
    [
        "",
        "$1",
        "!?",
        "±",
        "=",
        '"a": 1',
        '"a',
        "}",
        "{",
        "%",
        "1-0",
        "*",
        "resign",
        "Chess960",
        '"]',
        "\\",
        "\ufeff",
        "\udce9",
    ]
)
NAMES = st.sampled_from(["White", "Event", "Rules", "FEN", "fen", "Variant", "Result", "x1"])
PLAYED = [
    games.playout(games.random_player, games.random_player, start=dc.parse(start, rules=rules))
    for start, rules in (
        ("startpos", "dice"),
        ("r3k3/8/8/8/8/8/8/4K2R b", "one-die"),
        ("startpos", "chess"),
    )
]


@st.composite
def drawn_games(draw):
    """Comments get into a game through its JSON."""
    game = draw(st.sampled_from(PLAYED))[: draw(st.integers(0, 3))]
    record = to_json(game)
    turns = sorted(draw(st.lists(st.integers(0, len(game)), max_size=3)))
    comments = [
        {"turn": n, "move": n and max(1, len(game[n - 1])), "text": " ".join(draw(TEXTS).split())}
        for n in turns
    ]
    record["dicechess"] |= {
        "comments": comments,
        "tags": draw(st.dictionaries(NAMES, TEXTS, max_size=2)),
    }
    return record | draw(
        st.sampled_from([{}, {"result": 1}, {"result": -1, "termination": "resign"}])
    )


@pytest.mark.parametrize("layout", ["json", "sheet"])
@given(st.lists(drawn_games(), min_size=1, max_size=3))
def test_what_is_written_reads_back_or_is_refused(layout, tmp_path, records):
    (path := tmp_path / "g").write_text(json.dumps(records))
    with warnings.catch_warnings(action="ignore"):
        some = list(games.read(path))
        try:
            games.write(some, path, layout=layout)
        except dc.ParseError:
            said = [
                text
                for game in some
                for text in (*game.tags.values(), *(each.text for each in game.comments))
            ]
            is_special = any({*game.tags} - {"White", "Event", "x1"} for game in some)
            assert layout == "sheet" and (is_special or not "".join(said).isprintable())
            return
        again = list(games.read(path))
    assert [(each, each.tags, each.comments) for each in again] == [
        (each, each.tags, each.comments) for each in some
    ]


def test_the_sheets_of_the_third_release_open_as_they_did():
    stored = json.loads((ROOT / "tests" / "data" / "fixtures" / "sheets-3.json").read_text())
    found = list(games.read(ROOT / "tests" / "data" / "fixtures" / "sheets-3.txt"))
    assert [[*summary(game), dc.dfen(game.board), str(game.outcome)] for game in found] == stored


def test_resuming_keeps_the_skipped_lines(tmp_path):
    (path := tmp_path / "g").write_text('% mine\n[FEN "startpos NQQ"]\n% too\n')
    run("play", "--resume", path, "--computer", "none", stdin="Nf3\n")
    assert path.read_text().startswith("% mine\n[") and path.read_text().endswith("% too\n")
    assert len(next(games.read(path))) >= 1


def test_a_picture_replaces_only_a_picture(tmp_path):
    assert [run("show", "--svg", tmp_path / "p").returncode for _ in "12"] == [0, 0]
    (tmp_path / "g").write_text(ONE)
    assert (
        run("show", "--svg", tmp_path / "g").returncode == 2 and (tmp_path / "g").read_text() == ONE
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: dc.roll(dc.START, repeat(1)),
        lambda: dc.play(dc.roll(dc.START, "P"), repeat("e4")),
        lambda: dc.perft(dc.START, rolls=repeat("P")),
        lambda: dc.svg(dc.START, marked=repeat("a1")),
        lambda: dc.piece_at(dc.START, repeat(1)),
        lambda: dc.Roll(repeat("P")),
        lambda: dc.Turn(repeat("e2e4")),
        lambda: dc.slide.slide_all(repeat((0, 1)), (0, 0)),
        lambda: oracle.diff(print, ignore=repeat("odds")),
    ],
)
def test_an_endless_iterable_is_refused(call):
    with pytest.raises(dc.LimitError):
        call()


NAMED = '[White "Zoë É"]\n[Site "Malmö"]\n\n1. (PNB) d4 Nf3 Bg5 {très bien \u2013 ±} ½-½\n'


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_sheet_reads_alike_however_it_was_saved(encoding, end, tmp_path):
    (path := tmp_path / "sheet").write_bytes(NAMED.replace("\n", end).encode(encoding))
    (game,) = games.read(path)
    assert dict(game.tags) == {"White": "Zoë É", "Site": "Malmö"} and game.result == 0
    assert game.comments[0].text == "très bien \u2013 ±"


def test_what_we_write_is_always_utf_8(tmp_path):
    games.write(games.new(tags={"White": "Zo\udceb"}), path := tmp_path / "game")
    assert "Zo\\udceb" in path.read_bytes().decode("utf-8")


@pytest.mark.parametrize(
    ("tag", "moves", "turns"),
    [("0-0", "0-0", 1), ("0-0", "0-0 0-0 {both left}", 2), ("0-0", "O-O", 2), ("*", "0-0", 2)],
)
def test_a_double_forfeit_is_not_castling(tag, moves, turns):
    head = f'[Rules "chess"] [Result "{tag}"] [FEN "4k3/8/8/8/8/8/8/4K2R b K - 0 1"]'
    assert len(games.parse(f"{head}\n\n1... Kd7 {moves}")) == turns


@pytest.mark.parametrize(
    "tag",
    [
        '[Event\n"Club night"]',
        '[\nEvent\n"Club night"\n]',
        '[Event "Club\nnight"]',
        '[A "b"] [Event\n"Club night"] [C\n"d"]',
    ],
)
def test_a_tag_may_run_over_lines(tag, tmp_path):
    (path := tmp_path / "sheet").write_text(f"{tag}\n\n1. (PNB) d4 Nf3 Bg5 *\n" * 2)
    assert [(game.tags["Event"], len(game)) for game in games.read(path)] == [("Club night", 1)] * 2
