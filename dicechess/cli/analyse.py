"""`dicechess analyse`."""

from collections.abc import Sequence

import click

import dicechess as dc
from dicechess.analysis.exact import Value, in_words, is_a_choice, root_of, told
from dicechess.analysis.expectimax import best_turns, value_of
from dicechess.analysis.solving import ranked_turns
from dicechess.cli import options
from dicechess.cli.output import print_json, print_lines, progress_bar
from dicechess.support.values import OnProgress

Found = tuple[Value, Sequence[tuple[dc.Turn, Value]], bool]  # the value, the best turns, and a tie


@click.command
@click.option("--depth", type=int, metavar="N", help="Plies: 2 by default, at most 50.")
@click.option("--solve", is_flag=True, help="To the end: two kings and at most one other piece.")
@options.number("--top", 5, "How many of the best turns to list.")
@options.rolls
@options.board
@options.as_json
def analyse(
    board: dc.Board, depth: int | None, solve: bool, top: int, rolls: str | None, as_json: bool
) -> None:
    """Give the exact value of a position, and its best turns."""
    if solve and (depth, rolls) != (None, None):
        raise dc.DiceChessError("--solve looks to the end, so it takes no --depth or --rolls")
    root = root_of(board, depth, rolls)
    with progress_bar("Solving" if solve else "Analysing") as on_progress:
        value, turns, is_tie = (_solved if solve else _searched)(root, top, on_progress)
    if as_json:
        written = float if solve else str
        listed = [{"turn": str(turn), "value": written(each)} for turn, each in turns]
        best = listed[0]["turn"] if listed else None
        about = {"depth": None if solve else root.depth, "value": written(value), "best": best}
        print_json(about | {"turns": listed} | ({"tied": True} if is_tie else {}))
        return
    within = f" within {root.depth} {'ply' if root.depth == 1 else 'plies'}"
    lines = [f"{in_words(each):>24}  {dc.san(root.board, turn)} ({turn})" for turn, each in turns]
    print_lines(told(value, within, lines, is_tie))


def _searched(root: dc.GameTree, top: int, on_progress: OnProgress) -> Found:
    if not is_a_choice(root):
        return value_of(root, on_progress=on_progress), [], False
    (_, value), *others = turns = best_turns(root, max(2, top), on_progress=on_progress)
    return value, turns[:top], any(each == value for _, each in others)


def _solved(root: dc.GameTree, top: int, on_progress: OnProgress) -> Found:
    found = dc.solve(root.board, on_progress=on_progress)
    turns = [] if found.best is None else ranked_turns(found.turns.node)
    return found.value, turns[:top], found.tied
