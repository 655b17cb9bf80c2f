"""`dicechess tree`."""

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_json, print_lines
from dicechess.support.values import within_limit
from dicechess.teaching import outlines


@click.command
@click.option("--depth", type=int, metavar="N", help="Plies: 1 by default, at most 50.")
@options.number("--width", 2, "Edges to show of each node.")
@options.rolls
@click.option("--dot", is_flag=True, help="Write Graphviz.")
@options.board
@options.as_json
def tree(
    board: dc.Board, depth: int | None, width: int, rolls: str | None, dot: bool, as_json: bool
) -> None:
    """Draw the top of the game tree."""
    if dot and as_json:
        raise dc.DiceChessError("give --dot or --json, not both")
    depth = 1 if depth is None and rolls is None else depth
    root = dc.unfold(board, depth=depth, rolls=rolls)
    within_limit(root.depth)
    top = outlines.outline(root, width)
    if as_json:
        print_json(outlines.as_json(top))
    else:
        print_lines(outlines.as_dot(top) if dot else outlines.as_text(top))
