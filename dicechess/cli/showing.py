"""`show` and `odds`."""

import dicechess as dc
from dicechess.cli.common import Dice, Json, Position, RuleSet, print_json, read_board
from dicechess.cli.terminal import print_board
from dicechess.odds import chance_of, passing_rolls, winning_rolls


def show(
    position: Position = None, dice: Dice = None, rules: RuleSet = "dice", as_json: Json = False
) -> None:
    """Draw the board and the dice."""
    board = read_board(position, dice, rules, tell=True)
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
    print_board(board)
    print(f"DFEN {dc.dfen(board)}")
    if outcome:
        print(outcome)


def odds(
    position: Position = None, dice: Dice = None, rules: RuleSet = "dice", as_json: Json = False
) -> None:
    """Give the exact odds of taking the king, and of a pass."""
    board = read_board(position, dice, rules)
    events = {"king_capture": winning_rolls(board), "pass": passing_rolls(board)}
    if as_json:
        print_json(
            {
                name: {
                    "odds": str(chance_of(rolls)),
                    "of_216": int(216 * chance_of(rolls)),
                    "rolls": [str(roll) for roll in rolls],
                }
                for name, rolls in events.items()
            }
        )
        return
    for name, rolls in events.items():
        print(name, chance_of(rolls), *rolls)
