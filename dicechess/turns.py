"""Legal moves and turns, and the checked ways to play them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain

from dicechess.board import Board, awaits_roll, is_over
from dicechess.effects import end_turn, make_move
from dicechess.ending import outcome
from dicechess.errors import IllegalMove
from dicechess.maximum import first_moves, spare_dice, turn_groups
from dicechess.move import PASS, Move, Moves, Turn
from dicechess.rules import Rule
from dicechess.validate import ready_to_move, validate

__all__ = ["legal_moves", "legal_turns", "outcome", "play", "step", "successors"]


def legal_moves(board: Board) -> Moves:
    """The first moves of the legal turns, sorted. A forced pass has none.

    >>> [str(move) for move in legal_moves(dc.roll(dc.START, "PBB"))]
    ['b2b3', 'b2b4', 'd2d3', 'd2d4', 'e2e3', 'e2e4', 'g2g3', 'g2g4']
    """
    return first_moves(_rolled(board))


def must_pass(board: Board) -> bool:
    """A side that has no move passes, except under `self-check`: that is mate or stalemate."""
    return not (board.rules.self_check or is_over(board) or any(turn_groups(board)))


@dataclass(frozen=True)
class Turns:
    """A view of the legal turns of a board. It computes them at each use and keeps none."""

    board: Board

    def __iter__(self) -> Iterator[Turn]:
        if must_pass(self.board):
            return iter([PASS])
        groups = turn_groups(self.board)
        return (Turn((*played, last)) for played, _, lasts in groups for last in lasts)

    def __len__(self) -> int:
        return sum(len(lasts) for _, _, lasts in turn_groups(self.board)) or int(bool(self))

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None


def legal_turns(board: Board) -> Turns:
    """Every legal turn, lazily and sorted.

    >>> len(legal_turns(dc.roll(dc.START, "PPN"))), list(legal_turns(dc.roll(dc.START, "QQQ")))
    (2540, [dc.parse_turn('pass')])
    """
    return Turns(_rolled(board))


def successors(board: Board) -> frozenset[Board]:
    """The distinct boards that the legal turns reach.

    >>> len(successors(dc.roll(dc.START, "PPN")))
    1028
    """
    if is_over(board):
        return frozenset()
    if must_pass(_rolled(board)):
        return frozenset([end_turn(board)])
    make = partial(make_move, spare=spare_dice(board))
    return frozenset(
        end_turn(make(before, last))
        for played, _, lasts in turn_groups(board)
        for before in [reduce(make, played, board)]
        for last in lasts
    )


def advance(board: Board, move: Move) -> Board:
    """The board after a move known to be legal. A complete turn is handed over."""
    after = make_move(board, move, spare_dice(board))
    return end_turn(after) if _is_complete(after) else after


def step(board: Board, move: Move) -> Board:
    """Play one micro-move, or raise IllegalMove.

    >>> step(dc.roll(dc.START, "PPN"), dc.parse_move("e2e4")).dice
    dc.parse_dice('PN')
    """
    after = checked_move(board, move)
    if _is_complete(after):
        return end_turn(after)
    if not any(turn_groups(after)):
        raise _too_few_dice(board, f"No turn that goes on with {move} spends enough dice")
    return after


def play(board: Board, turn: Turn) -> Board:
    """Play a whole turn, or the rest of a begun one, or raise IllegalMove.

    >>> play(dc.roll(dc.START, "PPN"), dc.parse_turn("e2e4 g1f3"))
    Traceback (most recent call last):
    dicechess.errors.IllegalMove: e2e4,g1f3 spends 2 of the dice PPN, but a2a3,a3a4,b1a3 spends 3.
    """
    if refusal := ready_to_move(board):
        raise IllegalMove(*refusal)
    after = reduce(checked_move, turn, board)
    if _is_complete(after) if turn else must_pass(board):
        return end_turn(after)
    spent = len(board.dice) - len(after.dice)
    claim = f"{turn} spends {spent} of the dice {board.dice}" if turn else "A pass must be forced"
    raise _too_few_dice(board, claim)


def checked_move(board: Board, move: Move) -> Board:
    """The board after a move that `validate` accepts, with the turn not yet handed over."""
    if not (verdict := validate(board, move)):
        raise IllegalMove(str(verdict.rule), verdict.sentence)
    return make_move(board, move, spare_dice(board))


def _too_few_dice(board: Board, claim: str) -> IllegalMove:
    """It shows a turn that spends the maximum or, if none does any more, one that wins."""
    if not (turns := Turns(board)):
        return IllegalMove(Rule.GAME_OVER, "The game is over: there is no legal move.")
    spare = spare_dice(board)
    full = (turn for turn in turns if len(reduce(checked_move, turn, board).dice) == spare)
    example = next(chain(full, turns))
    after = reduce(checked_move, example, board)
    spent = len(board.dice) - len(after.dice)
    does = f"spends {spent}" if spent else "can be played"
    wins = " and takes the king" if is_over(after) else ""
    return IllegalMove(Rule.MAX_DICE, f"{claim}, but {example} {does}{wins}.")


def _is_complete(after: Board) -> bool:
    return len(after.dice) == after.spare or is_over(after)


def _rolled(board: Board) -> Board:
    if awaits_roll(board) and (refusal := ready_to_move(board)):
        raise IllegalMove(*refusal)
    return board
