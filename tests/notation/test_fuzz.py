"""Whatever goes into a parser, only our own errors come out.

For a long run: pytest tests/text/test_fuzz.py --hypothesis-profile long
"""

import json
import re
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import count
from unittest.mock import patch

import pytest
from helpers import ROOT
from hypothesis import example, given
from hypothesis import strategies as st
from steps import CountingPattern

import dicechess as dc
from dicechess import games, oracle
from dicechess.games.records import tokens
from dicechess.games.records.saving import SaveFile, load
from dicechess.games.session import PlaySession
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.turns import parse_rolls
from dicechess.oracle.baseline import read_baseline
from dicechess.oracle.cases.files import read_positions
from dicechess.oracle.engines import uci
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.protocol import parse_request, reply

DFEN = "r3k2r/1P6/8/pPp5/8/8/4P3/R3K2R w KQkq a6c6 0 1 PRK"
SMALL = "4k3/1P6/8/pP6/8/8/8/4K2R w K a6 0 1 P"
BOARD = dc.parse(DFEN)
REACHED = dc.successors(BOARD)
GAME = (ROOT / "tests" / "data" / "fixtures" / "game-1.json").read_text()
REPORT = (ROOT / "tests" / "data" / "fixtures" / "diff-1.json").read_text()
BASELINE = (ROOT / "tests" / "data" / "fixtures" / "baseline-1.jsonl").read_text()
SUITE = (ROOT / "tests" / "data" / "fixtures" / "suite-1.jsonl").read_text().splitlines()[0]
POSITION_LISTS = [
    f"{SMALL[:-2]} ;D1 20 ;D2 400 # note\n{DFEN}",
    f'{SMALL[:-6]} hmvc 4; id "a;b"; bm e4;\n{SMALL[:-6]},3,9',
    f"id one\nepd {SMALL[:-6]}\nperft 1 3",
    f'fen,dice,d1\n"{SMALL[:-2]}",PK,7',
]
SPICE = [
    *' \t\r\n\0,;/-_=x"[]{}#08.KkPpOb\u00b2\u0130\u017f\u212a\u0663\ufeff\ud800',
    "9" * 5000,
    "pass",
]


@st.composite
def damaged(draw, *samples):
    """One of `samples` with a few pieces cut, repeated or put in; or any text at all."""
    text = draw(st.sampled_from([*samples * 9, None])) or draw(st.text())
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 4))
        new = draw(st.sampled_from([*SPICE, "", "", text[start:end] * 2]) | st.text(max_size=2))
        text = text[:start] + new + text[end:]
    return text


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 8) | st.floats() | damaged("e2e4", "w", SMALL),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


@st.composite
def reshaped(draw, text):
    """Valid JSON in which one value is replaced by any other."""
    document = place = json.loads(text)
    while True:
        key = draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and draw(st.integers(0, 3))):
            place[key] = draw(json_values)
            return json.dumps(document)
        place = place[key]


def as_files(texts):
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-16"])
    return st.builds(str.encode, texts, encodings, st.just("surrogatepass")) | st.binary(
        max_size=20
    )


@pytest.fixture
def file(tmp_path):
    return tmp_path / "input"


def usable(board):
    """What a parser accepts must be safe for the rules, and must read back."""
    with suppress(dc.IllegalMove):
        dc.legal_moves(board)
    assert dc.diagram(str(board)) == board
    return dc.dfen(dc.parse(dc.dfen(board), rules=board.rules)) == dc.dfen(board)


@given(damaged(DFEN, "startpos pawn king", "8/8/8/8/8/8/8/KP6"), st.sampled_from(["dice", "chess"]))
def test_dfen(text, rules):
    with suppress(dc.ParseError):
        assert usable(dc.parse(text, rules=rules))


@given(damaged(str(BOARD), str(dc.step(BOARD, "e2e4")) + "; late pawns b5; rules 3-1-0-0"))
def test_diagrams(text):
    with suppress(dc.DiceChessError):
        assert usable(dc.diagram(text))


@given(damaged("PNB", "[1, 2, 3]", "pawn knight", "PNB,[1,2],q"))
def test_dice_and_rolls(text):
    with suppress(dc.ParseError):
        assert all(1 <= len(roll) <= 3 for roll in parse_rolls(text))
    with suppress(dc.ParseError):
        assert 1 <= len(dc.parse_dice(text)) <= 3


@given(damaged("e2-e4,e1g1", "bxa8=Q O-O-O", "e4 Rh2 Kd1", "Rh2 Kd1 bxc6", "B2b4", "pass", "e1"))
def test_moves_and_san(text):
    with suppress(dc.ParseError):
        found = dc.explain(BOARD, text)
        assert (
            found.legal == (text in dc.legal_turns(BOARD))
            or text.strip()[:2] in dc.pieces(BOARD)
            or "is empty" in str(found)
        )
    with suppress(dc.DiceChessError):
        assert dc.play(BOARD, text) in REACHED


@given(
    damaged(*(f"{verb} {SMALL}" for verb in ("moves", "play b7b8q", "attackers e4 w", "perft P,k")))
)
def test_requests(line):
    if not re.search(r"perft\W+[0-9]", line):  # a valid deep count would take too long
        assert re.fullmatch(r"ok.*|unsupported|error [a-z-]+: .+", reply(line), re.ASCII)


def means_the_same(verb, given, right):
    if verb in ("odds", "perft"):
        return Fraction(*given) == Fraction(*right)
    if verb == "play":
        return dc.parse(" ".join(given[:6])) == dc.parse(" ".join(right))
    spelled = {word.lower() for word in given} - {"pass", "0000"}
    return spelled == {word.lower() for word in right}


@given(st.sampled_from(list(VERBS)), st.data())
def test_replies_of_an_engine(verb, data):
    argument = {
        "play": "b7b8q",
        "attackers": "a8 w",
        "perft": "P,k",
        "next": "b7b8q",
        "legal": "b7b8q",
    }.get(verb, "")
    request = f"{verb} {argument} {'7k/8/8/8/8/8/8/K7' if verb == 'odds' else SMALL}"
    asked = str(parse_request(request, dc.DICE))
    answer = data.draw(damaged(reply(request), "ok e1e1,h1h9 a1a1q b7b8k e1g1,e1g1", "error x: y"))
    report = oracle.diff(lambda line: answer if line == asked else reply(line), request=request)
    right, given = (each.split() for each in (reply(request), answer))
    if given[:1] == ["ok"] and sorted(given) == sorted(right) and verb != "play":
        assert report.passed
    elif report.passed and not answer.lstrip().startswith("unsupported"):
        assert given[0] == "ok" and means_the_same(verb, given[1:], right[1:])
    assert json.loads(json.dumps(report.as_json()))["passed"] == report.passed


@given(damaged("e2e4: 20\nNodes searched: 20", "e2e4 20\n\n20"))
def test_counts_of_a_chess_engine(text):
    """What is read stands in the text, and adds up."""
    with suppress(dc.DiceChessError):
        if divide := uci.read_divide(text.splitlines(), 1):
            digits = re.sub(r"\D", "", text)
            assert all(move in text.lower() and str(n) in digits for move, n in divide.counts)
            assert str(divide.total) in digits
            assert not divide.counts or sum(n for _, n in divide.counts) == divide.total


@given(as_files(damaged(*POSITION_LISTS, SUITE) | reshaped(SUITE)))
def test_epd_and_suites(file, content):
    file.write_bytes(content)
    with suppress(dc.ParseError):
        assert all(usable(given.board) for given in read_positions(file, None))


@given(as_files(damaged(GAME, json.dumps(json.loads(GAME))) | reshaped(GAME)))
def test_game_records(file, content):
    file.write_bytes(content)
    verdicts = list(oracle.replay(file))
    assert [each.game for each in verdicts] == list(range(1, len(verdicts) + 1)) != []
    assert all(str(file) in each.error for each in verdicts if each.error)
    with suppress(dc.ParseError):
        game, original, _ = load(
            file, PlaySession(games.new(dc.START), 0, frozenset()), RuleChoice()
        )
        SaveFile(file, "json", original, saved=None, force=True).write(game)
        assert [str(game)[-5:] for game in oracle.replay(file)] == ["legal"]


@given(damaged('[FEN "4k3/1P6/8/8/8/8/8/4K3 b"]\n1... (KNN) Kd7\n2. (PQQ) b8=Q\n1-0 {resign}'))
def test_score_sheets(text):
    with suppress(dc.DiceChessError):
        game = games.parse(text)
        assert games.parse(str(game)) == game


def steps_to_read(text, pattern=tokens.TOKEN):
    """Those of the pattern, and the calls that Python makes."""
    counting, calls = CountingPattern(pattern), count()
    with patch.object(tokens, "TOKEN", counting), suppress(dc.DiceChessError):
        games.parse(text)
    before = sys.getprofile()
    sys.setprofile(lambda *_: next(calls))
    with suppress(dc.DiceChessError):
        games.parse(text)
    sys.setprofile(before)
    return counting.steps, next(calls)


PIECES = st.sampled_from([*'[]{}()"“”\\;%$1*-. \na0', "[a ", "\n\n", '"]', "e4"])


@given(
    st.lists(PIECES, max_size=2).map("".join), st.lists(PIECES, min_size=1, max_size=4).map("".join)
)
@example("", "[a “")
@example("", "{")
@example("", "{\n")
@example("", '[a "\\"]')
@example('[a "', '" ')
def test_a_sheet_takes_steps_in_proportion_to_its_length(start, piece):
    short, long = (steps_to_read(f"1. (NQQ) Nf3 {start}{piece * times}") for times in (30, 120))
    assert all(more < 5 * fewer for fewer, more in zip(short, long, strict=True))


def test_counting_steps_shows_a_pattern_that_looks_too_far():
    greedy = re.compile(r"(?P<COMMENT><[^>]*>)|(?P<STRAY>.)")
    (short, _), (long, _) = (steps_to_read("<" * times, greedy) for times in (30, 120))
    assert long > 10 * short


@given(as_files(damaged(BASELINE) | reshaped(BASELINE.splitlines()[0])))
def test_baselines(file, content):
    file.write_bytes(content)
    with suppress(dc.DiceChessError):
        entries = read_baseline(file, RuleChoice()).entries
        assert len(entries) == BASELINE.count('"ask"') and all(
            usable(each.request.board) for each in entries
        )
