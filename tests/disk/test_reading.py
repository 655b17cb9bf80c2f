"""Text reads alike, however it was saved and wherever its start is cut."""

from itertools import product

import pytest

from dicechess.disk import reading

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
