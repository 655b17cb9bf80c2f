"""`moves`, `turns` and `serve`."""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated

import typer

import dicechess as dc
from dicechess.cli.common import (
    Dice,
    Json,
    Position,
    RuleSet,
    note,
    print_json,
    print_lines,
    read_board,
)
from dicechess.facade.arguments import as_rules
from dicechess.facade.queries import pseudo_moves


def moves(
    position: Position = None,
    pseudo: Annotated[
        bool, typer.Option("--pseudo", help="Ignore max-dice and self-check.")
    ] = False,
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """List the legal micro-moves."""
    board = read_board(position, dice, rules)
    found = pseudo_moves(board) if pseudo else dc.legal_moves(board)
    if as_json:
        print_json([str(move) for move in found])
    else:
        print_lines(found)
    if not found and sys.stderr.isatty():
        note(f"No moves: {dc.outcome(board) or 'the only legal turn is a pass'}.")


def turns(
    position: Position = None,
    count: Annotated[bool, typer.Option("--count", help="Only say how many.")] = False,
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """List the legal turns."""
    found = dc.legal_turns(read_board(position, dice, rules))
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
    going_on = (turn for turn in sorted_turns if len(turn) > played)
    for index, (move, group) in enumerate(groupby(going_on, lambda turn: turn[played])):
        yield f'{"," if index else ""}"{move}":'
        yield from _nested(group, played + 1)
    yield "}"


def serve(rules: RuleSet = "dice") -> None:
    """Answer the line protocol on standard input."""
    from dicechess.oracle.protocol import reply, request_lines

    rule_set = as_rules(rules)
    for line in request_lines(sys.stdin.buffer):
        print(reply(line, rule_set), flush=True)
