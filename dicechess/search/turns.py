"""Walk interned layouts, and take a turn's last moves in bulk."""

from collections.abc import Iterator
from itertools import chain, product, repeat
from typing import NamedTuple

from toolz import frequencies

from dicechess.house.answers import marked
from dicechess.house.kinds import drawing_rule
from dicechess.laws import listing
from dicechess.laws.victory import is_over
from dicechess.search.dice_left import DiceLeft, dice_left
from dicechess.search.facts import DECODED, RIGHTS
from dicechess.search.interned import Interned, interned
from dicechess.search.placed import CODES, anywhere, near_promotion, reaching
from dicechess.state.board import Board
from dicechess.state.layout import Layout
from dicechess.state.move import PASS, Moves, Turn
from dicechess.terms.dice import ONE_OF_EACH, Roll
from dicechess.terms.piece import KING, PAWN
from dicechess.terms.rules import is_one_move

# Turns that differ only in their last move: the moves before it, where those lead, and each last.
Group = tuple[Moves, Interned, Moves]


class Rolled(NamedTuple):
    """The start of a turn, or of the rest of one."""

    layout: Interned
    dice: DiceLeft
    spare: int


def rolled_with(layout: Interned, roll: Roll) -> Rolled:
    """Its spare dice equal `maximum.fewest_left`."""
    dice = dice_left(layout.rules, roll)
    if roll not in layout.spares:
        fewer = range(idle_dice(layout, dice), dice.size)
        possible = (spare for spare in fewer if _can_leave(layout, dice, spare))
        layout.spares[roll] = next(possible, dice.size)
    return Rolled(layout, dice, layout.spares[roll])


def _keeps_its_kinds(layout: Interned, dice: DiceLeft) -> bool:
    """Whether each die is for the pieces that now have its kind, with no promotion or rule."""
    may_promote = PAWN in dice.kinds and not layout.pieces.isdisjoint(near_promotion(layout.side))
    return not (may_promote or is_one_move(layout.rules) or marked(layout.rules, "adds", "changes"))


def idle_dice(layout: Interned, dice: DiceLeft) -> int:
    """How many are sure to be left, since they show a kind that the mover lacks."""
    lacking = (layout.pieces.isdisjoint(anywhere(layout.side, (kind,))) for kind in dice.roll)
    return sum(lacking) if _keeps_its_kinds(layout, dice) else 0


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


def ends_early(reached: Interned, left: DiceLeft) -> bool:
    """With `left.size == spare`, it equals `maximum.is_complete`."""
    return reached.has_stopped or not (reached.rules.max_dice or reached.moves(left))


def groups(layout: Interned, dice: DiceLeft, spare: int, played: Moves = ()) -> Iterator[Group]:
    """Together they equal `maximum.finishes`."""
    if dice.size == spare + 1 or is_one_move(layout.rules):
        if lasts := layout.moves(dice):
            yield played, layout, lasts
        return
    for option in layout.options(dice):
        left = dice[option.price]
        if left.size == spare or ends_early(reached := layout.after(option), left):
            yield played, layout, (option.move,)
        elif left.size > spare + 1:
            yield from groups(reached, left, spare, (*played, option.move))
        elif lasts := reached.moves(left):
            yield (*played, option.move), reached, lasts


def has_no_turn(layout: Interned) -> bool:
    """Between turns, it equals `ending.has_no_turn`."""
    is_stuck = layout.rules.self_check and not layout.moves(dice_left(layout.rules, ONE_OF_EACH))
    may_draw = marked(layout.rules, "draws")
    return bool(layout.winner or is_stuck or (may_draw and drawing_rule(layout.layout)))


def must_pass(rolled: Rolled) -> bool:
    """It equals `maximum.must_pass`."""
    return not (any(groups(*rolled)) or has_no_turn(rolled.layout))


def count_turns(rolled: Rolled) -> int:
    return sum([len(lasts) for _, _, lasts in groups(*rolled)]) or int(must_pass(rolled))


def ends(rolled: Rolled) -> Iterator[tuple[Moves, Interned]]:
    """Each turn, and the layout that it hands over."""
    if must_pass(rolled):
        yield (), rolled.layout.end(None)
    for played, before, lasts in groups(*rolled):
        for last in lasts:
            yield (*played, last), before.end(last)


def wins(rolled: Rolled) -> Iterator[Turn]:
    if rolled.layout.goals:
        return (Turn(turn) for turn, end in ends(rolled) if end.winner is rolled.layout.side)
    return king_captures(rolled.layout, rolled.dice, ())


def king_captures(layout: Interned, dice: DiceLeft, played: Moves) -> Iterator[Turn]:
    """The last move but one must leave the king attacked, unless a house rule can get at it."""
    if layout.has_stopped or not _may_reach_the_king(layout, dice):
        return
    options = layout.options(dice)
    if options and dice.size == 2 and not marked(layout.rules, "adds", "changes"):
        near = set(layout.threatening(options, layout.side))
        options = [each for each in options if each.takes_king or each in near]
    for option in options:
        if option.takes_king:
            yield Turn((*played, option.move))
        elif (left := dice[option.price]).size:
            yield from king_captures(layout.after(option), left, (*played, option.move))


def _may_reach_the_king(layout: Interned, dice: DiceLeft) -> bool:
    """A piece needs a die for each of its moves, even on an empty board; castling apart."""
    if not _keeps_its_kinds(layout, dice) or (KING in dice.kinds and DECODED[layout.facts[RIGHTS]]):
        return True
    (king,) = layout.pieces & anywhere(layout.side.other, (KING,))
    return any(
        layout.pieces & reaching(layout.rules, layout.side, kind, king // CODES, moves)
        for kind, moves in frequencies(dice.roll).items()
    )


def turns_in_bulk(rolled: Rolled) -> Iterator[Turn]:
    if must_pass(rolled):
        return iter([PASS])
    lines = (product(*zip(played), lasts) for played, _, lasts in groups(*rolled))
    return map(tuple.__new__, repeat(Turn), chain.from_iterable(lines))


def first_moves(rolled: Rolled) -> Moves:
    layout, dice, spare = rolled
    return tuple(
        option.move
        for option in layout.options(dice)
        if (left := dice[option.price]).size == spare
        or ends_early(layout.after(option), left)
        or any(groups(layout.after(option), left, spare))
    )


def is_legal(rolled: Rolled, turn: Turn) -> bool:
    layout, dice, spare = rolled
    for number, move in enumerate(turn, 1):
        if not (option := next((each for each in layout.options(dice) if each.move == move), None)):
            return False
        dice = dice[option.price]
        if dice.size == spare or ends_early(layout := layout.after(option), dice):
            return number == len(turn)
    return not turn and must_pass(rolled)


def allowed_moves(layout: Layout, dice: Roll) -> Moves:
    return interned(layout).moves(dice_left(layout.rules, dice))


def has_stopped(layout: Layout) -> bool:
    """It equals `ending.has_no_turn`."""
    return is_over(layout) or (layout.rules.self_check and not allowed_moves(layout, ONE_OF_EACH))


def pseudo_moves(layout: Layout, dice: Roll = ONE_OF_EACH) -> Moves:
    """Where no rule takes a move away, these are the allowed ones."""
    is_usual = not (layout.rules.self_check or layout.rules.house)
    return allowed_moves(layout, dice) if is_usual else listing.pseudo_moves(layout, dice)
