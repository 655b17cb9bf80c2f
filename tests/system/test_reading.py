"""Text reads alike, however it was saved and wherever its start is cut."""

from itertools import product

import pytest
from helpers import run

import dicechess as dc
from dicechess import games, oracle
from dicechess.oracle.verbs.protocol import reply
from dicechess.system import reading

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
STARTS = ["", "% exported\n", "# coding: latin-1\n", "; "]
ENDS = ["René", "café \u2013 é\n", "René € é\n", "Müller ±", "Søren\n"]


def read_back(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    with reading.open_lines(path) as lines:
        return "".join(line for _, line in lines)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_small_file_with_accents(encoding, tmp_path):
    for start, end in product(STARTS, ENDS):
        text = f"{start}1. (NQQ) Nf3 ; {end}"
        assert read_back(tmp_path / "file", text, encoding) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:5])
def test_a_sample_cuts_no_character(encoding, tmp_path, monkeypatch):
    text = "1. (NQQ) ♘f3 ; é 🎲🎲 René 🎲"
    for size in range(8, 70):
        monkeypatch.setattr(reading, "SAMPLE", size)
        assert read_back(tmp_path / "file", text, encoding) == text


def test_a_file_that_is_cut_inside_a_character_keeps_its_earlier_names(tmp_path):
    sheet = '[White "José"]\n1. (NQQ) Nf3 *\n\n'
    (path := tmp_path / "games").write_bytes(f"{sheet * 2}; é".encode()[:-1])
    found = games.read(path)
    assert next(found).tags["White"] == "José"
    with pytest.raises(dc.ParseError, match="not whole utf-8"):
        list(found)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_a_resumed_file_keeps_its_encoding(encoding, tmp_path):
    (path := tmp_path / "game").write_text('[White "Иван"]\n1. (NQQ) Nf3', encoding)
    result = run("play", "--resume", path, "--computer", "black", "--seed", 1)
    assert ("not Unicode" in result.stderr) == (encoding == "cp1251")
    assert '[White "Иван"]' in (text := path.read_text(encoding)) and "Seed" in text


@pytest.mark.parametrize("text", ["1. (NQQ) Nf3 0.5-0.5", '[Result "0.5-0.5"] 1. (NQQ) Nf3'])
def test_two_halves_are_a_draw(text):
    assert games.parse(text).result == 0


def test_a_tag_over_two_lines_may_hold_brackets():
    assert games.parse('[Event "Open [A]\nfinal"]\n1. (NQQ) Nf3').tags["Event"] == "Open [A] final"


def test_json_may_stand_in_a_markdown_fence(tmp_path):
    games.write(game := games.parse("1. (NQQ) Nf3"), path := tmp_path / "game")
    path.write_text(f"```json\n{path.read_text()}```\n")
    assert list(games.read(path)) == [game]
    path.write_text('```json\n[{"fen": "k7/8/8/8/8/8/P7/7K"}]\n```\n')
    assert oracle.diff(reply, positions=path).cases == 1


def test_the_variant_chess960_is_followed_under_chess():
    text = '[Variant "fischerandom"] [FEN "1k6/8/8/8/8/8/8/1K5R w H - 0 1"] 1. O-O'
    assert dc.dfen(games.parse(text, rules="chess").board).startswith("1k6/8/8/8/8/8/8/5RK1")


def test_a_position_under_an_unknown_key_names_the_known_ones(tmp_path):
    (path := tmp_path / "list").write_text('[{"board": "k7/8/8/8/8/8/P7/7K"}]')
    with pytest.raises(dc.ParseError, match="position, fen, dfen or epd"):
        oracle.diff(reply, positions=path)
