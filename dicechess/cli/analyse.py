"""`dicechess analyse`."""

from fractions import Fraction
from typing import Any

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_json, progress_bar
from dicechess.expectimax import best_turns, value_of
from dicechess.facade.analysis import TIE, root_of


@click.command
@click.option("--depth", type=int, metavar="N", help="Plies: 2 by default, at most 50.")
@options.number("--top", 5, "How many of the best turns to list.")
@options.rolls
@options.board
@options.as_json
def analyse(depth: int | None, top: int, rolls: str | None, as_json: bool, **given: Any) -> None:
    """Give the exact value of a position, and its best turns."""
    root = root_of(options.read_board(**given), depth, rolls)
    with progress_bar("Analysing") as on_progress:

        def progress(done: float) -> None:
            on_progress(done, 1)

        turns = best_turns(root, max(2, top), None, progress) if root.kind == "choice" else []
        value = turns[0][1] if turns else value_of(root, None, progress)
    is_tie, turns = bool(turns[1:]) and turns[1][1] == value, turns[:top]
    if as_json:
        listed = [{"turn": str(turn), "value": str(each)} for turn, each in turns]
        best = listed[0]["turn"] if listed else None
        told = {"depth": root.depth, "value": str(value), "best": best, "turns": listed}
        print_json(told | ({"tied": True} if is_tie else {}))
        return
    plies = f"{root.depth} {'ply' if root.depth == 1 else 'plies'}"
    print(f"White's chance to win within {plies}, less Black's: {_told(value)}")
    for turn, each in turns:
        print(f"{_told(each):>24}  {dc.san(root.board, turn)} ({turn})")
    if is_tie:
        print(TIE)


def _told(value: Fraction) -> str:
    return f"{value} = {float(value):+.1%}"
