import json
import os
import subprocess

import pytest
from helpers import COMMAND, ROOT, run

from dicechess import games, oracle

GAMES = ROOT / "tests" / "data" / "games"
SITE, TIMEOUT, ILLEGAL = (
    (GAMES / f"{name}.json").read_text()
    for name in (
        "legal-play-site",
        "legal-analytics-timeout-in-mid-turn",
        "illegal-turn-6-max-dice",
    )
)


def one_line(text):
    return json.dumps(json.loads(text))


@pytest.fixture
def verdicts(tmp_path):
    """For each game of a file: None if it is legal, its (turn, rule), or its error."""

    def replay(content):
        path = tmp_path / "games.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        found = oracle.replay(path)
        return [game.error or (game.fault and (game.fault.turn, game.fault.rule)) for game in found]

    return replay


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        f"[{SITE}, {ILLEGAL}, {TIMEOUT}]",
        "[\n" + ",\n".join(map(one_line, (SITE, ILLEGAL, TIMEOUT))) + "\n]",
        "\n\n".join(map(one_line, (SITE, ILLEGAL, TIMEOUT))),
        "[" + ",\n".join(map(one_line, (SITE, ILLEGAL, TIMEOUT))) + "]",
        SITE + ILLEGAL + TIMEOUT,
    ],
    ids=["list", "list-by-line", "lines", "tight-list", "joined"],
)
def test_every_way_of_saving_reads_alike(verdicts, text, encoding):
    assert verdicts(text.replace("\n", "\r\n").encode(encoding)) == [None, (6, "max-dice"), None]


@pytest.mark.parametrize(
    ("text", "old", "new", "fault"),
    [
        (SITE, '"moves": ["g8h6"]', '"moves": ["g8g6"]', (2, "no-such-move")),
        (SITE, '2, "activeColor": "Black"', '2, "activeColor": "White"', (2, "side-to-move")),
        (SITE, "w KQ d6 2 3", "w KQ - 2 3", None),  # no pawn could use it
        (SITE, "w KQ d6 2 3", "w K d6 2 3", (4, "stored-position")),
        (SITE, "w KQ d6 2 3", "w KQ d6 3 3", (4, "stored-position")),
        (SITE, "w KQ d6 2 3", "w KQkq d6", None),
        (SITE, "RN6 b - - 0 8", "RN6 w - - 0 9", None),
        (SITE, "[3, 6, 2]", '[3.0, "6", 2]', None),
        (SITE, '"result": -1', '"result": "1.0"', (16, "result")),
        (
            SITE,
            "\n]}",
            ', {"activeColor": "w", "dice": [1, 1, 1], "moves": []}]}',
            (17, "game-over"),
        ),
        (TIMEOUT, '["d8e7", "e7d6"]', "[]", None),
        (TIMEOUT, '["d8e7", "e7d6"]', '["d8e7", "e7d6", "a7a6"]', None),
        (TIMEOUT, '["d8e7", "e7d6"]', '["d8e7", "e7d6", "a7a6", "a2a3"]', (6, "not-your-piece")),
        (TIMEOUT, '["d8e7", "e7d6"]', '["d8d6"]', (6, "no-such-move")),
        (TIMEOUT, ', "c1h6"]', "]", (5, "max-dice")),
        (TIMEOUT, '"timeout"', '"draw_agreement"', (6, "result")),
        (
            TIMEOUT.replace('"e7d6"', '"e7d6", "a7a6"'),
            '"timeout"',
            '"king_captured"',
            (6, "result"),
        ),
    ],
    ids=lambda value: str(value)[:25],
)
def test_what_is_checked(verdicts, text, old, new, fault):
    assert old in text
    assert verdicts(text.replace(old, new)) == [fault]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        (" \ufeff", "it is empty"),
        ("[]", "holds no game"),
        (SITE[:700], "line 5, column"),
        ("[" * 100_000, "nested too deeply"),
        ("7", "neither JSON nor a score sheet"),
        ("[[7]]", "expected a JSON object"),
        ('{"turns": []}', "initialDfen or initial_fen: it is missing"),
        (SITE.replace("[3, 6, 2]", "[3, 6, 7]"), "game 1: turn 2: dice"),
        (SITE.replace("[3, 6, 2]", "[3, 6]"), "turn 2: dice: expected 3"),
        (SITE.replace('["g8h6"]', '[["g8h6"]]'), "turn 2: moves"),
        (SITE.replace('"g8h6"', '"g8h9"'), "turn 2: move"),
        (SITE.replace('"result": -1', '"result": true'), "result: expected 1, 0 or -1"),
        (SITE.replace('"result": -1', '"result": -1, "result": 1'), "two values"),
    ],
    ids=lambda value: value[:25],
)
def test_a_malformed_file_names_the_place_and_the_cause(verdicts, text, message):
    (error,) = verdicts(text)
    assert message in error


def test_a_damaged_line_does_not_stop_the_rest(verdicts):
    first, second, third = verdicts("\n".join(['{"turns": [', "", one_line(SITE), "oops"]))
    assert "line 1" in first and second is None and "line 4" in third


def test_exit_codes_and_reports():
    wrong = run("replay", GAMES / "illegal-turn-6-max-dice.json", "-", stdin=SITE)
    assert wrong.returncode == 1
    assert (
        "max-dice.json, game 1, turn 6: max-dice" in wrong.stdout and "8  r n b k" in wrong.stdout
    )
    mixed = run("replay", "no-such-file", "-", "--json", stdin=ILLEGAL + SITE)
    report = json.loads(mixed.stdout)
    assert (mixed.returncode, report["legal"], report["wrong"], report["malformed"]) == (2, 1, 1, 1)
    assert report["problems"][1]["rule"] == "max-dice"
    assert run("replay", "-", stdin=SITE.encode("utf-16")).returncode == 0


def test_a_closed_pipe_does_not_hide_the_verdict(tmp_path):
    (tmp_path / "games").write_text((one_line(ILLEGAL) + "\n") * 500)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "replay", tmp_path / "games"], **pipes) as process:
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_does_not_stop_the_judging(tmp_path, flags):
    (tmp_path / "games").write_text(one_line(SITE) + "\n" + one_line(ILLEGAL))
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    command = [*COMMAND, "replay", tmp_path / "games", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=unbuffered) as process:
        process.stdout.close()
        assert process.wait() == 1


def test_another_variant_is_judged_as_usual_and_gets_a_note():
    path = ROOT / "tests" / "data" / "files" / "another-variant.json"
    result = run("replay", path)
    assert result.returncode == 0 and "variant 'four-sided'" in result.stderr
    with pytest.warns(UserWarning, match="four-sided"):
        assert len(next(games.read(path))) > 4
