"""`dicechess perft`."""

import logging
from typing import Any

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_json, print_lines, progress_bar
from dicechess.support.values import within_limit
from dicechess.system.cluster import workers
from dicechess.system.perft_units import count_by_key, divided


@click.command
@click.option("--depth", type=int, metavar="N", help="Plies, over all rolls. At most 50.")
@options.rolls
@click.option("--divide", is_flag=True, help="Count each first roll or turn too.")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Count on this Dask cluster.")
@options.board
@options.as_json
def perft(
    board: dc.Board, depth: int | None, rolls: str | None, divide: bool, as_json: bool, **where: Any
) -> None:
    """Count the lines of play of an exact length."""
    if (depth is None) == (rolls is None):
        raise dc.DiceChessError("give either --depth N or --rolls PNB,pqq")
    root = dc.unfold(board, depth=depth, rolls=rolls)
    dice = click.get_current_context().params["dice"]
    if dice is not None and root.rolls and dc.parse_dice(dice) != root.rolls[0]:
        raise dc.DiceChessError("--dice and the first of --rolls name the same roll, and differ")
    divides = within_limit(root.depth) > 0 and divide
    tops, size = divided(root) if divides else (iter([("", root)]), 1)
    logging.disable()  # Dask logs tracebacks for what our errors say in a line
    with workers(**where) as executor, progress_bar("Counting") as on_progress:
        counts = dict(count_by_key(tops, executor, lambda done: on_progress(done, size)))
    total = sum(counts.values())
    parts = counts if divides else {}
    if as_json:
        print_json({"count": total} | ({"divide": parts} if divide else {}))
    else:
        print_lines(f"{key} {count}" for key, count in parts.items())
        print(total)
