"""Legal moves and turns, and the checked ways to play them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

from dicechess.board import Board, awaits_roll
from dicechess.effects import end_turn, make_move
from dicechess.ending import has_no_turn, outcome
from dicechess.errors import IllegalMove
from dicechess.maximum import finishes, is_complete, spare_dice
from dicechess.move import PASS, Move, MoveLike, Moves, Turn, TurnLike
from dicechess.moves import allowed_moves
from dicechess.plumbing.lazy import LazySequence, first_few
from dicechess.plumbing.mappings import TakesText
from dicechess.plumbing.values import real
from dicechess.validate import broken_rule, not_ready
from dicechess.wording import refusals

__all__ = ["legal_moves", "legal_turns", "outcome", "play", "step", "successors"]


def must_pass(board: Board) -> bool:
    """A side whose game goes on passes if it has no move."""
    return not (any(finishes(board)) or has_no_turn(board))


def each_turn(board: Board) -> Iterator[Turn]:
    return iter([PASS]) if must_pass(board) else finishes(board)


def count_turns(board: Board) -> int:
    return sum(1 for _ in each_turn(board))


@dataclass(frozen=True, repr=False)
class Turns(TakesText, LazySequence[Turn]):
    """The legal turns of a board. `in` and `index` take text too."""

    board: Board

    def __iter__(self) -> Iterator[Turn]:
        return each_turn(self.board)

    def __len__(self) -> int:
        return count_turns(self.board)

    def __bool__(self) -> bool:
        return not has_no_turn(self.board)

    def __contains__(self, turn: object) -> bool:
        from dicechess.facade.arguments import is_legal

        return is_legal(self.board, turn)

    def index(self, turn: object, *bounds: int) -> int:
        from dicechess.facade.arguments import as_turn

        return tuple(iter(self)).index(as_turn(self.board, turn), *bounds)

    def __repr__(self) -> str:
        from dicechess.text.dfen import dfen

        return f"<legal turns of {dfen(self.board)!r}{first_few(self, 3)}>"


def after_its_roll(board: Board) -> Board:
    if awaits_roll(real(Board, board)):
        raise refusals.unready(board)
    return board


def legal_turns(board: Board) -> Turns:
    """Every legal turn: a lazy, sorted view with `len`, `in` and indexing.

    >>> turns = legal_turns(dc.roll(dc.START, "PPN"))
    >>> len(turns), str(turns[0]), "e2e4 e4e5 g1f3" in turns
    (2540, 'a2a3,a3a4,b1a3', True)
    >>> list(legal_turns(dc.roll(dc.START, "QQQ")))
    [dc.parse_turn('pass')]
    """
    return Turns(after_its_roll(board))


def is_done(board: Board) -> bool:
    """Whether the moves that led to `board` complete its turn."""
    return board.spare is not None and is_complete(board, board.dice, board.spare)


def can_finish(board: Board) -> bool:
    return is_done(board) or any(finishes(board))


def legal_moves(board: Board) -> Moves:
    """The first moves of the legal turns, sorted. A forced pass has none.

    >>> [str(move) for move in legal_moves(dc.roll(dc.START, "PBB"))]
    ['b2b3', 'b2b4', 'd2d3', 'd2d4', 'e2e3', 'e2e4', 'g2g3', 'g2g4']
    """
    moves, spare = allowed_moves(after_its_roll(board), board.dice), spare_dice(board)
    return tuple(move for move in moves if can_finish(make_move(board, move, spare)))


def after_turn(board: Board, turn: Turn) -> Board:
    """The board after a turn known to be legal."""
    return end_turn(reduce(partial(make_move, spare=0), turn, board))


def advance(board: Board, move: Move) -> Board:
    """The board after a move known to be legal. A complete turn is handed over."""
    reached = make_move(board, move, spare_dice(board))
    return end_turn(reached) if is_done(reached) else reached


def successors(board: Board) -> frozenset[Board]:
    """The distinct boards that the legal turns reach.

    >>> len(successors(dc.roll(dc.START, "PPN")))
    1028
    """
    return frozenset(after_turn(board, turn) for turn in legal_turns(board))


def checked_move(board: Board, move: Move) -> Board:
    """The board after a move that `validate` accepts, with the turn not yet handed over."""
    if rule := broken_rule(board, move):
        raise IllegalMove(str(rule), refusals.why_refused(board, move, rule))
    return make_move(board, move, spare_dice(board))


def step(board: Board, move: MoveLike | Turn) -> Board:
    """Play one micro-move or "pass", or raise IllegalMove. A complete turn is handed over.

    >>> step(dc.roll(dc.START, "PPN"), "e2e4").dice
    dc.parse_dice('PN')
    """
    from dicechess.facade.arguments import as_step

    if not (moves := as_step(board, move)):
        return play(board, PASS)
    if not can_finish(reached := checked_move(board, moves[0])):
        raise refusals.dead_end(board, moves[0])
    return end_turn(reached) if is_done(reached) else reached


def play(board: Board, turn: TurnLike) -> Board:
    """Play a whole turn, or the rest of a begun one, or raise IllegalMove.

    >>> play(dc.roll(dc.START, "PPN"), "e4 Nf3")
    Traceback (most recent call last):
    dicechess.errors.IllegalMove: e2e4,g1f3 spends 2 of the dice PPN, but ...
    """
    from dicechess.facade.arguments import as_turn

    turn = as_turn(board, turn)
    if not_ready(board):
        raise refusals.unready(board)
    reached = reduce(checked_move, turn, board)
    if not (is_done(reached) if turn else must_pass(board)):
        raise refusals.too_short(board, turn, reached)
    return end_turn(reached)
