"""The options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any

import click

import dicechess as dc
from dicechess.board import with_dice
from dicechess.cli.output import note
from dicechess.facade.arguments import as_dice, as_rules
from dicechess.text.dfen import read_dfen
from dicechess.text.rulesets import NAMES

Command = Callable[..., Any]
FILE = click.Path(readable=False, allow_dash=True)  # so that a shell completes it


def number(flag: str, default: int, text: str, most: int | None = None) -> Command:
    kind = click.IntRange(1, most)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="N", help=text)


def file(flag: str, text: str) -> Command:
    return click.option(flag, type=FILE, metavar="FILE", help=text)


position = click.argument("position", nargs=-1, metavar="[POSITION]")
dice = click.option("--dice", metavar="DICE", help="Such as PPN or 112, in place of any it has.")
rules = click.option(
    "--rules",
    default="dice",
    metavar="NAME",
    help=f"{', '.join(NAMES.values())}; then any changes: dice,max-dice=no.",
)
own_rules = click.option(
    "--rules", metavar="NAME", help="dice, unless the protocol or the file implies another."
)
records = click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
ignore = click.option("--ignore", multiple=True, metavar="FIELD", help="Of the stored positions.")
rolls = click.option("--rolls", metavar="PNB,pqq", help="One roll for each ply.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
seed = click.option("--seed", default=0, metavar="N", help="The same seed gives the same cases.")
jobs = number("--jobs", 1, "How many processes to use.", most=256)


def board(command: Command) -> Command:
    """The options that `read_board` takes."""
    command.__doc__ = f"{command.__doc__}\n\n    POSITION is a DFEN. The default is the start."
    return position(dice(rules(command)))


def read_board(
    position: Sequence[str], dice: str | None, rules: str, *, tell: bool = False
) -> dc.Board:
    """The board that the options describe. An unquoted DFEN arrives as several words."""
    board, dropped = read_dfen(" ".join(position) if position else "startpos", as_rules(rules))
    for each in dropped if tell else ():
        note(f"note: {each}")
    return board if dice is None else with_dice(board, as_dice(board.rules, dice))
