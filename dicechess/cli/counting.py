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
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """Count the lines of play of an exact length."""
    from dicechess.oracle.counting import count_by_key, divided
    from dicechess.oracle.executors import process_pool

    if (depth is None) == (rolls is None):
        raise dc.DiceChessError("give either --depth N or --rolls PNB,pqq")
    root: Tree = dc.unfold(read_board(position, dice, rules), depth=depth, rolls=rolls)
    if dice is not None and root.rolls and dc.parse_dice(dice) != root.rolls[0]:
        raise dc.DiceChessError("--dice and the first of --rolls name the same roll, and differ")
    divides = within_limit(root.depth) > 0 and divide
    tops = list(divided(root)) if divides else [("", root)]
    with process_pool(jobs) as executor, progress_bar("Counting") as on_progress:
        counts = count_by_key(tops, executor, on_progress)
    total, parts = sum(counts.values()), counts if divides else {}
    if as_json:
        print_json({"count": total} | ({"divide": parts} if divide else {}))
    else:
        print_lines([*(f"{key} {count}" for key, count in parts.items()), total])
