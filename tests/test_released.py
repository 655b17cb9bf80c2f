"""What the first release did, and what it stored, still works."""

import base64
import json
import pickle

import pytest
import released
from helpers import ROOT

RECORD = json.loads((ROOT / "tests" / "fixtures" / "release-1.json").read_text())


def loaded(text):
    return pickle.loads(base64.b64decode(text))


@pytest.mark.parametrize(
    ("module", "names"), RECORD["surface"].items(), ids=list(RECORD["surface"])
)
def test_every_name_takes_the_arguments_that_it_took(module, names):
    today = released.surface(module)
    for name, parameters in names.items():
        assert today[name][: len(parameters)] == parameters, name


@pytest.mark.parametrize("command", RECORD["flags"])
def test_every_flag_is_there(command):
    assert set(RECORD["flags"][command]) <= set(released.flags(command))


@pytest.mark.parametrize("line", RECORD["outputs"])
def test_a_command_writes_what_it_wrote(line):
    assert released.output(line) == RECORD["outputs"][line]


@pytest.mark.parametrize("expression", RECORD["values"])
def test_a_value_is_what_it_was_and_its_pickle_opens(expression):
    text, stored = RECORD["values"][expression]
    today, old = released.evaluate(expression), loaded(stored)
    assert released.described(today) == released.described(old) == text
    assert old == today or isinstance(today[0], Exception)


def test_a_stored_listing_still_takes_text():
    assert "O-O" in loaded(RECORD["values"]["dc.legal_moves(rolled)"][1])
    assert "queen" in loaded(RECORD["values"]["dc.rolls(dc.Rules(1))"][1])


def test_a_stored_report_opens_whole():
    expected, stored = RECORD["report"]
    report = loaded(stored)
    today = json.loads(json.dumps(report.as_json()))
    assert expected["findings"][0].items() <= today.pop("findings")[0].items()
    assert all(today[key] == value for key, value in expected.items() if key != "findings")
    assert "max-dice" in str(report) and not report
