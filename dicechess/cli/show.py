"""`dicechess show`."""

import click
from toolz import concat

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_json
from dicechess.cli.pictures import picture_saver
from dicechess.cli.terminal import print_board
from dicechess.model.board import is_begun
from dicechess.notation.arguments import as_turn


@click.command
@options.file("--svg", "Write a picture; - is stdout.")
@options.force
@click.option("--turn", metavar="MOVES", help="Mark this turn; in SVG, with arrows.")
@click.option("--attackers", metavar="SQUARE", help="Mark all that attacks it.")
@click.option("--flip", is_flag=True, help="Look from Black's side.")
@options.board
@options.as_json
def show(
    board: dc.Board,
    svg: str | None,
    force: bool,
    turn: str | None,
    attackers: str | None,
    flip: bool,
    as_json: bool,
) -> None:
    """Draw the board and the dice."""
    moves = as_turn(board, turn) if turn else dc.Turn()
    marked = sorted(concat(dc.all_attackers(board, attackers, c) for c in dc.Color if attackers))
    if svg is not None:
        picture_saver(svg, force)(dc.svg(board, turn=moves, marked=marked, flipped=flip))
    if svg == "-":
        return
    outcome = dc.outcome(board)
    if as_json:
        pieces = {str(square): str(piece) for square, piece in dc.pieces(board).items()}
        state = {"dfen": dc.dfen(board), "side": board.side, "dice": list(board.dice)}
        print_json(state | {"pieces": pieces, "outcome": outcome and vars(outcome)})
        return
    print_board(board, [*marked, *(square for move in moves for square in move[:2])], flip)
    if not is_begun(board):  # no DFEN holds a begun turn
        print(f"DFEN {dc.dfen(board)}")
    if attackers:
        print(f"Attackers of {dc.parse_square(attackers)}: {' '.join(map(str, marked)) or 'none'}")
    if outcome:
        print(outcome)
