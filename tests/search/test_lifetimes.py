"""What a house rule has said lasts no longer than the call that asked."""

import gc
import os
import weakref
from random import Random

import pytest

import dicechess as dc
from dicechess import games, house, oracle
from dicechess.oracle.verbs.protocol import reply

POSITION = "7k/8/8/8/1p6/8/P7/R6K w - - 0 1 PR"
RULES = {
    house.allows: lambda on: lambda board, move: not (on() and move.target.rank == 3),
    house.keeps: lambda on: lambda board, moves: moves[on() :],
    house.adds: lambda on: lambda board, square: ["e5"] if on() else [],
    house.changes: lambda on: lambda board, move: {"e5": "R"} if on() else {},
    house.ends: lambda on: lambda board, move: on(),
    house.wins: lambda on: (
        lambda board, color: on() and dc.piece_at(board, "a4") == (color, dc.PAWN)
    ),
    house.draws: lambda on: lambda board: on() and board.side is dc.BLACK,
    house.throws: lambda on: lambda board, dice: dice[:1] if on() else dice,
    house.pays: lambda on: lambda board, move, dice, usual: usual or (on() and dice[:1]),
}


def answers(rule):
    board = dc.parse(POSITION, rules=dc.Rules(2, house=rule))
    return list(dc.legal_turns(board)), dc.perft(board, depth=2), dc.king_capture_odds(board)


@pytest.mark.parametrize("mark", RULES, ids=lambda mark: mark.__name__)
def test_a_rule_may_read_what_no_pickle_shows(mark, monkeypatch):
    rule = mark(RULES[mark](lambda: "IS_ON" in os.environ))
    before = answers(rule)
    monkeypatch.setenv("IS_ON", "1")
    assert answers(rule) == answers(mark(RULES[mark](lambda: True))) != before


@pytest.mark.parametrize("mark", RULES, ids=lambda mark: mark.__name__)
def test_a_rule_that_is_dropped_is_freed(mark):
    def use(function):
        rules = dc.Rules(2, house=mark(function))
        board = dc.parse(POSITION, rules=rules)
        dc.explain(board, games.computer(board, Random(0)))
        dc.analyse(board, depth=1)
        games.review(games.playout(games.quick_player, games.random_player, start=board)[:2])
        oracle.diff(lambda line: reply(line, rules), rules=rules, cases=8, ignore="promotion")
        return weakref.ref(function)

    function = use(RULES[mark](lambda: False))
    gc.collect()
    assert function() is None


def test_nothing_that_a_rule_has_said_outlives_a_game_or_a_users_player():
    closed = set()

    @house.allows
    def open_files(board, move):
        return move.target.file not in closed

    def fickle(board, chance):
        closed.symmetric_difference_update([2, 3])
        return dc.legal_turns(board)[0]

    rules = dc.Rules(house=open_files)
    played = games.playouts("random", "random", count=4, rules=rules)
    next(played)
    closed.update(range(4))
    assert list(played) == list(games.playouts("random", "random", count=4, rules=rules))[1:]
    assert games.match(fickle, "random", count=2, rules=rules).count == 2
