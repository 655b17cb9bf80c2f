"""Edit a rule in a copy of the package, and every answer follows, in both modes."""

# ruff: noqa: E501

import compileall
import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, mostly_long

from dicechess.plumbing.sources import edited_files

ASK = """
import dicechess as dc
from dicechess.validate import validate
for text, rules in [
    ("8/8/8/4k3/4P3/8/8/K7 w - - 0 1 PK", "dice"), ("7k/8/8/1pP5/8/5n2/6P1/4K2R w K b6 0 1 PRK", "dice,dice=3"),
    ("4k3/3P4/8/8/8/1pK5/2R5/8 w - - 0 1 RK", dc.Rules(2)), ("r3k3/8/8/8/8/1p6/2P5/N3K2R w Kq", "chess"),
    ("2k5/7P/8/8/8/8/8/N6K w - - 0 1 P", "dice,dice=1"),
]:
    board = dc.parse(text, rules=rules)
    turns, tries = list(dc.legal_turns(board)), [dc.Move(a, b) for a in dc.pieces(board) for b in dc.vectors.SQUARES]
    assert {move for move in tries if validate(board, move)} >= {turn[0] for turn in turns if turn and not turn[0].promotion}
    assert all(dc.explain(board, turn).legal for turn in turns[::9])
    print(turns, len(dc.legal_turns(board)), dc.legal_moves(board), len(dc.successors(board)))
    print([validate(board, move).rule for move in tries], [dc.all_attackers(board, at, "w") for at in dc.pieces(board)])
    if len(dc.all_moves(board)) < 10 or not board.dice:
        print(dc.king_capture_odds(board), dc.analyse(board, depth=1), dc.perft(dc.edit(board, dice="-"), depth=1))
"""
PAID = """    return tuple(
        move
        for origin, piece in pieces(layout)
        if own_piece_only(layout, piece) and has_die(dice, layout.rules, piece.kind)
        for move in piece_moves(layout, piece, origin)
        if can_pay(dice, layout, move)
    )"""
SAFE = "    return tuple(move for move in moves if no_self_check(layout, move))"
ONLY_CAPTURES = "\n    return tuple(m for m in found if layout.cells[8 * m.target.file + m.target.rank]) or found"
JOINED = "tuple(sorted({*along_rays, *castlings(layout, origin)}))"
REACH = "    return len(crossed(at.origin, at.step)) < most"
EDITS = {
    "pawns capture ahead": ("landing.py", "    no_pawn_capture_ahead: Rule.BLOCKED,\n", ""),
    "a capture drops the dice": ("payment.py", "    return left\n", "    return NO_DICE if layout.cells[8 * move.target.file + move.target.rank] else left\n"),
    "only captures are paid": ("moves.py", PAID, PAID.replace("return", "found =") + ONLY_CAPTURES),
    "only captures are safe": ("moves.py", SAFE, SAFE.replace("return", "found =") + ONLY_CAPTURES),
    "a king in the centre wins": ("victory.py", "return not (king_square", "return (WHITE, 'king') in (layout.cells[27], layout.cells[35]) or not (king_square"),
    "no rook retreats": ("moves.py", JOINED, f"tuple(m for m in {JOINED} if piece.kind != 'rook' or m.target.rank >= origin.rank)"),
    "a piece's moves come lazily": ("moves.py", JOINED, f"(m for m in {JOINED} if m.target.file)"),
    "a knight leaps two and two": ("betza.py", '"N": (1, 2)', '"N": (2, 2)'),
    "pieces jump": ("landing.py", "    no_jumping: Rule.BLOCKED,\n", ""),
    "nothing lands on the f-file": ("landing.py", REACH, REACH + " and at.step.target.file != 5"),
    "a landing reads a far square": ("landing.py", REACH, REACH + " and not at.layout.cells[-3 - 40]"),
    "a landing counts the pieces": ("landing.py", REACH, REACH + " and (at.step.target.rank != 1 or at.layout.cells.count(None) > 59)"),
    "a landing reads the rights": ("landing.py", REACH, REACH + " and (at.step.target.rank != 3 or not at.layout.rights)"),
    "pawns become queens": ("move.py", "(KNIGHT, BISHOP, ROOK, QUEEN)\n", "(QUEEN,)\n"),
    "castling is cheaper": ("payment.py", '"both": ((KING, ROOK),)', '"both": [[KING]]'),
    "nobody keeps a target": ("enpassant.py", "if victim(target) not in gone", "if False"),
    "a win must spend every die": ("maximum.py", " or is_over(reached) or", " or"),
    "a die has no rook": ("chance.py", "rules.faces))", "rules.faces.replace('R', '')))"),
    "a function is renamed": ("moves.py", "moves_along", "along"),
}  # fmt: skip


def edited_copy(folder, file, old, new):
    source = shutil.copytree(ROOT / "dicechess", folder / "dicechess") / file
    assert old in source.read_text("utf-8")
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    return folder


def answers(folder, plain="", code=ASK):
    environment = os.environ | {"DICECHESS_PLAIN": plain}
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=environment)


@pytest.fixture(scope="module")
def usual():
    return answers(ROOT)


def test_the_searches_were_tested_against_these_rules():
    assert edited_files() == [], "run python tests/shortcuts/renew.py"


@pytest.mark.parametrize("name", mostly_long(zip(EDITS), 10))
def test_an_edit_is_followed(name, usual, tmp_path):
    copy = edited_copy(tmp_path, *EDITS[name])
    edited = answers(copy)
    assert edited == answers(copy, "1")
    assert (edited == usual) == (name == "a function is renamed")


def test_a_pawn_that_captures_ahead_attacks_and_wins_ahead(tmp_path):
    code = "import dicechess as dc; b = dc.parse('8/8/8/4k3/4P3/8/8/K7'); print(dc.in_check(b, 'b'), dc.king_capture_odds(b))"
    copy = edited_copy(tmp_path, *EDITS["pawns capture ahead"])
    assert answers(copy, code=code).split() == [b"True", b"91/216"]


SEARCHING = "import dicechess as dc, sys; print(dc.perft(dc.START, rolls='N'), 'dicechess.shortcuts.searches' in sys.modules)"


def test_a_comment_or_a_docstring_is_no_edit(tmp_path):
    copy = edited_copy(tmp_path, "moves.py", 'All are sorted."""', 'Sorted."""\n# A thought.')
    assert answers(copy, code=SEARCHING).split() == [b"4", b"True"]


def test_the_solver_refuses_edited_rules_and_numpy_waits_for_it(tmp_path):
    code = "import dicechess as dc, sys\ntry: dc.solve(dc.parse('k7/8/8/8/8/8/8/7K'))\nexcept dc.DiceChessError as error: print(error, 'numpy' in sys.modules)"
    assert b"not been tested on these rules False" in answers(
        edited_copy(tmp_path, *EDITS["pieces jump"]), code=code
    )


def test_a_zip_keeps_its_searches(tmp_path):
    archive = shutil.make_archive(tmp_path / "package", "zip", ROOT, "dicechess")
    code = f"import sys; sys.path.insert(0, {archive!r}); {SEARCHING}; print('.zip' in dc.__file__)"
    assert answers(tmp_path, code=code).split() == [b"4", b"True", b"True"]


@pytest.mark.parametrize("damage", ["blank line", "no list", "no sources"])
def test_a_copy_that_cannot_be_checked_says_so(damage, tmp_path):
    package = shutil.copytree(ROOT / "dicechess", tmp_path / "dicechess")
    listed = package / "shortcuts" / "tested.txt"
    listed.write_text(listed.read_text() + "\n\n")
    if damage == "no list":
        listed.unlink()
    if damage == "no sources":
        compileall.compile_dir(package, legacy=True, quiet=2)
        for source in package.rglob("*.py"):
            source.unlink()
    code = f"import sys; sys.stderr = type('Terminal', (), {{'isatty': lambda: 1, 'write': print, 'flush': int}}); {SEARCHING}"
    told = answers(tmp_path, code=code)
    assert b"edited" not in told and (b"cannot be checked" in told) == (damage != "blank line")
    assert told.split()[-2:] == [b"4", str(damage == "blank line").encode()]


def test_games_throw_what_an_edit_of_chances_says(tmp_path):
    edit = (
        "chances_of(dice_to_throw(real(Board, board)))",
        "{Roll('NNN'): Fraction(9, 10), Roll('PPP'): Fraction(1, 10)}",
    )
    code = "import dicechess as dc, random; from dicechess.games.throwing import thrown; chance = random.Random(1); print(*(thrown(dc.START, chance).dice for _ in range(400)))"
    rolls = answers(edited_copy(tmp_path, "chance.py", *edit), code=code).split()
    assert set(rolls) == {b"NNN", b"PPP"} and 340 < rolls.count(b"NNN") < 380


@pytest.mark.skipif(os.name == "nt", reason="it needs a pseudo-terminal")
def test_only_a_terminal_is_told_and_only_once(tmp_path):
    copy = edited_copy(tmp_path, *EDITS["pieces jump"])
    command = [sys.executable, "-m", "dicechess", "perft", "--rolls", "N,n", "--jobs", "2"]
    options = {"cwd": copy, "stdout": subprocess.DEVNULL, "env": os.environ | {"DICECHESS_PLAIN": ""}}  # fmt: skip
    assert subprocess.run(command, stderr=subprocess.PIPE, check=True, **options).stderr == b""
    screen, terminal = os.openpty()
    subprocess.run(command, stderr=terminal, check=True, **options)
    told = os.read(screen, 10_000)
    assert told.count(b"you have edited landing.py") == 1 and b"renew.py" in told


@pytest.mark.long
def test_the_tutorials_edit_gives_what_it_shows(tmp_path):
    section = (ROOT / "docs" / "tutorial.md").read_text("utf-8").split("Change a rule")[1]
    patch, session = re.findall(r"^```(?:diff|text)\n(.*?)^```", section, re.S | re.M)[:2]
    old, new = ("".join(line[1:] for line in patch.splitlines(True) if line[0] != out) for out in "+-")  # fmt: skip
    (tmp_path / "session.txt").write_text(session, "utf-8")
    code = "import doctest, dicechess as dc; print(doctest.testfile('session.txt', False, globs={'dc': dc}, optionflags=doctest.ELLIPSIS).failed)"
    assert answers(edited_copy(tmp_path, "moves.py", old, new), code=code).strip() == b"0"
    assert "house-rule" in session


@pytest.mark.long
def test_searches_that_disagree_are_not_turned_on_again(tmp_path):
    copy = edited_copy(tmp_path, *EDITS["only captures are safe"])
    shutil.copytree(ROOT / "tests", copy / "tests")
    shutil.copy(ROOT / "pyproject.toml", copy)
    environment = os.environ | {"PYTHONPATH": str(copy)}
    command = [sys.executable, "tests/shortcuts/renew.py"]
    result = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    assert result.returncode and "they stay aside" in result.stderr and "assert ask() ==" in result.stdout  # fmt: skip
    tested = "dicechess/shortcuts/tested.txt"
    assert (copy / tested).read_text() == (ROOT / tested).read_text()
