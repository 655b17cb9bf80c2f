"""`dicechess moves`."""

import sys

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import note, print_json, print_lines
from dicechess.model.dice import ONE_OF_EACH
from dicechess.rules.generation import pseudo_moves


@click.command
@click.option("--pseudo", is_flag=True, help="Ignore max-dice and self-check.")
@options.board
@options.as_json
def moves(board: dc.Board, pseudo: bool, as_json: bool) -> None:
    """List the legal micro-moves."""
    found = pseudo_moves(board, board.dice or ONE_OF_EACH) if pseudo else dc.legal_moves(board)
    if as_json:
        print_json([str(move) for move in found])
    else:
        print_lines(found)
    if not found and sys.stderr.isatty():
        note(f"No moves: {dc.outcome(board) or 'the only legal turn is a pass'}.")
