"""A game in progress, as a value."""

from dataclasses import dataclass, replace
from functools import reduce
from random import Random
from typing import NamedTuple

import dicechess as dc
from dicechess.board import awaits_roll, is_begun, with_dice
from dicechess.facade.arguments import as_turn
from dicechess.games.chance import throw
from dicechess.move import PASS
from dicechess.turns import checked_move


class Played(NamedTuple):
    rolled: dc.Board
    turn: dc.Turn
    after: dc.Board


@dataclass(frozen=True)
class Game:
    start: dc.Board
    seed: int
    computer: frozenset[dc.Color]
    played: tuple[Played, ...] = ()
    begun: dc.Turn = PASS  # the moves made so far in this turn
    resigned: bool = False

    @property
    def settled(self) -> dc.Board:
        """The board after the last whole turn."""
        return self.played[-1].after if self.played else self.start

    @property
    def rolled(self) -> dc.Board:
        board = self.settled
        dice = throw(self.chance("dice").randrange, board.rules)
        return with_dice(board, dice) if awaits_roll(board) else board

    @property
    def board(self) -> dc.Board:
        return reduce(dc.step, self.begun, self.rolled)

    @property
    def is_over(self) -> bool:
        return self.resigned or dc.outcome(self.settled) is not None

    def chance(self, purpose: str) -> Random:
        """It depends on the seed and the turn alone, so undoing or resuming never rolls anew."""
        return Random(f"{self.seed} {len(self.played)} {purpose}")


def moved(game: Game, given: str | dc.Turn) -> Game:
    """`game` after one or more micro-moves. If any is refused, none is made."""
    board = game.board
    moves = as_turn(board, given)
    reduce(checked_move, moves, board)  # also refuses a move past the turn's end
    after = reduce(dc.step, moves, board) if moves else dc.play(board, moves)
    turn = dc.Turn(game.begun + moves)
    if is_begun(after):
        return replace(game, begun=turn)
    return replace(game, played=(*game.played, Played(game.rolled, turn, after)), begun=dc.Turn())


def undone(game: Game) -> Game | None:
    """Without the last micro-move of this turn; or else back where a person last had a choice."""
    if game.begun:
        return replace(game, begun=dc.Turn(game.begun[:-1]))
    choices = (
        index
        for index, each in reversed(list(enumerate(game.played)))
        if each.turn and each.rolled.side not in game.computer
    )
    index = next(choices, None)
    return None if index is None else replace(game, played=game.played[:index])
