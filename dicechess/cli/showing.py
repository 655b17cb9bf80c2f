"""`show`, `odds` and `explain`."""

from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

import dicechess as dc
from dicechess.board import with_dice
from dicechess.cli.common import (
    FINDING,
    Dice,
    Json,
    Position,
    RuleSet,
    note,
    print_json,
    read_board,
)
from dicechess.cli.terminal import print_board, print_wrapped
from dicechess.facade.arguments import as_turn
from dicechess.odds import chance_of, passing_rolls, winning_rolls, winning_turns


def show(
    position: Position = None,
    svg: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a picture; - is stdout.")
    ] = None,
    turn: Annotated[
        str | None, typer.Option(metavar="MOVES", help="Mark this turn; in SVG, with arrows.")
    ] = None,
    attackers: Annotated[
        str | None, typer.Option(metavar="SQUARE", help="Mark all that attacks it.")
    ] = None,
    flip: Annotated[bool, typer.Option("--flip", help="Look from Black's side.")] = False,
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """Draw the board and the dice."""
    board = read_board(position, dice, rules, tell=True)
    moves = as_turn(board, turn) if turn else dc.Turn()
    marked = sorted(
        at for color in dc.Color if attackers for at in dc.all_attackers(board, attackers, color)
    )
    if svg is not None:
        picture = dc.svg(board, turn=moves, marked=marked, flipped=flip)
        if svg == "-":
            print(picture, end="")
            return
        Path(svg).write_text(picture, "utf-8")
        note(f"Wrote {svg}.")
    outcome = dc.outcome(board)
    if as_json:
        print_json(
            {
                "dfen": dc.dfen(board),
                "side": board.side,
                "dice": list(board.dice),
                "pieces": {str(square): str(piece) for square, piece in dc.pieces(board).items()},
                "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
            }
        )
        return
    print_board(board, [*marked, *(square for move in moves for square in move[:2])], flip)
    print(f"DFEN {dc.dfen(board)}")
    if attackers:
        print(f"Attackers of {dc.parse_square(attackers)}: {' '.join(map(str, marked)) or 'none'}")
    if outcome:
        print(outcome)


def odds(
    position: Position = None, dice: Dice = None, rules: RuleSet = "dice", as_json: Json = False
) -> None:
    """Give the odds of taking the king and of a pass."""
    board = read_board(position, dice, rules)
    wins, passes = winning_rolls(board), passing_rolls(board)
    examples = {roll: _short_win(with_dice(board, roll)) for roll in wins}
    if as_json:
        turns = {"turns": {str(roll): str(turn) for roll, turn in examples.items()}}
        print_json({"king_capture": _odds_json(wins) | turns, "pass": _odds_json(passes)})
        return
    for event, rolls in (("takes the king", wins), ("must pass", passes)):
        chance = chance_of(rolls)
        exact = " = ".join(dict.fromkeys([f"{216 * chance}/216", str(chance)]))
        print(f"{board.side.title()} {event}: {exact} = {float(chance):.1%}")
    print("\nroll  chance  winning turn")
    for roll in dc.rolls(board.rules):
        result = examples.get(roll) or ("(must pass)" if roll in passes else "-")
        print(f"{str(roll) or '-':4} {216 * roll.probability!s:>3}/216  {result}")


def _short_win(rolled: dc.Board) -> dc.Turn:
    """A win with the fewest of the dice. Any such win is legal with all of them too."""
    some = (dc.Roll(dice) for n in range(1, 4) for dice in combinations(rolled.dice, n))
    return next(
        turn for dice in (*some, rolled.dice) for turn in winning_turns(with_dice(rolled, dice))
    )


def _odds_json(rolls: tuple[dc.Roll, ...]) -> dict[str, object]:
    chance = chance_of(rolls)
    return {"odds": str(chance), "of_216": int(216 * chance), "rolls": list(map(str, rolls))}


def explain(
    position: Annotated[
        str, typer.Argument(metavar="POSITION", help="A DFEN in quotes, or startpos.")
    ],
    turn: Annotated[list[str], typer.Argument(metavar="TURN", help="Moves, pass, or a square.")],
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """Say why a turn is legal or not, or where a piece can go."""
    if turn[0].lower() in ("w", "b"):
        raise dc.ParseError("position", "put the whole DFEN in quotes, since the turn follows it")
    board = read_board([position], dice, rules, tell=True)
    found = dc.explain(board, " ".join(turn))
    if as_json:
        nearest = list(map(str, found.nearest))
        print_json(
            {"legal": found.legal, "rule": found.rule, "nearest": nearest, "lines": found.lines}
        )
    else:
        print_wrapped(found.lines)
    raise typer.Exit(0 if found.legal else FINDING)
