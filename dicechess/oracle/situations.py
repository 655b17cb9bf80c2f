"""The rare things that a request can meet, each a plain predicate on the rules.

`--ignore` takes their names, and findings are grouped and named by them.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import dicechess as dc
from dicechess.model.layout import Layout, blocker, holds_king, mover_of, piece_at
from dicechess.model.rule_names import Rule
from dicechess.rules.castling import castle_of
from dicechess.rules.effects import after, captured, handed_over
from dicechess.rules.en_passant import beside_any_victim, is_double_step, victim
from dicechess.rules.payment import pay
from dicechess.rules.victory import is_over
from dicechess.search.choice import allowed_moves
from dicechess.slide import is_en_passant

Moment = tuple[Layout, dc.Move | None]  # a move that is made there, or just the layout
Plies = tuple[tuple[dc.Roll, ...], ...]  # the rolls of each


def has_a_pawn_beside_a_victim(layout: Layout) -> bool:
    return any(piece_at(layout, at) == (layout.side, dc.PAWN) for at in beside_any_victim(layout))


def lands_on_a_target(layout: Layout, move: dc.Move) -> bool:
    return move.target in layout.targets and not captures_en_passant(layout, move)


def captures_en_passant(layout: Layout, move: dc.Move) -> bool:
    is_sideways = move.origin.file != move.target.file
    return is_sideways and is_en_passant(layout, mover_of(layout, move), move.target)


def comes_beside_a_victim(layout: Layout, move: dc.Move) -> bool:
    return mover_of(layout, move).kind is dc.PAWN and move.target in beside_any_victim(layout)


def moves_or_takes_a_victim(layout: Layout, move: dc.Move) -> bool:
    return any(victim(target) in (move.origin, move.target) for target in layout.targets)


class Situation(NamedTuple):
    rule: str  # what a fault is called that shows only here
    of_layout: Callable[[Layout], object] = lambda layout: False
    of_move: Callable[[Layout, dc.Move], object] = lambda layout, move: False


# The narrower ones come first, so the first that a finding has is the one to leave out.
SITUATIONS = {
    "finished": Situation(Rule.GAME_OVER, is_over),
    "occupied-target": Situation(
        Rule.EN_PASSANT, lambda layout: blocker(layout, layout.targets), lands_on_a_target
    ),
    "late-pawn": Situation(Rule.EN_PASSANT, of_move=comes_beside_a_victim),
    "lost-victim": Situation(Rule.EN_PASSANT, of_move=moves_or_takes_a_victim),
    "several-targets": Situation(Rule.EN_PASSANT, lambda layout: len(layout.targets) > 1),
    "castling": Situation(Rule.CASTLING, lambda layout: layout.rights, castle_of),
    "king-capture": Situation(
        Rule.KING_CAPTURE, of_move=lambda layout, move: holds_king(layout, move.target)
    ),
    "promotion": Situation(Rule.PROMOTION, of_move=lambda layout, move: move.promotion),
    "en-passant": Situation(Rule.EN_PASSANT, has_a_pawn_beside_a_victim, captures_en_passant),
    "check": Situation(
        Rule.SELF_CHECK, dc.in_check, lambda layout, move: dc.in_check(after(layout, move))
    ),
    "double-step": Situation(Rule.NO_SUCH_MOVE, of_move=is_double_step),
    "capture": Situation(Rule.NO_SUCH_MOVE, of_move=captured),
}
COMMON = ("check", "double-step", "capture")  # these count only where nothing rarer is met
SPECIAL_MOVES = ("castling", "king-capture", "promotion", "en-passant")


def holds(name: str, layout: Layout, move: dc.Move | None) -> bool:
    situation = SITUATIONS[name]
    return bool(situation.of_move(layout, move) if move else situation.of_layout(layout))


def met_in(moments: Collection[Moment]) -> tuple[str, ...]:
    return tuple(name for name in SITUATIONS if any(holds(name, *each) for each in moments))


class Reach(NamedTuple):
    """How far an engine must look for an answer."""

    board: dc.Board
    plies: Plies
    first_only: bool = False


def moments_in(reach: Reach) -> Iterator[Moment]:
    """Each layout that is asked for its moves in these plies of these rolls, and each such move.

    Sequences that the maximum rules out are among them, since an engine must try those too.
    """
    (start, plies, first_only) = reach
    seen = set[tuple[Layout, dc.Roll, int]]()

    def in_a_turn(layout: Layout, dice: dc.Roll, ply: int) -> Iterator[Moment]:
        if (layout, dice, ply) in seen:
            return
        seen.add((layout, dice, ply))
        moves = allowed_moves(layout, dice)
        yield from ((layout, move) for move in (None, *moves))
        for move in () if first_only else moves:
            left = pay(dice, layout, move)
            if holds_king(layout, move.target):
                if ply + 1 < len(plies):
                    yield after(layout, move), None
            elif left:
                yield from in_a_turn(after(layout, move), left, ply)
            elif ply + 1 < len(plies):
                yield from of_a_ply(handed_over(after(layout, move)), ply + 1)
        yield from () if moves else of_a_ply(handed_over(layout), ply + 1)

    def of_a_ply(layout: Layout, ply: int) -> Iterator[Moment]:
        for dice in plies[ply] if ply < len(plies) else ():
            yield from in_a_turn(layout, dice, ply)

    yield start, None
    yield from of_a_ply(start, 0)
