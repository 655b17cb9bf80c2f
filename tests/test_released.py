"""What each release did, and what it stored, still works."""

import base64
import io
import json
import pickle
import pkgutil
import re
import shlex
import sys

import pytest
import released
from helpers import ROOT, run

import dicechess as dc
from dicechess import upgrade

RECORDS = [
    json.loads(path.read_text()) for path in sorted(ROOT.glob("tests/data/fixtures/release-*"))
]

ADDED = ', in a tie| class="dicechess"| with no clock|<!-- checksum .{8} -->'  # to the text of a value, since it was stored


def each(part):
    return [
        pytest.param(key, entry, id=f"{number} {key}")
        for number, record in enumerate(RECORDS, 1)
        for key, entry in record[part].items()
    ]


def loaded(text):
    return upgrade.load(io.BytesIO(base64.b64decode(text)))


@pytest.mark.parametrize(("module", "names"), each("surface"))
def test_every_name_takes_the_arguments_that_it_took(module, names):
    today = released.surface(module)
    for name, parameters in names.items():
        kept = [each for each in parameters if each[0] != "accept"]
        in_order = [each for each in kept if each[1] != "KEYWORD_ONLY"]
        assert today[name][: len(in_order)] == in_order, name
        assert all(each in today[name] for each in kept), name


@pytest.mark.parametrize(("command", "flags"), RECORDS[-1]["flags"].items())
def test_every_flag_is_there(command, flags):
    assert set(flags) - {"--accept"} <= set(re.findall(r"--[a-z-]+", run(command, "--help").stdout))


@pytest.mark.parametrize(("line", "output"), RECORDS[-1]["outputs"].items())
def test_a_command_writes_what_it_wrote(line, output):
    result = run(*shlex.split(line), cwd=released.NAMES["GAMES"].parent)
    code, said = result.returncode, result.stdout
    if line.startswith("play"):  # the computer may play better, and a review follows the game
        assert (
            said.splitlines()[0] == output[1].splitlines()[0] and " wins (king-capture).\n" in said
        )
    else:
        assert [code, said] == output == RECORDS[0]["outputs"].get(line, output)


@pytest.mark.parametrize(("expression", "entry"), each("values"))
def test_a_value_is_what_it_was_and_its_pickle_opens(expression, entry):
    text, stored = entry
    today, old = released.evaluate(expression), loaded(stored)
    assert released.described(old) == text
    assert re.sub(ADDED, "", released.described(today)) == re.sub(ADDED, "", text)
    assert old == today or isinstance(today[0], Exception | str)


NEWER = [
    "dc.solve(dc.parse('8/8/8/8/8/8/8/Kk6 w - - 0 1 K', rules='one-die'))",
    "dc.Rules(house=[dc.house.wins(max)])",
    "games.review(games.parse('[A \"b\"] (NQQ) Nf3 {c}'))",
]


@pytest.mark.parametrize("expression", [*released.VALUES, *NEWER])
def test_a_new_pickle_opens_in_both_ways(expression):
    value = released.evaluate(expression)
    for copy in (pickle.loads(pickle.dumps(value)), loaded(released.stored(value))):
        assert released.described(copy) == released.described(value)


def test_pickles_open_where_pyrsistent_has_no_part_in_c(monkeypatch):
    values = [released.evaluate(expression) for expression in released.VALUES]
    pickles = list(map(pickle.dumps, values))
    monkeypatch.setitem(sys.modules, "pvectorc", None)
    for value, new in zip(values, pickles, strict=True):
        assert released.described(pickle.loads(new)) == released.described(value)
    for text, old in RECORDS[-1]["values"].values():
        assert released.described(loaded(old)) == text


@pytest.mark.parametrize("record", RECORDS, ids=range(1, len(RECORDS) + 1))
def test_a_pickle_of_any_public_name_opens(record):
    for place, stored in record["names"].items():
        today = pkgutil.resolve_name(place)
        assert loaded(stored) is today is pickle.loads(pickle.dumps(today)), place


@pytest.mark.parametrize("record", RECORDS, ids=range(1, len(RECORDS) + 1))
def test_a_stored_listing_still_takes_text(record):
    assert "O-O" in loaded(record["values"]["dc.legal_moves(rolled)"][1])
    assert "queen" in loaded(record["values"]["dc.rolls(dc.Rules(1))"][1])


@pytest.mark.parametrize("record", RECORDS, ids=range(1, len(RECORDS) + 1))
def test_a_stored_report_opens_whole(record):
    expected, stored = record["report"]
    report = loaded(stored)
    today = json.loads(json.dumps(report.as_json()))
    assert expected["findings"][0].items() <= today.pop("findings")[0].items()
    assert all(
        today[key] == value for key, value in expected.items() if key != "findings" and value
    )
    assert "max-dice" in str(report) and not report


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the rule was packed by Python 3.11")
def test_a_stored_house_rule_still_plays():
    for record in RECORDS[3:]:
        assert dc.outcome(dc.play(loaded(record["house"]), "Ke4")) == dc.Outcome(dc.WHITE, "hill")
    turns, board = RECORDS[4]["marks"]
    assert repr(list(dc.legal_turns(loaded(board)))) == turns


def test_a_stored_match_opens():
    text, stored = RECORDS[4]["match"]
    assert repr(loaded(stored)) == text
