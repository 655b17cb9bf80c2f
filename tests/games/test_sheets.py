"""Score sheets as people write them."""

import pytest
from helpers import ROOT, run

import dicechess as dc
from dicechess import games

FILE = ROOT / "tests" / "data" / "files" / "annotated-sheets.txt"
CLEAN = "1. (PBQ) e4 Qh5 Bc4 (QQQ) pass\n0-1"


def said(game):
    return game, dict(game.tags), game.comments


def test_a_file_of_annotated_sheets():
    first, second = games.read(FILE)
    assert first.tags == {"Event": 'The "first" lesson', "White": "A"}
    assert str(first).splitlines()[2:] == [
        "1. (PBQ) e4 Qh5 $6 {too early (the pawns can chase it)} Bc4 {a second remark}"
        " (PPN) g6 gxh5 Nf6 ∓",
        "0-1",
    ]
    assert (second.start.rules, str(second[0])) == (dc.DICE960, "c1b1")
    assert run("replay", FILE).stdout == "Games: 2 legal, 0 wrong, 0 malformed.\n"


@pytest.mark.parametrize("layout", ["json", "sheet"])
def test_tags_and_comments_pass_through_both_layouts(tmp_path, layout):
    odd = games.parse(
        '[A "\\\\ ]"] {first} 1. (NQQ) {before} Nf3?! ; a } b\n (QQQ) pass 1-0 {well done}'
    )
    assert [each.text for each in odd.comments] == ["first", "before", "?!", "a } b", "well done"]
    some = [*games.read(FILE), games.new(), odd, games.new(tags={"White": "B"})]
    games.write(iter(some), tmp_path / "g", layout=layout)
    again = list(games.read(tmp_path / "g"))
    assert [said(game)[:2] for game in again] == [said(game)[:2] for game in some]
    assert list(map(str, again)) == list(map(str, some))


@pytest.mark.parametrize(
    "text",
    [
        "1.(PBQ)e4, Qh5, Bc4 1. ... (qqq) pass 0\u20131",
        "1. (♙♗♕) e4! ♕h5?! Bc4 +- 1… (5,5,5) 0000 $2 0 - 1",
        "% exported\n{a long\n\nremark}\n(pawn bishop queen) e2-e4 Qh5 + Bc4 ± (QQQ) pass 0-1\n\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_however_it_was_typed(tmp_path, text, encoding):
    (tmp_path / "g").write_text(text, encoding, newline="\r\n")
    assert [*games.read(tmp_path / "g")] == [games.parse(text)] == [games.parse(CLEAN)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. (PBQ) e4 (1. d4 Qd3) Qh5", "variation"),
        ("1. (PBQ) e4 (d4 (c4)) Qh5", "variation"),
        ('[Rules "chess"] 1. e4 (Nf3)', "variation"),
        ("1. (PBQ) e4 {never\nclosed", "'{' is never closed"),
        (f"{CLEAN}\n\n{CLEAN}", "another game begins on line 4"),
    ],
)
def test_what_a_sheet_cannot_hold_is_refused_by_name(text, message):
    with pytest.raises(dc.ParseError, match=message):
        games.parse(text)


def test_a_wrong_sheet_does_not_hide_the_next(tmp_path):
    (tmp_path / "g").write_text(f"1. (PBQ) e4 *\n1. (PBX) e4 *\n{CLEAN}")
    assert run("replay", tmp_path / "g").stdout.endswith("1 legal, 1 wrong, 1 malformed.\n")


def test_a_part_of_a_game_keeps_its_own_comments():
    game = games.parse("{a} 1. (NQQ) Nf3 {b} (QQQ) pass {c}")
    assert str(game[:1]) == "{a}\n1. (NQQ) Nf3 {b}" and str(game[1:]).endswith(
        "1... (QQQ) pass {c}"
    )


@pytest.mark.parametrize(
    ("name", "encoding"), [("M\xfcller", "cp1252"), ("a\u200cb\u3000c \U0001f468\u200d", "utf-8")]
)
def test_a_name_in_any_script_or_code_page_is_written_back_as_utf_8(tmp_path, name, encoding):
    content = f'[White "{name}"]\n1. (NQQ) Nf3\n*\n'.encode(encoding)
    (path := tmp_path / "g").write_bytes(content)
    games.write(game := next(games.read(path)), path, layout="sheet")
    assert path.read_text("utf-8") == content.decode(encoding) and str(game).encode().startswith(
        b"[White"
    )
