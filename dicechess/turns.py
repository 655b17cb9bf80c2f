"""Legal moves and turns, and the checked ways to play them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from dicechess.model.board import Board
from dicechess.model.move import PASS, Move, MoveLike, Turn, TurnLike
from dicechess.notation import refusals
from dicechess.notation.arguments import as_board, as_step, as_turn
from dicechess.notation.boards import dfen
from dicechess.notation.collections import Boards, Listing, listed
from dicechess.notation.san import checked_move
from dicechess.rules.ending import outcome
from dicechess.rules.rolling import awaits_roll
from dicechess.rules.victory import is_over
from dicechess.search import choice
from dicechess.search.choice import with_house_rule_cache
from dicechess.support.collections import TakesText
from dicechess.support.lazy import LazySequence, first_few
from dicechess.support.values import read_or_none

__all__ = ["legal_moves", "legal_turns", "outcome", "play", "step", "successors"]


@dataclass(frozen=True, repr=False)
class Turns(TakesText, LazySequence[Turn]):
    """The legal turns of a board. `in` and `index` take text too."""

    board: Board

    def __iter__(self) -> Iterator[Turn]:
        return choice.legal_turns(self.board)

    def __len__(self) -> int:
        return choice.count_turns(self.board)

    def __bool__(self) -> bool:
        return not choice.has_no_turn(self.board)

    def __contains__(self, turn: Any) -> bool:
        return read_or_none(partial(play, self.board), turn) is not None

    def index(self, turn: object, *bounds: int) -> int:
        return tuple(iter(self)).index(as_turn(self.board, turn), *bounds)

    def __repr__(self) -> str:
        return f"<legal turns of {dfen(self.board)!r}{first_few(self, 3)}>"


def after_its_roll(board: Board) -> Board:
    if awaits_roll(as_board(board)):
        raise refusals.nothing_moves(board)
    return board


def legal_turns(board: Board) -> Turns:
    """Every legal turn: a lazy, sorted view with `len`, `in` and indexing.

    The law is `legal_turns` in `dicechess/rules/maximum.py`. What runs is a search that is tested
    equal to it or, with DICECHESS_PLAIN=1 in the environment, the law itself.

    >>> turns = legal_turns(dc.roll(dc.START, "PPN"))
    >>> len(turns), str(turns[0]), "e2e4 e4e5 g1f3" in turns
    (2540, 'a2a3,a3a4,b1a3', True)
    >>> list(legal_turns(dc.roll(dc.START, "QQQ")))
    [dc.parse_turn('pass')]
    """
    return Turns(after_its_roll(board))


def legal_moves(board: Board) -> Listing[Move]:
    """The first moves of the legal turns, sorted. A forced pass has none.

    The law is `first_moves` in `dicechess/rules/maximum.py`.

    >>> [str(move) for move in legal_moves(dc.roll(dc.START, "PBB"))]
    ['b2b3', 'b2b4', 'd2d3', 'd2d4', 'e2e3', 'e2e4', 'g2g3', 'g2g4']
    """
    return listed(board, choice.first_moves(after_its_roll(board)))


@with_house_rule_cache
def successors(board: Board) -> Boards:
    """The distinct boards that the legal turns reach.

    The law is `successors` in `dicechess/rules/maximum.py`.

    >>> len(successors(dc.roll(dc.START, "PPN")))
    1028
    """
    return Boards(choice.successors(after_its_roll(board)))


@with_house_rule_cache
def step(board: Board, move: MoveLike | Turn) -> Board:
    """Play one micro-move or "pass", or raise IllegalMove. A complete turn is handed over.

    The law is `advance` in `dicechess/rules/maximum.py`.

    >>> step(dc.roll(dc.START, "PPN"), "e2e4").dice
    dc.parse_dice('PN')
    """
    if not (moves := as_step(board, move)):
        return play(board, PASS)
    if awaits_roll(board) or not (reached := choice.advance(board, moves[0])):
        checked_move(board, moves[0])
        raise refusals.dead_end(board, moves[0])
    return reached


@with_house_rule_cache
def play(board: Board, turn: TurnLike) -> Board:
    """Play a whole turn, or the rest of a begun one, or raise IllegalMove.

    The laws are `is_legal` in `dicechess/rules/maximum.py`, and `after_turn` in `effects.py`.

    >>> play(dc.roll(dc.START, "PPN"), "e4 Nf3")
    Traceback (most recent call last):
    dicechess.errors.IllegalMove: e2e4,g1f3 spends 2 of the dice PPN, but ...
    """
    turn = as_turn(board, turn)
    if is_over(board) or awaits_roll(board):
        raise refusals.nothing_moves(board)
    if not choice.is_legal(board, turn):
        raise refusals.too_short(
            board, turn, reduce(partial(checked_move, start=board), turn, board)
        )
    return choice.after_turn(board, turn)
