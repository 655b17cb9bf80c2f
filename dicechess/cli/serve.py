"""`dicechess serve`."""

import sys

import click

from dicechess.cli import options
from dicechess.notation.arguments import as_rules
from dicechess.notation.rule_choice import RuleChoice
from dicechess.oracle.verbs.protocol import reply, request_lines


@click.command
@options.rules
def serve(rules: RuleChoice) -> None:
    """Answer the line protocol on standard input."""
    rule_set = as_rules(rules)
    for line in request_lines(sys.stdin.buffer):
        print(reply(line, rule_set), flush=True)
