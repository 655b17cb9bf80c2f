"""`dicechess explain`."""

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import FINDING, ignoring_a_closed_pipe, print_json
from dicechess.cli.terminal import print_wrapped
from dicechess.notation.rule_choice import RuleChoice


@click.command
@click.argument("position")
@click.argument("turn", nargs=-1, required=True)
@options.dice
@options.rules
@options.as_json
def explain(
    position: str, turn: tuple[str, ...], dice: str | None, rules: RuleChoice, as_json: bool
) -> int:
    """Say why a turn is legal or not, or where a piece can go.

    POSITION is a DFEN in quotes, or startpos. TURN is moves, pass, or a square.
    """
    if turn[0].lower() in ("w", "b"):
        raise dc.ParseError("position", "put the whole DFEN in quotes, since the turn follows it")
    board = options.read_board([position], dice, rules)
    found = dc.explain(board, " ".join(turn))
    nearest = list(map(str, found.nearest))
    told = {"legal": found.legal, "rule": found.rule, "nearest": nearest, "lines": found.lines}
    with ignoring_a_closed_pipe():
        print_json(told) if as_json else print_wrapped(found.lines)
    return 0 if found.legal else FINDING
