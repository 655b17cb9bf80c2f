"""`dicechess diff`."""

from typing import Any

import click

from dicechess import oracle
from dicechess.cli import options
from dicechess.cli.output import (
    BAD_INPUT,
    ENGINE_FAILED,
    FINDING,
    ignoring_a_closed_pipe,
    note,
    print_json,
    print_note,
    progress_bar,
    stops,
)
from dicechess.oracle.engines.base import DEFAULT_TIMEOUT
from dicechess.oracle.engines.uci import PERFT_COMMAND


@click.command
@click.option("--engine", required=True, metavar="COMMAND", help="Split into words; no shell.")
@click.option("--protocol", default="lines", metavar="NAME", help="lines, uci or perftree.")
@options.rules
@options.seed
@click.option("--cases", type=int, metavar="N", help="How many positions; 500 by default.")
@click.option("--seconds", type=float, metavar="S", help="How long to search.")
@options.file("--positions", "Use only these: DFENs, EPD, requests, a suite or a report.")
@click.option("--request", multiple=True, metavar="LINE", help="Ask only these, in order.")
@click.option("--corners/--no-corners", default=True, help="Start with the named corner cases.")
@click.option("--ignore", multiple=True, metavar="NAME", help="A verb, field or situation.")
@click.option("--require", multiple=True, metavar="VERB", help="Unsupported is then a finding.")
@options.any_position
@click.option("--max-clock", type=int, metavar="N", help="Keep both counters within N.")
@options.jobs
@click.option("--timeout", default=DEFAULT_TIMEOUT, metavar="S", help="Seconds for one reply.")
@click.option("--keep-going", is_flag=True, help="Report each fault once.")
@options.file("--record", "Write all answers: a baseline.")
@options.file("--baseline", "Fail on a change for the worse.")
@options.force
@click.option("--uci-option", multiple=True, metavar="NAME=VALUE", help="Sent with setoption.")
@click.option("--perft-command", default=PERFT_COMMAND, metavar="TEXT", help="How UCI counts.")
@options.as_json
def diff(as_json: bool, **given: Any) -> int:
    """Test an engine against the rules, and shrink what it gets wrong."""
    with progress_bar("Testing") as on_progress:
        report = oracle.diff(**given, on_progress=on_progress)
    for each in report.notes:
        print_note(each)
    with ignoring_a_closed_pipe():
        if as_json:
            print_json(report.as_json())
        elif report.cases or report.findings or report.interrupted:
            print(*report.findings, report.summary(), sep="\n\n")
    for failure in report.failures:
        note(f"error: {failure}")
    if report.interrupted:
        return stops[0][0] if stops else BAD_INPUT
    return ENGINE_FAILED if report.failure else FINDING if report.findings else 0
