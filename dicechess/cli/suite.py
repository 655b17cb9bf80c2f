"""`dicechess suite`."""

from typing import Any

import click

from dicechess import oracle
from dicechess.cli import options
from dicechess.cli.output import print_json


@click.command
@options.number("--cases", 200, "How many positions.")
@options.seed
@options.any_position
@options.rules
@options.jobs
def suite(**given: Any) -> None:
    """Write a conformance suite to stdout, as JSON Lines."""
    for entry in oracle.suite(**given):
        print_json(entry)
