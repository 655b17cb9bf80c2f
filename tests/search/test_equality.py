"""Each search equals its plain function, under every rule set."""

import runpy
import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
import second_opinion
from helpers import ROOT, RULE_SETS, few_or_many, meaningful_mixes
from hypothesis import given, settings
from hypothesis import strategies as st
from toolz import concat

import dicechess as dc
from dicechess import house
from dicechess.analysis import expectimax
from dicechess.analysis.expectimax import best_turns, value_of
from dicechess.evaluation import is_settled
from dicechess.house.kinds import KINDS_OF_RULE
from dicechess.house.rule import HouseRule
from dicechess.model.board import with_dice
from dicechess.model.rule_set import is_one_move
from dicechess.notation.rule_sets import NAMES, rules_text
from dicechess.oracle.cases.corners import corner_boards
from dicechess.oracle.cases.positions import after_random_turns, position
from dicechess.rules import effects
from dicechess.search import choice
from dicechess.search.choice import lines_below

MARKS = list(KINDS_OF_RULE)
EXAMPLES = [each for each in runpy.run_path(str(ROOT / "examples" / "house_rules.py")).values() if isinstance(each, HouseRule)]  # fmt: skip
MIXES = list(meaningful_mixes())


DISAGREE = "The searches disagree with the rules. If you have edited a rule, set DICECHESS_PLAIN=1."


def in_mode(is_plain, ask):
    with patch.object(choice, "PLAIN", is_plain):
        return ask()


def material(board):
    men = dc.pieces(board).values()
    return (
        dc.Roll([dc.PAWN]).probability * sum(1 if color is dc.WHITE else -1 for color, _ in men) / 6
    )


def attempts(board):
    """Some legal turns, each also cut short, reversed and with a move too many."""
    turns = dc.legal_turns(board)[:40:4]
    return [(), *concat((turn, turn[:-1], turn[::-1], turn + turn[-1:]) for turn in turns)]


def questions(board, is_deep):
    """For each search, what to ask so that it shows; some only where the plain rules can afford it."""
    size, width = len(dc.legal_turns(board)), len(dc.all_moves(board))
    replies = len(dc.all_moves(effects.end_turn(board)))
    bare, one = with_dice(board, dc.Roll()), dc.Roll(board.dice[:1])
    asked = {
        "allowed_moves": lambda: [choice.allowed_moves(board, dice) for dice in (board.dice, dc.Roll(dc.Kind))],
        "spare_dice": lambda: choice.spare_dice(board),
        "legal_turns": lambda: list(choice.legal_turns(board)),
        "random_turn": lambda: [choice.random_turn(board, chance) for chance in [Random(1)] * 3],
        "after_turn": lambda: [choice.after_turn(board, turn) for turn in dc.legal_turns(board)[::3]],
        "advance": lambda: [choice.advance(board, move) for move in dc.all_moves(board)[::2]],
        "successors": lambda: list(choice.successors(board).items()),
        "all_attackers": lambda: [list(choice.all_attackers(board, at, color)) for at in dc.pieces(board) for color in dc.Color],
        "in_check": lambda: [choice.in_check(board, color) for color in dc.Color],
        "pseudo_moves": lambda: [choice.pseudo_moves(board), choice.pseudo_moves(board, board.dice)],
        "must_pass": lambda: choice.must_pass(board),
        "has_no_turn": lambda: choice.has_no_turn(board),
        "is_legal": lambda: [choice.is_legal(board, dc.Turn(each)) for each in attempts(board)],
        "winning_turns": lambda: list(choice.winning_turns(board)),
        "first_moves": lambda: choice.first_moves(board),
        "count_turns": lambda: choice.count_turns(board),
    }  # fmt: skip
    if is_deep and size * replies < 150:
        rolls = [board.dice, one, one][: 3 if size * replies * width < 150 else 2]
        root = dc.unfold(bare, by="turn", **({"rolls": rolls} if one else {"depth": len(rolls)}))
        node = root[board.dice] if root.kind == "chance" else root
        asked["lines_below"] = lambda: lines_below(root)
        asked["value_of"] = lambda: [value_of(root, each) for each in (None, material)]
        if node.kind == "choice" and not is_settled(node):
            asked["best_turns"] = lambda: [best_turns(node, 3, tied=tied) for tied in (False, True)]
    if is_deep and width < (25 if is_one_move(board.rules) else 7):
        asked["winning_rolls"] = lambda: choice.winning_rolls(board)
        asked["all rolls"] = lambda: (dc.perft(bare, depth=1), dc.analyse(bare, depth=1).value)
    return asked


def boards(rules, count, most_turns):
    """Corner cases and generated boards, some in mid-turn, with few enough turns."""
    chance, corners = Random(rules_text(rules)), list(corner_boards(rules))
    chance.shuffle(corners)
    while count:
        board = corners.pop() if corners and count % 3 == 0 else position(chance, rules)
        if len(board.dice) > 1 and dc.legal_moves(board) and chance.random() < 0.2:
            begun = dc.step(board, chance.choice(dc.legal_moves(board)))
            board = begun if begun.dice else board
        if chance.random() < 0.3:
            board = replace(board, clock=chance.randrange(94, 101))
        if not dc.legal_turns(board)[most_turns:][:1]:
            count -= 1
            yield board


def assert_all_modes_agree(some):
    each = ((board, questions(board, number % 4 == 0)) for number, board in enumerate(some))
    asked = [(board, name, ask) for board, asks in each for name, ask in asks.items()]
    for board, name, ask in asked:
        assert in_mode(False, ask) == in_mode(True, ask), f"{DISAGREE} See {name} of {board!r}."
    return {name for _, name, _ in asked}


def test_every_search_is_asked_here():
    asked = assert_all_modes_agree([dc.parse("4k3/8/8/1pP5/8/8/8/K7 w - b6 0 1 P")])
    modules = vars(choice) | vars(expectimax)
    chosen = {name for name, each in modules.items() if getattr(each, "__name__", "") == "chosen"}
    assert chosen == asked - {"all rolls"}


@pytest.mark.parametrize("rules", RULE_SETS, ids=rules_text)
def test_the_modes_agree(rules):
    assert assert_all_modes_agree(boards(rules, 3, 30))


@pytest.mark.long
@pytest.mark.parametrize("rules", NAMES, ids=rules_text)
def test_the_modes_agree_on_hundreds_of_boards(rules, sweep):
    assert assert_all_modes_agree(boards(rules, sweep(200), 100))


@pytest.mark.long
@pytest.mark.parametrize("rules", [*RULE_SETS[len(NAMES) :], *MIXES[::307]], ids=rules_text)  # fmt: skip
def test_the_modes_agree_under_other_mixes(rules, sweep):
    assert assert_all_modes_agree(boards(rules, sweep(15), 100))


@st.composite
def rule_sets(draw):
    part = st.builds(
        str.__add__, st.sampled_from([*"WFDNAHCZGRBQK", "NN", "DD"]), st.sampled_from(["", "2"])
    )
    pieces = st.lists(part, min_size=1, max_size=2).map("".join)
    changes = draw(st.dictionaries(st.sampled_from(["knight", "bishop", "rook", "queen"]), pieces))
    rules = replace(draw(st.sampled_from(MIXES)), **changes)
    return (
        replace(rules, faces=draw(st.text("PNBRQK", min_size=1, max_size=7)))
        if rules.dice
        else rules
    )


@pytest.mark.parametrize("count", [6, pytest.param(80, marks=pytest.mark.long)])
def test_the_modes_agree_under_drawn_rule_sets(count, sweep):
    @settings(max_examples=sweep(count))
    @given(rule_sets())
    def agree(rules):
        assert assert_all_modes_agree(boards(rules, 4, 30))

    agree()


def assert_a_second_opinion_agrees(rules, count):
    """On full boards from random games, which plain mode cannot afford for all rolls."""
    chance = Random(rules_text(rules))
    for _ in range(count):
        start = dc.parse("startpos", rules=rules)
        board = with_dice(after_random_turns(chance, start, chance.randrange(4, 16)), dc.Roll())
        found = dc.perft(board, depth=1), choice.winning_rolls(board)
        assert found == second_opinion.count_and_winning_rolls(board), board


FULL = [dc.DICE, dc.Rules(knight="NN", rook="RD"), dc.Rules(2), dc.DICE960, dc.Rules(bishop="A"), dc.NO_KING_CAPTURE, *(dc.Rules(house=each) for each in EXAMPLES)]  # fmt: skip


@pytest.mark.parametrize(("rules", "count"), [*product(FULL[2:3], [1]), *(pytest.param(each, 6, marks=pytest.mark.long) for each in FULL)], ids=str)  # fmt: skip
def test_the_searches_of_all_rolls_agree_with_a_second_opinion_on_full_boards(rules, count, sweep):
    assert_a_second_opinion_agrees(rules, sweep(count))


CENTRE = {dc.parse_square(name) for name in ("c4", "d4", "e4", "f4", "c5", "d5", "e5", "f5")}


@st.composite
def house_rules(draw, mark):
    """Of every habit: they read squares, the whole board, attacks, the side, the history, or the list as a whole."""
    kind, number = draw(st.sampled_from(list(dc.Kind))), draw(st.integers(2, 5))
    functions = [
        (house.keeps, lambda board, moves: [m for m in moves if house.taken(board, m)] or moves),
        (house.keeps, lambda board, moves: moves[len(moves) % 2 :: number]),
        (house.allows, lambda board, move: move.origin not in house.moved(board)),
        (house.allows, lambda board, move: house.taken(board, move) != (board.side.other, kind)),
        (house.allows, lambda board, move: not dc.in_check(house.after(board, move))),
        (house.wins, lambda board, color: any(dc.piece_at(board, at) == (color, kind) for at in CENTRE)),
        (house.wins, lambda board, color: any(dc.piece_at(board, at) == (color.other, kind) for at in CENTRE)),
        (house.wins, lambda board, color: color is board.side and dc.piece_at(board, (number, number)) is not None),
        (house.wins, lambda board, color: len(house.moved(board) & CENTRE) == 1 + number % 2 and color is dc.WHITE),
        (house.wins, lambda board, color: dc.is_attacked(board, (number, 6), color) and not board.targets),
        (house.wins, lambda board, color: sum(at.rank for at, piece in dc.pieces(board).items() if piece.color is color) % 23 == number),
        (house.wins, lambda board, color: [*dc.pieces(board).values()].count((color, kind)) == 2 and len(house.moved(board)) == 2),
        (house.wins, lambda board, color: board.side is not color and dc.piece_at(board, (number, 3)) is not None),
        *((getattr(house, each.mark), each.function) for each in EXAMPLES),
        (house.adds, lambda board, square: [square + each for each in ((number - 3, 2), (0, -1), (2, 0))] if dc.piece_at(board, square).kind in (kind, dc.PAWN) else None),
        (house.changes, lambda board, move: {(number, 4): dc.piece_at(board, (number, 3)), (number, 3): dc.piece_at(board, (number, 4))} if not {move.origin.file, move.target.file} & {number} and move.promotion is None and not board.targets else {}),
        (house.changes, lambda board, move: {move.origin: (board.side.other, dc.KNIGHT)} if dc.piece_at(board, move.origin).kind is kind else {}),
        (house.ends, lambda board, move: dc.in_check(house.after(board, move), board.side.other) or move.target.rank == number),
        (house.draws, lambda board: (len(dc.pieces(board)) + len(board.targets)) % 7 == number and board.side is dc.BLACK),
        (house.pays, lambda board, move, dice, usual: usual if len(set(dice)) < len(dice) or not house.taken(board, move) else None),
        (house.pays, lambda board, move, dice, usual: dice[:2] if house.taken(board, move) or move.origin in house.moved(board) else usual),
        (house.pays, lambda board, move, dice, usual: dice[-1:] if dc.in_check(board) or move.target.rank == number else usual or [kind]),
        (house.throws, lambda board, dice: dice[:1] if dc.in_check(board) or board.move_number % 2 else (str(dc.Roll([kind, dc.KING])), *dice[1:])),
    ]  # fmt: skip
    first = draw(st.sampled_from([index for index, (hook, _) in enumerate(functions) if hook.__name__ == mark]))  # fmt: skip
    chosen = {first, *draw(st.lists(st.sampled_from(range(len(functions))), max_size=2))}
    for index in (index for index in chosen if functions[index][1].__name__ == "<lambda>"):
        functions[index][1].__name__ = f"rule_{index}"
    rules = [hook(function) for hook, function in map(functions.__getitem__, sorted(chosen))]
    bases = [dc.DICE, dc.DICE, *RULE_SETS]
    needs_dice = any(rule.mark in ("throws", "pays") for rule in rules)
    return replace(
        draw(st.sampled_from([each for each in bases if each.dice or not needs_dice])), house=rules
    )


@pytest.mark.parametrize("count", few_or_many(2, 20))
@pytest.mark.parametrize("mark", MARKS)
def test_the_modes_agree_under_drawn_house_rules(mark, count, sweep):
    @settings(max_examples=sweep(count))
    @given(house_rules(mark))
    def agree(rules):
        assert assert_all_modes_agree(boards(rules, min(count + 1, 5), 30))

    agree()


@pytest.mark.parametrize("count", [1, pytest.param(30, marks=pytest.mark.long)])
def test_the_cutoffs_agree_under_drawn_house_rules(count, sweep):
    """Each board has many turns and all rolls in reply, so most of its tree is cut off."""
    positions = ["6k1/8/2n5/8/1r6/5K2/3P4/1N6 w - - 0 1 NK", "8/1k4p1/8/8/7B/2K5/8/r7 b - - 0 1 PK"]

    @settings(max_examples=sweep(count))
    @given(st.sampled_from(MARKS).flatmap(house_rules), st.sampled_from(positions))
    def agree(rules, text):
        rules = replace(dc.Rules(2), house=rules.house)

        def ask():
            board = dc.parse(text, rules=rules)
            found = dc.analyse(board, depth=2)
            return found.value, found.best, found.tied, dc.king_capture_odds(board)

        assert in_mode(False, ask) == in_mode(True, ask), DISAGREE

    agree()


def test_a_layout_is_a_value():
    board, move = dc.roll(dc.START, "P"), dc.parse_move("e2e4")
    assert len({effects.after(board, move), effects.after(board, move)}) == 1


def test_no_answer_depends_on_how_many_rule_sets_came_before():
    code = """
import itertools, dicechess as dc
for a, b, c, d in itertools.product([False, True], repeat=4):
    rules = dc.Rules(late_en_passant=a, max_dice=b, chess960=c, castling=["both", "king"][d])
    print(dc.king_capture_odds(dc.parse("k7/8/8/8/8/8/8/R5NK w", rules=rules)))
    print(dc.king_capture_odds(dc.parse("K7/8/8/8/8/8/8/r5nk b", rules=rules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"91/216"] * 32


@house.allows
def pawns_are_safe(board, move):
    return house.taken(board, move) != (board.side.other, dc.PAWN)


@house.wins
def far_pawn(board, color):
    pawns = [at for at, piece in dc.pieces(board).items() if piece == (color, dc.PAWN)]
    return max(abs(at.rank - (color is dc.BLACK) * 7) for at in pawns) == 6


def test_a_sound_rule_is_not_blamed_for_what_an_earlier_one_forbids():
    board = dc.parse("7k/p7/8/8/8/8/7P/R6K", rules=dc.Rules(2, house=[pawns_are_safe, far_pawn]))
    assert dc.king_capture_odds(board) == 0
    assert dc.analyse(dc.roll(board, "PK")).value == 0
