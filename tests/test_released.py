"""What each release did, and what it stored, still works."""

import base64
import io
import json
import pickle
import pkgutil
import re

import pytest
import released
from helpers import ROOT

RECORDS = [json.loads(path.read_text()) for path in sorted(ROOT.glob("tests/fixtures/release-*"))]

ADDED = ', in a tie| class="dicechess"'  # to the text of a value, since it was stored


def each(part):
    return [
        pytest.param(key, entry, id=f"{number} {key}")
        for number, record in enumerate(RECORDS, 1)
        for key, entry in record[part].items()
    ]


def loaded(text):
    return pickle.loads(base64.b64decode(text))


@pytest.mark.parametrize(("module", "names"), each("surface"))
def test_every_name_takes_the_arguments_that_it_took(module, names):
    today = released.surface(module)
    for name, parameters in names.items():
        assert today[name][: len(parameters)] == parameters, name


@pytest.mark.parametrize(("command", "flags"), RECORDS[-1]["flags"].items())
def test_every_flag_is_there(command, flags):
    assert set(flags) <= set(released.flags(command))


@pytest.mark.parametrize(("line", "output"), RECORDS[-1]["outputs"].items())
def test_a_command_writes_what_it_wrote(line, output):
    code, said = released.output(line)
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


# New pickles name these, so each keeps its place for good, or gets one in former_places.py.
PLACES = {
    "board": "board_with",
    "dice": "Roll",
    "endgames.solving": "SolvedTurns",
    "ending": "Outcome",
    "errors": "DiceChessError FaultyRule IllegalMove LimitError ParseError",
    "facade.analysis": "Analysis TurnValues exact",
    "facade.arguments": "as_dice as_move",
    "facade.edges": "IllegalEdge NoSuchEdge",
    "facade.trees": "Mapped",
    "facade.views": "Boards Chances Listing Pieces Squares",
    "games.game": "_restored",
    "games.matches": "Match",
    "games.parts": "Comment Played",
    "games.replaying": "Fault Replayed",
    "games.reviewing": "Remark Review",
    "house_rule": "HouseRule",
    "move": "Move Turn",
    "oracle.report": "Failure Finding Report",
    "pictures.drawing": "Picture",
    "piece": "Color Kind Piece",
    "plumbing.lazy": "Children",
    "plumbing.mappings": "FrozenMapping",
    "plumbing.parcels": "opened",
    "rules": "Rule Rules",
    "text.explanations": "Explanation",
    "tree": "GameTree",
    "turns": "Turns",
    "validate": "Verdict",
    "vectors": "MovingVector Position Step",
}


class ListedOnly(pickle.Unpickler):
    def find_class(self, module, name):
        if module.startswith("dicechess"):
            assert name in PLACES[module.removeprefix("dicechess.")].split(), module
        return super().find_class(module, name)


@pytest.mark.parametrize("place", PLACES)
def test_each_listed_place_holds_its_names(place):
    for name in PLACES[place].split():
        assert pkgutil.resolve_name(f"dicechess.{place}:{name}").__name__ == name


NEWER = [
    "dc.solve(dc.parse('8/8/8/8/8/8/8/Kk6 w - - 0 1 K', rules='one-die'))",
    "dc.Rules(house=[dc.house.wins(max)])",
    "games.review(games.parse('[A \"b\"] (NQQ) Nf3 {c}'))",
]


@pytest.mark.parametrize("expression", [*released.VALUES, *NEWER])
def test_a_new_pickle_names_only_listed_places(expression):
    value = released.evaluate(expression)
    copy = ListedOnly(io.BytesIO(pickle.dumps(value))).load()
    assert released.described(copy) == released.described(value)


@pytest.mark.parametrize("record", RECORDS, ids=["first", "second", "third"])
def test_a_pickle_of_any_public_name_opens(record):
    for place, stored in record["names"].items():
        today = pkgutil.resolve_name(place)
        assert loaded(stored) is today is pickle.loads(pickle.dumps(today)), place


@pytest.mark.parametrize("record", RECORDS, ids=["first", "second", "third"])
def test_a_stored_listing_still_takes_text(record):
    assert "O-O" in loaded(record["values"]["dc.legal_moves(rolled)"][1])
    assert "queen" in loaded(record["values"]["dc.rolls(dc.Rules(1))"][1])


@pytest.mark.parametrize("record", RECORDS, ids=["first", "second", "third"])
def test_a_stored_report_opens_whole(record):
    expected, stored = record["report"]
    report = loaded(stored)
    today = json.loads(json.dumps(report.as_json()))
    assert expected["findings"][0].items() <= today.pop("findings")[0].items()
    assert all(today[key] == value for key, value in expected.items() if key != "findings")
    assert "max-dice" in str(report) and not report
