"""`perft`."""

from typing import Annotated

import typer

import dicechess as dc
from dicechess.cli.common import (
    Dice,
    Jobs,
    Json,
    Position,
    Rolls,
    RuleSet,
    print_json,
    print_lines,
    progress_bar,
    read_board,
)
from dicechess.facade.arguments import within_limit
from dicechess.oracle.cluster import dask_cluster
from dicechess.oracle.counting import count_by_key, divided
from dicechess.oracle.executors import process_pool
from dicechess.tree import Tree


def perft(
    position: Position = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Plies, over all rolls. At most 50.")
    ] = None,
    rolls: Rolls = None,
    divide: Annotated[
        bool, typer.Option("--divide", help="Count each first roll or turn too.")
    ] = False,
    jobs: Jobs = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Count on this Dask cluster.")
    ] = None,
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """Count the lines of play of an exact length."""
    if (depth is None) == (rolls is None):
        raise dc.DiceChessError("give either --depth N or --rolls PNB,pqq")
    if scheduler is not None and jobs > 1:
        raise dc.DiceChessError("give --jobs or --scheduler, not both")
    root: Tree = dc.unfold(read_board(position, dice, rules), depth=depth, rolls=rolls)
    if dice is not None and root.rolls and dc.parse_dice(dice) != root.rolls[0]:
        raise dc.DiceChessError("--dice and the first of --rolls name the same roll, and differ")
    divides = within_limit(root.depth) > 0 and divide
    tops, size = divided(root) if divides else (iter([("", root)]), 1)
    workers = process_pool(jobs) if scheduler is None else dask_cluster(scheduler)
    with workers as executor, progress_bar("Counting") as on_progress:
        counts = dict(count_by_key(tops, executor, lambda done: on_progress(done, size)))
    total, parts = sum(counts.values()), counts if divides else {}
    if as_json:
        print_json({"count": total} | ({"divide": parts} if divide else {}))
    else:
        print_lines(f"{key} {count}" for key, count in parts.items())
        print(total)
