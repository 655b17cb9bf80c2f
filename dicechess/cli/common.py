"""What the commands share: options, exit codes, and the ways to write."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

import dicechess as dc
from dicechess.board import with_dice
from dicechess.facade.arguments import as_dice, as_rules
from dicechess.text.reading import read_dfen
from dicechess.text.tidy import printable

FINDING, BAD_INPUT, ENGINE_FAILED, INTERRUPTED = 1, 2, 3, 130

Position = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[POSITION]", help="A DFEN. The default is the start.", show_default=False
    ),
]
Dice = Annotated[
    str | None,
    typer.Option(
        "--dice", metavar="DICE", help="Such as PPN or 112. Replaces any in the position."
    ),
]
RuleSet = Annotated[
    str,
    typer.Option("--rules", metavar="NAME", help="dice, dice-late-ep, no-king-capture or chess."),
]
OwnRules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME",
        help="The default is dice, unless the protocol or file implies another.",
    ),
]
Rolls = Annotated[str | None, typer.Option(metavar="PNB,pqq", help="One roll for each ply.")]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Jobs = Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many processes to use.")]


def read_board(
    position: list[str] | None, dice: str | None, rules: str, *, tell: bool = False
) -> dc.Board:
    """The board that the options describe. An unquoted DFEN arrives as several words."""
    board, dropped = read_dfen(" ".join(position) if position else "startpos", as_rules(rules))
    for each in dropped if tell else ():
        note(f"note: {each}")
    return board if dice is None else with_dice(board, as_dice(board.rules, dice))


def note(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def print_lines(items: Iterable[object]) -> None:
    sys.stdout.writelines(f"{item}\n" for item in items)


def print_json(value: object) -> None:
    print(json.dumps(value))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float | None], None]]:
    """A function of (done, total) that draws progress and the time left, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = (label, progress.BarColumn(), progress.TaskProgressColumn())
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        "left",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
