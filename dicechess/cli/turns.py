"""`dicechess turns`."""

import sys
from collections.abc import Iterable, Iterator

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_lines
from dicechess.editing import by_move


@click.command
@click.option("--count", is_flag=True, help="Only say how many.")
@options.board
@options.as_json
def turns(board: dc.Board, count: bool, as_json: bool) -> None:
    """List the legal turns."""
    found = dc.legal_turns(board)
    if count:
        print(len(found))
    elif as_json:
        sys.stdout.writelines(_nested(found, 0) if found else ["null"])
        print()
    else:
        print_lines(found)


def _nested(sorted_turns: Iterable[dc.Turn], played: int) -> Iterator[str]:
    """The turns as JSON objects keyed by move, a piece at a time, so that none is kept."""
    yield "{"
    for index, (move, group) in enumerate(by_move(sorted_turns, played)):
        yield f'{"," if index else ""}"{move}":'
        yield from _nested(group, played + 1)
    yield "}"
