"""Pictures for a slide."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest
from helpers import ROOT, run

import dicechess as dc
from dicechess import games

LESSON = ROOT / "examples" / "lesson.txt"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (2540, "2540"),
        (0.004, "0.004"),
        (Fraction(-1, 3), "-0.33"),
        ("7%", "7%"),
        ("007", "007"),
        ("<b>&", "<b>&"),
        (float("nan"), "nan"),
        (None, "None"),
    ],
)
def test_a_value_is_short_and_lies_over_the_piece(value, shown):
    parts = list(ElementTree.fromstring(dc.svg(dc.START, values={"e1": value})))
    last_piece = max(place for place, part in enumerate(parts) if part.tag.endswith("}g"))
    assert shown in [part.text for part in parts[last_piece:]]


def test_review_writes_its_plot(tmp_path):
    plot, path = games.review(next(games.read(LESSON)))._repr_svg_(), tmp_path / "plot.svg"
    assert "The turns that mattered" in run("review", LESSON, "--svg", path).stdout
    assert path.read_text() == plot == run("review", LESSON, "--svg", "-").stdout
    assert plot == (ROOT / "docs" / "pictures" / "review.svg").read_text()
    assert "several" in run("review", LESSON, LESSON, "--svg", path).stderr
    path.write_text("mine")
    assert run("review", LESSON, "--svg", path).returncode == 2 and path.read_text() == "mine"
