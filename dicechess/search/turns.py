"""Walk interned layouts, and take a turn's last moves in bulk."""

from collections.abc import Iterator
from itertools import chain, product, repeat
from typing import NamedTuple

from dicechess.search.dice_left import DiceLeft, dice_left
from dicechess.search.interned import Interned, interned
from dicechess.state.board import Board
from dicechess.state.layout import Layout
from dicechess.state.move import Moves, Turn
from dicechess.state.victory import drawing_rule
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.rules import is_one_move, marked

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
    return reached.has_stopped or not (reached.rules.max_dice or reached.moves(left))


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
    """Between turns."""
    is_stuck = layout.rules.self_check and not layout.moves(dice_left(layout.rules, ONE_OF_EACH))
    may_draw = marked(layout.rules, "draws")
    return bool(layout.winner or is_stuck or (may_draw and drawing_rule(layout.layout)))


def count_in_bulk(rolled: Rolled) -> int:
    return sum([len(lasts) for _, _, lasts in groups(*rolled)])


def ends(rolled: Rolled) -> Iterator[tuple[Moves, Interned]]:
    """Each turn, and the layout that it hands over."""
    if not (any(groups(*rolled)) or has_no_turn(rolled.layout)):
        yield (), rolled.layout.end(None)
    for played, before, lasts in groups(*rolled):
        for last in lasts:
            yield (*played, last), before.end(last)


def wins(rolled: Rolled) -> Iterator[Turn]:
    if rolled.layout.goals:
        return (Turn(turn) for turn, end in ends(rolled) if end.winner is rolled.layout.side)
    return _king_captures(rolled.layout, rolled.dice, ())


def _king_captures(layout: Interned, dice: DiceLeft, played: Moves) -> Iterator[Turn]:
    """The last move but one must leave the king attacked, unless a house rule can get at it."""
    options = near = layout.options(dice)
    if options and dice.size == 2 and not marked(layout.rules, "adds", "changes"):
        near = list(layout.threatening(options, layout.side))
    for option in options:
        if option.takes_king:
            yield Turn((*played, option.move))
        elif (left := dice[option.price]).size and option in near:
            yield from _king_captures(layout.after(option), left, (*played, option.move))


def moves_from_memory(layout: Layout, dice: Roll) -> Moves:
    return interned(layout).moves(dice_left(layout.rules, dice))


def finishes_in_bulk(board: Board) -> Iterator[Turn]:
    found = groups(*as_rolled(board))
    lines = (product(*zip(played), lasts) for played, _, lasts in found)
    return map(tuple.__new__, repeat(Turn), chain.from_iterable(lines))


def first_moves_in_bulk(board: Board) -> Moves:
    layout, dice, spare = as_rolled(board)
    return tuple(
        option.move
        for option in layout.options(dice)
        if (left := dice[option.price]).size == spare
        or _ends_early(layout.after(option), left)
        or any(groups(layout.after(option), left, spare))
    )
