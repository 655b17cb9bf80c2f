"""Perft in work units, which any executor can count: this process, a pool, or a Dask cluster."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor

from toolz import partition_all

import dicechess as dc
from dicechess.evaluation import without_clocks
from dicechess.rules.effects import after_turn
from dicechess.rules.rolling import awaits_roll
from dicechess.search.choice import lines_below
from dicechess.support.values import changed
from dicechess.system.executors import run_in_order
from dicechess.tree import GameTree

ENOUGH_UNITS = 200
MOST_BATCHES = 500
MOST_TOPS = 10_000  # held at once: a roll can have a million turns

# Each distinct node to count, and how many lines reach it under each key of `--divide`.
Units = Mapping[GameTree, Counter[str]]


def next_ply(node: GameTree) -> Iterator[GameTree]:
    """The node after each turn of a choice. The clocks are left out, so that more are equal."""
    for turn in dc.legal_turns(node.board):
        board = without_clocks(after_turn(node.board, turn))
        yield changed(node, board=board, ply=node.ply + 1)


def divided(root: GameTree) -> tuple[Iterator[tuple[str, GameTree]], int]:
    """The node below each first roll, or each first turn once the roll is known; and how many."""
    if root.rolls and root.kind == "chance":
        (root,) = root.children.values()
    if root.kind == "choice":
        turns = dc.legal_turns(root.board)
        return zip(map(str, turns), next_ply(root), strict=True), len(turns)
    return ((str(roll), child) for roll, child in root.children.items()), len(root.children)


def _split(node: GameTree) -> Iterator[GameTree]:
    """Nodes whose counts add up to that of `node`. The last ply is too small to split."""
    if node.depth is None or node.depth - node.ply < 2:
        return iter([node])
    if awaits_roll(node.board):
        return (below for child in node.children.values() for below in _split(child))
    return next_ply(node)


def work_units(tops: Sequence[tuple[str, GameTree]]) -> Units:
    """Split until there is enough to share out. A node that many lines reach is one unit."""
    units: dict[GameTree, Counter[str]] = defaultdict(Counter)
    for key, node in tops:
        units[node][key] += 1
    while len(units) < ENOUGH_UNITS:
        smaller: dict[GameTree, Counter[str]] = defaultdict(Counter)
        for node, lines in units.items():
            for below in _split(node):
                smaller[below].update(lines)
        if smaller.keys() == units.keys():
            break
        units = smaller
    return units


def count_batch(nodes: Sequence[GameTree]) -> list[int]:
    return [lines_below(node) for node in nodes]


def count_by_key(
    tops: Iterable[tuple[str, GameTree]],
    executor: Executor | None,
    on_progress: Callable[[float], object],
) -> Iterator[tuple[str, int]]:
    """The lines below each of `tops`. Progress is in tops, and the fraction of one that is done."""
    done = 0
    for some in partition_all(MOST_TOPS, tops):
        units = work_units(some)
        batches = list(partition_all(len(units) // MOST_BATCHES + 1, units))
        totals = dict.fromkeys((key for key, _ in some), 0)
        results = run_in_order(executor, count_batch, batches, ahead=len(batches))
        for number, (batch, counts) in enumerate(zip(batches, results, strict=True), 1):
            for node, count in zip(batch, counts, strict=True):
                for key, lines in units[node].items():
                    totals[key] += lines * count
            on_progress(done + len(some) * number / len(batches))
        done += len(some)
        yield from totals.items()
