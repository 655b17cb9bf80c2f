"""Legal moves and turns, and the checked ways to play them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

from toolz import count, unique

from dicechess.board import Board, awaits_roll
from dicechess.effects import end_turn, make_move
from dicechess.ending import has_no_turn, outcome
from dicechess.errors import IllegalMove
from dicechess.maximum import finishes, is_complete, spare_dice
from dicechess.move import PASS, Move, Moves, Turn
from dicechess.plumbing import real, shortcut, text
from dicechess.rules import Rule
from dicechess.validate import not_ready, validate

__all__ = ["legal_moves", "legal_turns", "outcome", "play", "step", "successors"]


def must_pass(board: Board) -> bool:
    """A side whose game goes on passes if it has no move."""
    return not (has_no_turn(board) or any(finishes(board)))


@dataclass(frozen=True)
class Turns:
    """A view of the legal turns of a board. It computes them at each use and keeps none."""

    board: Board

    def __iter__(self) -> Iterator[Turn]:
        return iter([PASS]) if must_pass(self.board) else finishes(self.board)

    @shortcut("counting.count_turns")
    def __len__(self) -> int:
        return int(count(iter(self)))

    def __bool__(self) -> bool:
        return not has_no_turn(self.board)


def legal_turns(board: Board) -> Turns:
    """Every legal turn, lazily and sorted.

    >>> len(legal_turns(dc.roll(dc.START, "PPN"))), list(legal_turns(dc.roll(dc.START, "QQQ")))
    (2540, [dc.parse_turn('pass')])
    """
    if awaits_roll(board):
        raise text.unready(Rule.NOT_ROLLED)
    return Turns(board)


@shortcut("search.legal_moves")
def legal_moves(board: Board) -> Moves:
    """The first moves of the legal turns, sorted. A forced pass has none.

    >>> [str(move) for move in legal_moves(dc.roll(dc.START, "PBB"))]
    ['b2b3', 'b2b4', 'd2d3', 'd2d4', 'e2e3', 'e2e4', 'g2g3', 'g2g4']
    """
    return tuple(unique(turn[0] for turn in legal_turns(board) if turn))


@shortcut("successors.each_position_once")
def successors(board: Board) -> frozenset[Board]:
    """The distinct boards that the legal turns reach.

    >>> len(successors(dc.roll(dc.START, "PPN")))
    1028
    """
    turns, make = legal_turns(board), partial(make_move, spare=spare_dice(board))
    return frozenset(end_turn(reduce(make, turn, board)) for turn in turns)


def is_done(board: Board) -> bool:
    """Whether the moves that led to `board` complete its turn."""
    return board.spare is not None and is_complete(board, board.dice, board.spare)


def advance(board: Board, move: Move) -> Board:
    """The board after a move known to be legal. A complete turn is handed over."""
    reached = make_move(board, move, spare_dice(board))
    return end_turn(reached) if is_done(reached) else reached


def checked_move(board: Board, move: Move) -> Board:
    """The board after a move that `validate` accepts, with the turn not yet handed over."""
    if not (verdict := validate(board, move)):
        raise IllegalMove(str(verdict.rule), verdict.sentence)
    return make_move(board, real(Move, move), spare_dice(board))


def step(board: Board, move: Move) -> Board:
    """Play one micro-move, or raise IllegalMove.

    >>> step(dc.roll(dc.START, "PPN"), dc.parse_move("e2e4")).dice
    dc.parse_dice('PN')
    """
    reached = checked_move(board, move)
    if is_done(reached):
        return end_turn(reached)
    if not any(finishes(reached)):
        raise text.dead_end(board, real(Move, move))
    return reached


def play(board: Board, turn: Turn) -> Board:
    """Play a whole turn, or the rest of a begun one, or raise IllegalMove.

    >>> play(dc.roll(dc.START, "PPN"), dc.parse_turn("e2e4 g1f3"))
    Traceback (most recent call last):
    dicechess.errors.IllegalMove: e2e4,g1f3 spends 2 of the dice PPN, but a2a3,a3a4,b1a3 spends 3.
    """
    if rule := not_ready(board):
        raise text.unready(rule)
    turn = Turn(turn)
    reached = reduce(checked_move, turn, board)
    if not (is_done(reached) if turn else must_pass(board)):
        raise text.too_short(board, turn)
    return end_turn(reached)
