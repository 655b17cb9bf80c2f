"""Count a whole turn at a time, and a position that many lines reach once."""

from collections.abc import Iterator
from dataclasses import replace

from dicechess.board import awaits_roll, board_on
from dicechess.dice import NO_DICE, Roll, rolls
from dicechess.effects import after, end_turn, handed_over
from dicechess.ending import has_no_turn
from dicechess.layout import Layout
from dicechess.maximum import fewest_left
from dicechess.piece import KINDS
from dicechess.shortcuts.counting import count
from dicechess.shortcuts.facts import Facts, Plain
from dicechess.shortcuts.known import Known, know
from dicechess.shortcuts.purses import Purse, purse_of
from dicechess.shortcuts.search import groups, start
from dicechess.tree import GameTree

MOST_COUNTS = 4096
Plies = tuple[Roll | None, ...]  # the one roll of each ply, or None for all of them
_counts: dict[tuple[Facts, Plies], int] = {}


def plies_below(node: GameTree) -> Plies:
    return (node.rolls or (None,) * (node.depth or 0))[node.ply : node.depth]


def count_lines(plain: Plain, node: GameTree) -> int:
    if node.depth is None or node.ply == node.depth:
        return int(plain(node))
    plies = plies_below(node)
    if awaits_roll(node.board):
        return _of_unrolled(know(node.board), plies)
    return _of_rolled(*start(node.board), plies[1:], False)


def _of_unrolled(known: Known, plies: Plies) -> int:
    if len(plies) == 1 and not known.rules.dice:  # too little work to be worth remembering
        return _of_rolled(known, purse_of(known.rules, NO_DICE, 0), (), False)
    key = (known.facts, plies)
    total = _counts.get(key)
    if total is None:
        rules, total = known.rules, 0
        for roll in rolls(rules) if plies[0] is None else plies[:1]:
            assert roll is not None
            purse = purse_of(rules, roll, fewest_left(known, roll))
            total += _of_rolled(known, purse, plies[1:], plies[0] is None)
        if len(_counts) >= MOST_COUNTS:
            _counts.clear()
        _counts[key] = total
    return total


def _of_rolled(known: Known, purse: Purse, later: Plies, is_one_of_all: bool) -> int:
    if not later:
        return count(known, purse, KINDS if is_one_of_all else purse.kinds) or int(
            not has_no_turn(known)
        )
    total = 0
    for end in _ends(known, purse):
        total += 0 if know(end).is_over else _of_unrolled(know(handed_over(end)), later)
    return total


def _ends(known: Known, purse: Purse) -> Iterator[Layout]:
    """The layout at the end of each turn."""
    if not (any(groups(known, purse)) or has_no_turn(known)):
        return iter([known])
    return (after(before, last) for _, before, lasts in groups(known, purse) for last in lasts)


def next_ply(plain: Plain, node: GameTree) -> Iterator[GameTree]:
    for end in _ends(*start(node.board)):
        board = board_on(end_turn(board_on(end, NO_DICE, 0, 1, None)), NO_DICE, 0, 1, None)
        yield replace(node, board=board, ply=node.ply + 1)
