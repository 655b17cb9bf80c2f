"""The options that several commands share."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click
from toolz import compose

import dicechess as dc
from dicechess.boards import read_position
from dicechess.cli.output import print_note
from dicechess.house.rule import HouseRule
from dicechess.model.board import with_dice
from dicechess.notation.arguments import as_dice, as_rules
from dicechess.notation.rule_choice import RuleChoice, names_its_house
from dicechess.notation.rule_sets import NAMES, as_house, parse_rules
from dicechess.support.by_value import HOUSE_FILE

Command = Callable[..., Any]
FILE = click.Path(readable=False, allow_dash=True)  # so that a shell completes it


def number(flag: str, default: int, text: str, most: int | None = None) -> Command:
    kind = click.IntRange(1, most)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="N", help=text)


def file(flag: str, text: str) -> Command:
    return click.option(flag, type=FILE, metavar="FILE", help=text)


position = click.argument("position", nargs=-1, metavar="[POSITION]")
dice = click.option("--dice", metavar="DICE", help="Such as PPN or 112, in place of any it has.")
records = click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
ignore = click.option("--ignore", multiple=True, metavar="FIELD", help="Of the stored positions.")
rolls = click.option("--rolls", metavar="PNB,pqq", help="One roll for each ply.")
force = click.option("--force", is_flag=True, help="Replace the file, if it exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
seed = click.option("--seed", default=0, metavar="N", help="The same seed gives the same cases.")
any_position = click.option("--any-position", is_flag=True, help="Also those that no game reaches.")
jobs = number("--jobs", 1, "How many processes to use.", most=256)


def _run_house_file(context: click.Context, _: click.Parameter, path: str | None) -> None:
    """The one way in which a file makes us run code."""
    if path is None or context.resilient_parsing:
        return
    from dicechess.system.modules import run_as_module

    sys.path.append(os.path.dirname(os.path.realpath(path)))  # so it can import a file beside it
    try:
        names = vars(run_as_module(HOUSE_FILE, os.path.abspath(path)))
    except (Exception, SystemExit) as error:
        why = error.strerror if isinstance(error, OSError) else f"{type(error).__name__}: {error}"
        raise dc.ParseError(f"--house {path}", str(why)) from None
    if not (found := dict.fromkeys(each for each in names.values() if isinstance(each, HouseRule))):
        why = "it has no function with a mark from dicechess.house"
        raise dc.ParseError(f"--house {path}", why)
    context.meta["house"] = as_house(found), path


def _choice(context: click.Context, _: click.Parameter, text: str | None) -> RuleChoice:
    known, path = context.meta.get("house", ((), None))
    is_named = text is not None and not context.resilient_parsing
    named = parse_rules(str(text), known) if is_named else None
    return RuleChoice(named, known, path, names_its_house(text))


house = click.option(
    "--house",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Run this Python file, and play by its house rules.",
    is_eager=True,
    expose_value=False,
    callback=_run_house_file,
)


def rules(command: Command) -> Command:
    """`--rules` and `--house`, which reach the command as one RuleChoice."""
    names = f"{', '.join(NAMES.values())}; then any changes: dice,max-dice=no."
    return click.option("--rules", metavar="NAME", help=names, callback=_choice)(house(command))


of_a_match: Command = compose(
    click.option("--count", type=click.IntRange(1), metavar="N", help="Games: 100, unless timed."),
    click.option("--seconds", type=float, metavar="S", help="Stop after so long."),
    click.option("--seed", default=1, metavar="N", help="The same seed gives the same dice."),
    click.option("--start", metavar="DFEN", help="Where each game starts."),
    jobs,
)


def board(command: Command) -> Command:
    """POSITION, `--dice` and the rules, which reach the command as one board."""

    @wraps(command)
    def reading(position: Sequence[str], dice: str | None, rules: RuleChoice, **given: Any) -> Any:
        return command(read_board(position, dice, rules), **given)

    reading.__doc__ = f"{command.__doc__}\n\n    POSITION is a DFEN. The default is the start."
    return position(dice(rules(reading)))


def read_board(position: Sequence[str], dice: str | None, rules: RuleChoice) -> dc.Board:
    """The board that the options describe. An unquoted DFEN arrives as several words."""
    board, dropped = read_position(" ".join(position or ["startpos"]), as_rules(rules))
    for each in dropped:
        print_note(each)
    return board if dice is None else with_dice(board, as_dice(board.rules, dice))
