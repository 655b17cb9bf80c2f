"""Pictures, `odds`, `tree` and `repl`."""

import json
import runpy
import subprocess
import sys
from xml.etree import ElementTree

from helpers import KIWIPETE, ROOT, run

import dicechess as dc

SVG = "{http://www.w3.org/2000/svg}"


def labels(picture):
    found = ElementTree.fromstring(picture).iter(f"{SVG}text")
    return [(each.text, float(each.get("x")), float(each.get("y"))) for each in found]


def test_a_picture_has_a_shape_for_each_piece_and_die_and_no_glyphs():
    picture = dc.parse("k7/8/8/5pP1/8/8/8/7K w - f6 0 1 PK")._repr_svg_()
    assert len(ElementTree.fromstring(picture).findall(f"{SVG}g")) == 4 + 2
    assert picture.isascii() and picture.count("en passant target") == 1


def test_flipping_reverses_the_files_and_the_ranks():
    for flipped in (False, True):
        at = {text: (x, y) for text, x, y in labels(dc.svg(dc.START, flipped=flipped))}
        assert (at["a"][0] > at["h"][0], at["1"][1] < at["8"][1]) == (flipped, flipped)
    assert dc.diagram(run("show", KIWIPETE, "--flip").stdout) == dc.parse(KIWIPETE)


def test_arrows_are_numbered_and_a_way_back_lies_apart():
    arrows = labels(dc.svg(dc.START, turn="g1g2 g2g1"))[16:18]
    assert [text for text, _, _ in arrows] == ["1", "2"]
    assert abs(arrows[0][1] - arrows[1][1]) >= 18


def test_show_writes_a_picture(tmp_path):
    result = run(
        "show", "--dice", "P", "--turn", "e4", "--attackers", "f3", "--svg", tmp_path / "a.svg"
    )
    assert "Attackers of f3: e2 g1 g2" in result.stdout
    assert (tmp_path / "a.svg").read_text().count('fill-opacity="0.3"') == 3
    assert run("show", "--svg", tmp_path / "no" / "a.svg").returncode == 2


def test_the_pictures_in_the_docs_are_current():
    folder = ROOT / "docs" / "pictures"
    for name, picture in runpy.run_path(folder / "draw.py")["PICTURES"].items():
        assert (folder / f"{name}.svg").read_text() == picture


def test_odds_has_a_row_for_each_roll_and_its_turns_win():
    board = dc.parse("7k/8/8/8/8/8/1P6/B3K3")
    rows = [line.split(maxsplit=2) for line in run("odds", dc.dfen(board)).stdout.splitlines()[4:]]
    wins = {roll: turn for roll, _, turn in rows if turn[0] not in "-("}
    assert len(rows) == 56 and wins["PPB"] == "b2b3,a1h8"
    assert all(dc.outcome(dc.play(dc.roll(board, roll), turn)) for roll, turn in wins.items())


def test_tree_is_bounded_and_says_what_it_left_out():
    assert run("tree", "--dice", "NBQ", "--width", 3).stdout.splitlines()[1:] == [
        "|- b1a3",
        "|- b1c3",
        "|- g1f3",
        "`- ... 1 more move",
        "Nodes shown: 4. Branches left out: 1, with all that is below them.",
    ]
    assert "55 more rolls (210/216, 97.2%)" in run("tree", "--width", 1).stdout
    assert run("tree", "--depth", 51).returncode == 2


def test_tree_at_the_deepest():
    for flags in (["--width", 1, "--json"], ["--width", 56], ["--width", 1, "--dot"]):
        result = run("tree", "--depth", 50, *flags)
        assert (result.returncode, result.stderr) == (0, "")
        assert len(result.stdout.splitlines()) < 11_000


def test_tree_as_graphviz_and_as_json():
    assert run("tree", "--dice", "NBQ", "--width", 9, "--dot").stdout.count("->") == 4
    top = json.loads(run("tree", "--width", 1, "--json").stdout)
    assert (top["left_out"], top["children"][0]["probability"]) == (55, "1/36")


def test_a_node_offers_its_keys_to_ipython():
    assert dc.unfold(dc.START)["NBQ"]._ipython_key_completions_() == [
        "b1a3",
        "b1c3",
        "g1f3",
        "g1h3",
    ]


def test_the_repl_runs_its_own_examples_with_and_without_ipython():
    examples = [line.strip() for line in run("repl").stdout.splitlines()[1:4]]
    code = "import sys; sys.modules['IPython'] = None; from dicechess.cli.main import main; main()"
    typed = "\n".join(examples) + "\n"
    plain = subprocess.run(
        [sys.executable, "-c", code, "repl"], input=typed, capture_output=True, text=True
    )
    for result in (plain, run("repl", stdin=typed)):
        assert result.returncode == 0 and "Traceback" not in result.stdout + result.stderr
        assert "Black to move" in result.stdout and "max-dice" in result.stdout
