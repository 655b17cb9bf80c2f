"""`dicechess odds`."""

import click

import dicechess as dc
from dicechess.cli import options
from dicechess.cli.output import print_json
from dicechess.house.answers import marked
from dicechess.odds import chance_of, passing_rolls, short_wins
from dicechess.teaching.outlines import in_216ths


@click.command
@options.board
@options.as_json
def odds(board: dc.Board, as_json: bool) -> None:
    """Give the odds of taking the king and of a pass."""
    examples = short_wins(board)
    wins = tuple(examples)
    passes = passing_rolls(board)
    if as_json:
        turns = {"turns": {str(roll): str(turn) for roll, turn in examples.items()}}
        odds_to_win = _odds_json(board, wins) | turns
        print_json({"king_capture": odds_to_win, "pass": _odds_json(board, passes)})
        return
    winning = "wins" if marked(board.rules, "wins") else "takes the king"
    for event, rolls in ((winning, wins), ("must pass", passes)):
        probability = chance_of(board, rolls)
        exact = " = ".join(dict.fromkeys([in_216ths(probability), str(probability)]))
        print(f"{board.side.title()} {event}: {exact} = {float(probability):.1%}")
    print("\nroll  chance  winning turn")
    for roll, probability in dc.chances(board).items():
        result = examples.get(roll, "(must pass)" if roll in passes else "-")
        print(f"{str(roll) or '-':4} {in_216ths(probability):>7}  {result}")


def _odds_json(board: dc.Board, rolls: tuple[dc.Roll, ...]) -> dict[str, object]:
    probability = chance_of(board, rolls)
    of_216 = None if 216 % probability.denominator else int(216 * probability)
    return {"odds": str(probability), "of_216": of_216, "rolls": list(map(str, rolls))}
