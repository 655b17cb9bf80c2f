"""Each shortcut equals its plain function, under every rule set, and holds no rule of its own."""

# ruff: noqa: E501

import importlib
import inspect
import os
import pkgutil
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
from helpers import KIWIPETE, ROOT, RULE_SETS, meaningful_mixes, mostly_long
from hypothesis import given, settings
from hypothesis import strategies as st

import dicechess as dc
from dicechess import (
    attacks,
    castling,
    effects,
    layout,
    maximum,
    moves,
    odds,
    payment,
    shortcuts,
    slide,
    strategies,
    tree,
    turns,
    vectors,
)
from dicechess import board as boards
from dicechess.exploring import analysis
from dicechess.facade import views, wins
from dicechess.oracle import features
from dicechess.parallel import counting
from dicechess.text import rays
from dicechess.text.rulesets import rules_text

pytestmark = pytest.mark.skipif(shortcuts.PLAIN, reason="the shortcuts are off")


@contextmanager
def plainly():
    shortcuts.PLAIN = True
    try:
        yield
    finally:
        shortcuts.PLAIN = False


def fields(found):
    return list(found.cells), found.side, found.rules, found.rights, found.targets, found.late_pawns


def each_move(board, f):
    return [f(board, move) for move in dc.dice_moves(board)]


def each_piece(board, f):
    return [f(piece, square) for square, piece in dc.pieces(board).items()]


def some_rolls(board):
    """The board's own roll and, if that has few turns, one of its dice again."""
    return (board.dice, dc.Roll(board.dice[:1]))[: 2 if len(dc.legal_turns(board)) < 30 else 1]


def small_trees(board):
    replies = len(dc.all_moves(effects.end_turn(board)))
    if len(dc.legal_turns(board)) > 12 or replies > 20:
        return []
    is_tiny = len(dc.all_moves(board)) < 9 and replies < 6
    rolls = [board.dice, *[dc.Roll(board.dice[:1])] * (2 if is_tiny else 1)]
    root = replace(tree.unfold(board, rolls=rolls), by="turn")
    return [root[board.dice] if root.kind == "chance" else root]


def material(board):
    return sum(1 if piece.color is dc.WHITE else -1 for piece in dc.pieces(board).values()) / 32


# For each function that has a shortcut, all that it says about a board.
USES = {
    analysis.best_turns: lambda b: [analysis.best_turns(node, 3, None) for node in small_trees(b) if node.kind == "choice"],
    analysis.value_of: lambda b: [analysis.value_of(node, guess) for node in small_trees(b) for guess in (None, material)],
    attacks.all_attackers: lambda b: each_piece(b, lambda p, at: dc.all_attackers(b, at, p[0])),
    boards.board_on: lambda b: boards.board_on(b, b.dice, 3, 4, None),
    castling.castle_with: lambda b: [castling.castles_from(b, at) for at in dc.pieces(b)],
    counting.next_ply: lambda b: list(counting.next_ply(dc.unfold(b))) if dc.legal_turns(b) else [],
    dc.dice.rolls: lambda b: dc.dice.rolls(b.rules),
    dc.Move.__str__: lambda b: each_move(b, lambda _, move: str(move)),
    effects.after: lambda b: [fields(each) for each in each_move(b, effects.after)],
    effects.handed_over: lambda b: fields(effects.handed_over(b)),
    features._effect: lambda b: each_move(b, lambda _, move: features._effect(b, move)[1]),
    layout.is_over: lambda b: each_move(b, lambda _, move: layout.is_over(effects.after(b, move))),
    layout.king_square: lambda b: [layout.king_square(b, color) for color in dc.Color],
    layout.pieces: lambda b: list(layout.pieces(b)),
    maximum.fewest_left: lambda b: maximum.fewest_left(b, b.dice),
    maximum.finishes: lambda b: list(maximum.finishes(b)),
    moves.paid_moves: lambda b: (dc.dice_moves(b), dc.all_moves(b)),
    moves.safe_moves: lambda b: moves.safe_moves(b, moves.all_moves(b)),
    odds.winning_rolls: lambda b: odds.winning_rolls(b) if len(dc.all_moves(b)) < 10 else (),
    payment.spend: lambda b: each_move(b, lambda _, move: payment.pay(b.dice, b, move)),
    rays.rays_of: lambda b: each_piece(b, rays.rays_of),
    slide.slide: lambda b: each_piece(b, lambda _, at: slide.slide_all([[1, 1], (0, 1)], at)),
    tree.count_lines: lambda b: tree.perft(b, rolls=some_rolls(b)),
    turns.Turns.__len__: lambda b: len(dc.legal_turns(b)),
    turns.legal_moves: dc.legal_moves,
    turns.successors: dc.successors,
    vectors.crossed: lambda b: each_move(b, lambda _, move: castling.span(move)),
    vectors.moving_vectors: lambda b: each_piece(b, lambda piece, _: vectors.moving_vectors(piece)),
    vectors.step_toward: lambda b: each_move(b, lambda _, move: vectors.step_toward(*move[:2])),
    views.nth_turn: lambda b: [views.nth_turn(b, index) for index in (0, 1, 17, 500)],
    wins.winning_turns: lambda b: list(wins.winning_turns(b)),
}  # fmt: skip


@st.composite
def small_boards(draw, rules, most):
    """At the start of a turn or in the middle of one, with few enough turns for the plain rules."""
    board = draw(strategies.boards(rules=rules).filter(lambda b: len(dc.legal_turns(b)) < most))
    if len(board.dice) > 1 and dc.legal_moves(board) and draw(st.integers(0, 3)) == 3:
        begun = dc.step(board, draw(st.sampled_from(dc.legal_moves(board))))
        return begun if begun.dice else board
    return board


def test_every_shortcut_is_tested_here():
    for module in pkgutil.walk_packages(dc.__path__, "dicechess."):
        importlib.import_module(module.name)
    assert {marked for _, marked in shortcuts.MARKED} == set(USES)


def assert_fast_equals_plain(board):
    for function, use in USES.items():
        fast = use(board)
        with plainly():
            assert use(board) == fast, inspect.unwrap(function)


@pytest.mark.parametrize("rules", RULE_SETS[::2], ids=rules_text)
@settings(max_examples=3)
@given(data=st.data())
def test_fast_equals_plain(rules, data):
    assert_fast_equals_plain(data.draw(small_boards(rules, 12)))


@pytest.mark.long
@pytest.mark.parametrize("rules", [*RULE_SETS, *list(meaningful_mixes())[::97]], ids=rules_text)
@settings(max_examples=12)
@given(data=st.data())
def test_fast_equals_plain_on_more_boards_and_mixes(rules, data):
    assert_fast_equals_plain(data.draw(small_boards(rules, 150)))


def test_counting_all_rolls_equals_plain():
    board = dc.parse("4k3/8/8/1pP5/8/8/8/K7 w - b6")
    fast = dc.perft(board, depth=1)
    with plainly():
        assert dc.perft(board, depth=1) == fast


def test_no_answer_depends_on_how_many_rule_sets_came_before():
    code = """
import itertools, dicechess as dc
for a, b, c, d in itertools.product([False, True], repeat=4):
    rules = dc.Rules(late_en_passant=a, max_dice=b, chess960=c, castling=["both", "king"][d])
    print(dc.king_capture_odds(dc.parse("k7/8/8/8/8/8/8/R5NK w", rules=rules)))
    print(dc.king_capture_odds(dc.parse("K7/8/8/8/8/8/8/r5nk b", rules=rules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"91/216"] * 32


ASK = f"""
import dicechess as dc
from dicechess.validate import validate
for text, rules in [("{KIWIPETE} PK", "dice"), ("4k3/8/8/1pP5/8/8/8/4K2R w K b6 0 1 PRK", "dice"),
                    ("{KIWIPETE}", "chess"), ("4k3/3P4/8/8/8/8/8/K7 w - - 0 1 P", dc.Rules(2))]:
    board = dc.parse(text, rules=rules)
    assert all(validate(board, move) for move in dc.legal_moves(board))
    print(dc.legal_moves(board), list(dc.legal_turns(board)), len(dc.legal_turns(board)))
print(dc.king_capture_odds(board))
"""
CHANGED_RULES = {
    "a landing reads the rule set": (
        "validate.py",
        "vectors.is_within_reach(",
        "(at.layout.rules.dice != 3 or at.step.target.file != 5) and vectors.is_within_reach(",
    ),
    "a landing reads a far square": (
        "validate.py",
        "vectors.is_within_reach(",
        "not piece_at(at.layout, Position(2, 5)) and vectors.is_within_reach(",
    ),
    "castling is cheaper": ("payment.py", '"both": (KING, ROOK)', '"both": (KING,)'),
    "nobody keeps a target": ("enpassant.py", "if victim(target) not in gone", "if False"),
}


@pytest.mark.parametrize("name", mostly_long(zip(CHANGED_RULES), 4))
def test_a_changed_rule_changes_fast_and_plain_answers_alike(name, tmp_path):
    def answers(folder, plain):
        environment = os.environ | {"DICECHESS_PLAIN": plain}
        return subprocess.check_output([sys.executable, "-c", ASK], cwd=folder, env=environment)

    file, old, new = CHANGED_RULES[name]
    source = shutil.copytree(ROOT / "dicechess", tmp_path / "dicechess") / file
    assert old in source.read_text("utf-8")
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    assert answers(tmp_path, "") == answers(tmp_path, "1") != answers(ROOT, "")
