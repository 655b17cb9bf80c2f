"""What the coach of `dicechess play` says."""

from functools import reduce

import dicechess as dc
from dicechess.evaluation import is_drawn, lead
from dicechess.games.reviewing import odds_to_win, rolls_that_win
from dicechess.notation.arguments import as_turn
from dicechess.notation.san import checked_move
from dicechess.odds import chance_of
from dicechess.rules.effects import end_turn
from dicechess.rules.victory import victory
from dicechess.support.text import with_count


def risk(board: dc.Board, moves: str) -> list[str]:
    """The other side's chances if the turn ended as things stand, or after `moves`."""
    turn = as_turn(board, moves) if moves.strip() else dc.Turn()
    then = end_turn(reduce(checked_move, turn, board))
    when = f"After {dc.san(board, turn)}" if turn else "As the pieces stand"
    if won := victory(then):
        return [f"{when}, you have {'won' if won.winner is board.side else 'lost'}."]
    if is_drawn(then):
        return [f"{when}, the game is drawn, so you risk nothing."]
    if not (rolls := rolls_that_win(then)):
        return [f"{when}, {then.side.title()} cannot win in its next turn."]
    probability = chance_of(then, rolls)
    odds = f"{probability} = {float(probability):.1%}"
    told = f"{when}, {then.side.title()} can win in its next turn: {odds}."
    return [told, f"  The rolls that win: {' '.join(map(str, rolls))}"] if any(rolls) else [told]


def hint(board: dc.Board, turn: dc.Turn) -> str:
    """The computer's `turn`, where that trades risk for material; or else the best by `analyse`."""
    safest = dc.analyse(board).best or dc.Turn()
    after = dc.play(board, turn)
    after_safest = dc.play(board, safest)
    if odds_to_win(after) <= (least := odds_to_win(after_safest)):
        ends = dc.outcome(after) or is_drawn(after_safest)
        return _advice(board, turn if ends else safest)
    does = "draws" if is_drawn(after_safest) else f"leaves {float(least):.1%}"
    return f"{_advice(board, turn)} The safest turn is {dc.san(board, safest)}, which {does}."


def _advice(board: dc.Board, turn: dc.Turn) -> str:
    after = dc.play(board, turn)
    advice = f"Try {dc.san(board, turn)} ({turn})"
    if outcome := dc.outcome(after):
        does = {board.side: "wins", None: f"draws ({outcome.reason})"}
        return f"{advice}: it {does.get(outcome.winner, 'loses, as all turns do')}."
    before = odds_to_win(end_turn(board))
    then = odds_to_win(after)
    left = f"a {float(then):.1%}" if then else "no"
    told = f"leaves {after.side.title()} {left} chance to win at once"
    if then < before:
        told += f", down from {float(before):.1%}"
    if (gain := lead(after, board.side) - lead(board, board.side)) > 0:
        told = f"gains material worth {with_count(gain, 'pawn')} and {told}"
    return f"{advice}: it {told}."
