"""Walk known layouts, and take a turn's last moves in bulk."""

from collections.abc import Iterator
from itertools import chain, product, repeat
from typing import NamedTuple

from dicechess import attacks, maximum, moves, turns
from dicechess.board import Board, awaits_roll
from dicechess.dice import ONE_OF_EACH, Roll
from dicechess.layout import Layout, cell
from dicechess.move import Moves, Turn
from dicechess.piece import KING, Color
from dicechess.rules import is_one_move
from dicechess.shortcuts.memories.facts import Spy
from dicechess.shortcuts.searches.known import Known, know
from dicechess.shortcuts.searches.options import Option, all_men
from dicechess.shortcuts.searches.purses import Purse, purse_of
from dicechess.shortcuts.searches.threats import attackers
from dicechess.shortcuts.swapping import speeds_up
from dicechess.vectors import SQUARES, Position

# Turns that differ only in their last move: the moves before it, where those lead, and each last.
Group = tuple[Moves, Known, Moves]


class Start(NamedTuple):
    """A turn, or the rest of one."""

    known: Known
    purse: Purse
    spare: int


def start_with(known: Known, dice: Roll) -> Start:
    purse = purse_of(known.rules, dice)
    if dice not in known.spares:
        possible = (spare for spare in range(purse.size) if _can_leave(known, purse, spare))
        known.spares[dice] = next(possible, purse.size)
    return Start(known, purse, known.spares[dice])


def start_of(board: Board) -> Start:
    if board.spare is None:
        return start_with(know(board), board.dice)
    return Start(know(board), purse_of(board.rules, board.dice), board.spare)


def _can_leave(known: Known, purse: Purse, spare: int) -> bool:
    for option in known.options(purse):
        left = purse[option.price]
        if left.size == spare:
            return True
        has_a_mover = not left.men[known.side].isdisjoint(chain(known.men, option.flips))
        if left.size > spare and has_a_mover and _can_leave(known.after(option), left, spare):
            return True
    return False


def _completes(known: Known, option: Option, left: Purse, spare: int) -> bool:
    if left.size == spare or option.takes_king:
        return True
    return not (known.rules.max_dice or known.after(option).options(left))


def groups(known: Known, purse: Purse, spare: int, played: Moves = ()) -> Iterator[Group]:
    if purse.size == spare + 1 or is_one_move(known.rules):
        if lasts := known.moves(purse):
            yield played, known, lasts
        return
    for option in known.options(purse):
        left = purse[option.price]
        if _completes(known, option, left, spare):
            yield played, known, (option.move,)
        elif left.size > spare + 1:
            yield from groups(known.after(option), left, spare, (*played, option.move))
        elif lasts := (reached := known.after(option)).moves(left):
            yield (*played, option.move), reached, lasts


def has_no_turn(known: Known) -> bool:
    is_stuck = known.rules.self_check and not known.options(purse_of(known.rules, ONE_OF_EACH))
    return known.is_over or is_stuck


def count(start: Start) -> int:
    """With no move, the pass is the one turn of a game that goes on."""
    return sum([len(lasts) for _, _, lasts in groups(*start)]) or int(not has_no_turn(start.known))


def wins(start: Start) -> Iterator[Turn]:
    for king in start.known.men & all_men(start.known.side.other, (KING,)):
        throne = SQUARES[king % 64]
        for played, _, lasts in groups(*start):
            yield from (Turn((*played, last)) for last in lasts if last.target == throne)


def _are_real(layout: object, square: object, color: object) -> bool:
    is_layout = isinstance(layout, Layout) and not isinstance(layout, Spy)
    return is_layout and isinstance(square, Position) and isinstance(color, Color)


@speeds_up(attacks.all_attackers, when=_are_real)
def attackers_in_line(layout: Layout, square: Position, color: Color) -> frozenset[Position]:
    known = know(layout)
    found = attackers(known.facts, known.men & all_men(color), cell(square))
    return frozenset(SQUARES[man % 64] for man in found)


@speeds_up(moves.allowed_moves)
def allowed_from_memory(layout: Layout, dice: Roll) -> Moves:
    return know(layout).moves(purse_of(layout.rules, dice))


@speeds_up(maximum.fewest_left)
def fewest_left_by_purse(layout: Layout, dice: Roll) -> int:
    return start_with(know(layout), dice).spare


@speeds_up(maximum.finishes)
def finishes_in_bulk(board: Board) -> Iterator[Turn]:
    found = groups(*start_of(board))
    lines = (product(*zip(played), lasts) for played, _, lasts in found)
    return map(tuple.__new__, repeat(Turn), chain.from_iterable(lines))


@speeds_up(maximum.winning_turns)
def wins_in_bulk(board: Board) -> Iterator[Turn]:
    return wins(start_of(board))


@speeds_up(
    turns.legal_moves, when=lambda board: isinstance(board, Board) and not awaits_roll(board)
)
def first_moves(board: Board) -> Moves:
    known, purse, spare = start_of(board)
    return tuple(
        option.move
        for option in known.options(purse)
        if _completes(known, option, left := purse[option.price], spare)
        or any(groups(known.after(option), left, spare))
    )


@speeds_up(turns.count_turns)
def count_in_bulk(board: Board) -> int:
    return count(start_of(board))
