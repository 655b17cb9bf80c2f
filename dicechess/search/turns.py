"""List, check, draw and play a turn. Each function equals the plain one of the same name."""

from collections.abc import Iterator
from itertools import chain, product, repeat, starmap
from random import Random
from typing import NamedTuple

from dicechess.model.board import Board
from dicechess.model.layout import NO_SQUARES, cell
from dicechess.model.move import PASS, Move, Moves, Turn
from dicechess.model.piece import Color
from dicechess.model.rule_set import is_one_move
from dicechess.rules.effects import changes
from dicechess.rules.en_passant import late_pawns_after
from dicechess.search.bits import (
    BLACK_TO_MOVE,
    KING_OF,
    LATE_PAWNS,
    OF_THIS_TURN,
    SIDES,
    everywhere,
)
from dicechess.search.options import Dice, Option, dice_of
from dicechess.search.tables import Tables
from dicechess.support.values import changed, trusted
from dicechess.vectors import Position

Line = tuple[Option, ...]
Group = tuple[Moves, ...]  # turns that differ only in their last move: the choices for each move


class Rolled(NamedTuple):
    """The start of a turn, or of the rest of one."""

    tables: Tables
    bits: int
    dice: Dice
    spare: int


def rolled_with(tables: Tables, bits: int, dice: Dice, spare: int | None = None) -> Rolled:
    """Unless they are known, its spare dice equal `maximum.fewest_left`."""
    if spare is None:
        spare = tables.idle_dice(bits, dice)
        while spare < dice.size and not _can_leave(tables, bits, dice, spare):
            spare += 1
    return trusted(Rolled, tables, bits, dice, spare)


def as_rolled(tables: Tables, bits: int, board: Board) -> Rolled:
    asked = bits, board.dice, board.spare
    if not (last := tables.last_rolled) or last[0] != asked:
        dice = dice_of(board.rules, board.dice)
        last = tables.last_rolled = asked, rolled_with(tables, bits, dice, board.spare)[1:]
    return trusted(Rolled, tables, *last[1])


def _can_leave(tables: Tables, bits: int, dice: Dice, spare: int) -> bool:
    """Whether some sequence leaves just so many dice."""
    for option in tables.lazy_options(bits, dice):
        left = dice[option.price]
        if left.size == spare:
            return True
        if left.size > spare and not option.stops:
            then = bits & option.keep | option.put
            is_won = tables.has_goals and tables.winner(then)
            if (
                not is_won
                and tables.idle_dice(then, left) <= spare
                and _can_leave(tables, then, left, spare)
            ):
                return True
    return False


def _is_complete(tables: Tables, last: Option, bits: int, left: Dice, spare: int) -> bool:
    if left.size == spare or last.stops:
        return True
    return tables.may_stop_early and tables.stops_early(bits, left)


def lines(
    tables: Tables, bits: int, dice: Dice, spare: int, played: Line = ()
) -> Iterator[tuple[Line, int]]:
    """Each way to complete the turn, in order, and the layout after its last move."""
    for option in tables.options(bits, dice):
        left = dice[option.price]
        then = bits & option.keep | option.put
        if _is_complete(tables, option, then, left, spare):
            yield (*played, option), then
        else:
            yield from lines(tables, then, left, spare, (*played, option))


def _can_finish(tables: Tables, bits: int, dice: Dice, spare: int) -> bool:
    return _can_leave(tables, bits, dice, spare) or any(lines(tables, bits, dice, spare))


def _groups(tables: Tables, bits: int, dice: Dice, spare: int, played: Group) -> Iterator[Group]:
    """The same turns, with their last moves in bulk."""
    if dice.size <= spare + 1 or is_one_move(tables.rules):
        yield *played, tables.moves(bits, dice)
        return
    may_stop = tables.may_stop_early
    for option in tables.options(bits, dice):
        left = dice[option.price]
        then = bits & option.keep | option.put
        if left.size == spare or option.stops or (may_stop and tables.stops_early(then, left)):
            yield *played, (option.move,)
        elif left.size == spare + 1:
            yield *played, (option.move,), tables.moves(then, left)
        else:
            yield from _groups(tables, then, left, spare, (*played, (option.move,)))


def must_pass(rolled: Rolled) -> bool:
    return not (_can_finish(*rolled) or rolled.tables.has_no_turn(rolled.bits))


def legal_turns(rolled: Rolled) -> Iterator[Turn]:
    if must_pass(rolled):
        return iter([PASS])
    found = starmap(product, _groups(*rolled, ()))
    return map(tuple.__new__, repeat(Turn), chain.from_iterable(found))


def count_turns(rolled: Rolled) -> int:
    return sum([len(group[-1]) for group in _groups(*rolled, ())]) or int(must_pass(rolled))


def first_moves(rolled: Rolled) -> Moves:
    tables, bits, dice, spare = rolled

    def begins_a_turn(option: Option) -> bool:
        rest = bits & option.keep | option.put, dice[option.price], spare
        return _is_complete(tables, option, *rest) or _can_finish(tables, *rest)

    return tuple([option.move for option in tables.options(bits, dice) if begins_a_turn(option)])


def _option_of(tables: Tables, bits: int, dice: Dice, move: Move) -> Option | None:
    for option in tables.options(bits, dice):
        if option.move == move:
            return option
    return None


def is_legal(rolled: Rolled, turn: Turn) -> bool:
    tables, bits, dice, spare = rolled
    for number, move in enumerate(turn, 1):
        if not (option := _option_of(tables, bits, dice, move)):
            return False
        bits = bits & option.keep | option.put
        if _is_complete(tables, option, bits, dice := dice[option.price], spare):
            return number == len(turn)
    return not turn and must_pass(rolled)


def _random_line(tables: Tables, bits: int, dice: Dice, spare: int, rng: Random) -> Moves:
    options = list(tables.options(bits, dice))
    while options:
        option = options.pop(rng.randrange(len(options)))
        left = dice[option.price]
        then = bits & option.keep | option.put
        if _is_complete(tables, option, then, left, spare):
            return (option.move,)
        if rest := _random_line(tables, then, left, spare, rng):
            return option.move, *rest
    return ()


def random_turn(rolled: Rolled, rng: Random) -> Turn:
    return trusted(Turn, *_random_line(*rolled, rng))


def ends(rolled: Rolled) -> Iterator[tuple[Line, int]]:
    """Each legal turn, and the layout that it leaves to the next."""
    end = rolled.tables.end
    if must_pass(rolled):
        return iter([((), end(rolled.bits, None))])
    return ((line, end(bits, line[-1])) for line, bits in lines(*rolled))


def as_turn(line: Line) -> Turn:
    return trusted(Turn, *[option.move for option in line])


def clock_after(clock: int, line: Line) -> int:
    for option in line:
        clock = 0 if option.resets_clock else clock + 1
    return clock


def _next_board(tables: Tables, board: Board, end: int, clock: int) -> Board:
    is_a_new_move = board.side is SIDES[1] and not end & BLACK_TO_MOVE
    return tables.board(end, clock=clock, move_number=board.move_number + is_a_new_move)


def after_turn(tables: Tables, bits: int, board: Board, turn: Turn) -> Board:
    line = []
    for move in turn:
        line.append(option := tables.option(bits, move))
        bits = bits & option.keep | option.put
    end = tables.end(bits, line[-1] if line else None)
    return _next_board(tables, board, end, clock_after(board.clock, tuple(line)))


def successors(tables: Tables, bits: int, board: Board) -> dict[Board, Turn]:
    reached: dict[tuple[int, int], Line] = {}
    for line, end in ends(as_rolled(tables, bits, board)):
        reached.setdefault((end, clock_after(board.clock, line)), line)
    return {_next_board(tables, board, *key): as_turn(line) for key, line in reached.items()}


def advance(tables: Tables, bits: int, board: Board, move: Move) -> Board | None:
    _, _, dice, spare = as_rolled(tables, bits, board)
    if not (option := _option_of(tables, bits, dice, move)):
        return None
    left = dice[option.price]
    then = bits & option.keep | option.put
    clock = clock_after(board.clock, (option,))
    if _is_complete(tables, option, then, left, spare):
        return _next_board(tables, board, tables.end(then, option), clock)
    if not _can_finish(tables, then, left, spare):
        return None
    then &= ~(everywhere(LATE_PAWNS) if board.rules.house else OF_THIS_TURN)
    has_late = board.targets or board.late_pawns
    late = late_pawns_after(board, changes(board, move)) if has_late else NO_SQUARES
    begun = tables.board(
        then, dice=left.roll, clock=clock, move_number=board.move_number, spare=spare
    )
    return changed(begun, late_pawns=late) if late else begun


def in_check(tables: Tables, bits: int, board: Board, color: Color) -> bool:
    return tables.king_sight(bits & KING_OF[SIDES.index(color)]).blockers(bits) is None


def all_attackers(
    tables: Tables, bits: int, board: Board, square: Position, color: Color
) -> list[Position]:
    return tables.sight(color, cell(square)).attackers(bits)
