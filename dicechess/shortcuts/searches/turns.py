"""Walk interned layouts, and take a turn's last moves in bulk."""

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
from dicechess.shortcuts.memories.facts import Spy, facts_of
from dicechess.shortcuts.searches.dice_left import DiceLeft, dice_left
from dicechess.shortcuts.searches.interned import Interned, interned
from dicechess.shortcuts.searches.placed import CODES, anywhere, pieces_in
from dicechess.shortcuts.searches.threats import attackers
from dicechess.shortcuts.swapping import speeds_up
from dicechess.vectors import SQUARES, Position

# Turns that differ only in their last move: the moves before it, where those lead, and each last.
Group = tuple[Moves, Interned, Moves]


class Rolled(NamedTuple):
    """The start of a turn, or of the rest of one."""

    layout: Interned
    dice: DiceLeft
    spare: int


def rolled_with(layout: Interned, roll: Roll) -> Rolled:
    dice = dice_left(layout.rules, roll)
    if roll not in layout.spares:
        possible = (spare for spare in range(dice.size) if _can_leave(layout, dice, spare))
        layout.spares[roll] = next(possible, dice.size)
    return Rolled(layout, dice, layout.spares[roll])


def as_rolled(board: Board) -> Rolled:
    if board.spare is None:
        return rolled_with(interned(board), board.dice)
    return Rolled(interned(board), dice_left(board.rules, board.dice), board.spare)


def _can_leave(layout: Interned, dice: DiceLeft, spare: int) -> bool:
    for option in layout.options(dice):
        left = dice[option.price]
        if left.size == spare:
            return True
        has_a_mover = not left.movers[layout.side].isdisjoint(chain(layout.pieces, option.toggled))
        if left.size > spare and has_a_mover and _can_leave(layout.after(option), left, spare):
            return True
    return False


def _ends_early(reached: Interned, left: DiceLeft) -> bool:
    return bool(reached.winner) or not (reached.rules.max_dice or reached.moves(left))


def groups(layout: Interned, dice: DiceLeft, spare: int, played: Moves = ()) -> Iterator[Group]:
    if dice.size == spare + 1 or is_one_move(layout.rules):
        if lasts := layout.moves(dice):
            yield played, layout, lasts
        return
    for option in layout.options(dice):
        left = dice[option.price]
        if left.size == spare or _ends_early(reached := layout.after(option), left):
            yield played, layout, (option.move,)
        elif left.size > spare + 1:
            yield from groups(reached, left, spare, (*played, option.move))
        elif lasts := reached.moves(left):
            yield (*played, option.move), reached, lasts


def has_no_turn(layout: Interned) -> bool:
    is_stuck = layout.rules.self_check and not layout.moves(dice_left(layout.rules, ONE_OF_EACH))
    return bool(layout.winner) or is_stuck


def count(rolled: Rolled) -> int:
    """With no move, the pass is the one turn of a game that goes on."""
    if total := sum([len(lasts) for _, _, lasts in groups(*rolled)]):
        return total
    return 0 if has_no_turn(rolled.layout) else 1


def wins(rolled: Rolled) -> Iterator[Turn]:
    for king in rolled.layout.pieces & anywhere(rolled.layout.side.other, (KING,)):
        throne = SQUARES[king // CODES]
        for played, layout, lasts in groups(*rolled):
            others = [option.move for option in layout.reaching_a_goal] if layout.goals else ()
            winning = [last for last in lasts if last.target == throne or last in others]
            yield from (Turn((*played, last)) for last in winning)


def _are_real(layout: object, square: object, color: object) -> bool:
    return isinstance(layout, Layout) and isinstance(square, Position) and isinstance(color, Color)


@speeds_up(attacks.all_attackers, when=_are_real)
def attackers_in_line(layout: Layout, square: Position, color: Color) -> frozenset[Position]:
    """It interns nothing, since that asks the house rules, and they may ask this."""
    facts = layout.watched.whole() if isinstance(layout, Spy) else facts_of(layout)
    found = attackers(facts, pieces_in(facts) & anywhere(color), cell(square))
    return frozenset([SQUARES[placed // CODES] for placed in found])


@speeds_up(moves.allowed_moves)
def allowed_from_memory(layout: Layout, dice: Roll) -> Moves:
    return interned(layout).moves(dice_left(layout.rules, dice))


@speeds_up(maximum.fewest_left)
def fewest_left_from_memory(layout: Layout, dice: Roll) -> int:
    return rolled_with(interned(layout), dice).spare


@speeds_up(maximum.finishes)
def finishes_in_bulk(board: Board) -> Iterator[Turn]:
    found = groups(*as_rolled(board))
    lines = (product(*zip(played), lasts) for played, _, lasts in found)
    return map(tuple.__new__, repeat(Turn), chain.from_iterable(lines))


@speeds_up(maximum.winning_turns)
def wins_in_bulk(board: Board) -> Iterator[Turn]:
    return wins(as_rolled(board))


def _is_rolled(board: object) -> bool:
    return isinstance(board, Board) and not awaits_roll(board)


@speeds_up(turns.legal_moves, when=_is_rolled)
def first_moves(board: Board) -> Moves:
    layout, dice, spare = as_rolled(board)
    return tuple(
        option.move
        for option in layout.options(dice)
        if (left := dice[option.price]).size == spare
        or _ends_early(layout.after(option), left)
        or any(groups(layout.after(option), left, spare))
    )


@speeds_up(turns.count_turns)
def count_in_bulk(board: Board) -> int:
    return count(as_rolled(board))
