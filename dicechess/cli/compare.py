"""`dicechess compare`."""

import sys
import warnings
from typing import Any

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import ignoring_a_closed_pipe, print_json, print_note, progress_bar, stops
from dicechess.cli.pictures import picture_saver
from dicechess.games.matches.comparing import Comparison
from dicechess.notation.rule_sets import parse_rules


@click.command
@click.argument("texts", nargs=-1, metavar="[RULES]...")
@click.option("--player", default="quick", help="quick, computer, random or a command.")
@options.of_a_match
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@options.house
@options.file("--svg", "Plot the intervals; - is stdout.")
@options.force
@options.as_json
def compare(
    texts: tuple[str, ...], svg: str | None, force: bool, as_json: bool, **given: Any
) -> int:
    """Say of each rule set how fair it is, how its games go, and how much skill counts.

    With --house and no RULES, the rows are the usual game and then each rule by itself.
    """
    house, _ = click.get_current_context().meta.get("house", ((), None))
    rows = [parse_rules(text, house) for text in texts] or [
        dc.DICE,
        *(dc.Rules(house=[each]) for each in house),
    ]
    save = None if svg is None else picture_saver(svg, force)
    table = Comparison()
    try:
        with (
            progress_bar("Playing") as on_progress,
            warnings.catch_warnings(record=True, action="always", category=UserWarning) as notes,
        ):
            table = games.compare(rows, on_progress=on_progress, **given)
    except Exception as error:
        table = getattr(error, "finished", table)
        raise
    finally:  # the finished rows count, whatever stops the rest
        for each in notes:
            print_note(each.message)
        with ignoring_a_closed_pipe():
            if as_json and svg != "-" and (table or not sys.exception()):
                print_json({"rows": [row._asdict() for row in table]})
            elif table and svg != "-":
                print(table)
    if save and table:
        save(table._repr_svg_())
    return stops[0][0] if stops else 0
