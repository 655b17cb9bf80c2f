"""An *option* is a move, with what the laws say that it costs and changes."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from pyrsistent import PVector, pvector
from toolz import unique

from dicechess.model.dice import Roll
from dicechess.model.layout import KINGS as BOTH_KINGS
from dicechess.model.layout import Changes, Layout, Squares, cell, piece_at
from dicechess.model.move import PROMOTIONS, Move
from dicechess.model.piece import KINDS, KING, PAWN, Piece
from dicechess.model.rule_set import Rules
from dicechess.rules.castling import castle_of, rights_after, span
from dicechess.rules.effects import resets_clock
from dicechess.rules.en_passant import late_pawns_after, targets_after, targets_left
from dicechess.rules.payment import Price, has_die, price, spend
from dicechess.search.bits import (
    ALL_PIECES,
    ANY_PIECE,
    BITS_OF,
    HISTORY,
    LATE_PAWNS,
    MOVED,
    OCCUPIED,
    RIGHTS,
    SIDES,
    TARGETS,
    anywhere,
    on,
)
from dicechess.support.caches import cached, cached_by_rules
from dicechess.vectors import SQUARES, Position

NO_PIECES: PVector[Piece | None] = pvector([None] * 64)
EVERY_RIGHT = Squares(square for square in SQUARES if square.rank in (0, 7))
EVERY_TARGET = Squares(square for square in SQUARES if square.rank in (2, 5))
EVERYTHING = ALL_PIECES | HISTORY
LANE = 40  # bits for each price, in an integer that counts the moves of all prices at once
PRICES: dict[int, Price] = {}  # by the integer that counts one move of that price
PROMOTION_ORDER = {kind: number for number, kind in enumerate([None, *sorted(PROMOTIONS)])}
_lanes = count(0, LANE)


@cache
def one_move_at(owed: Price) -> int:
    """The number by which the searches know a price. There are only a few prices."""
    PRICES[unit := 1 << next(_lanes)] = owed
    return unit


@cache
def _writing(index: int, king: Piece | None, piece: Piece | None, is_late: bool) -> tuple[int, int]:
    """What is kept and what is put when `piece` comes to a cell, where `king` may have stood.

    The laws are asked on a layout with every right and target. A pawn is late for all, or none.
    """
    square = SQUARES[index]
    kept = _kept(square, king)
    if not piece:
        return kept, 0
    late: Iterable[Position] = ()
    if is_late and piece.kind is PAWN:
        late = late_pawns_after(
            Layout(NO_PIECES, piece.color, targets=EVERY_TARGET), {square: piece}
        )
    return kept, BITS_OF[index][piece] | MOVED << index | on(late, LATE_PAWNS)


@cache
def _kept(square: Position, king: Piece | None) -> int:
    layout = Layout(NO_PIECES.set(cell(square), king), rights=EVERY_RIGHT, targets=EVERY_TARGET)
    lost = on(EVERY_RIGHT - rights_after(layout, {square: None}), RIGHTS)
    lost |= on(EVERY_TARGET - targets_after(layout, {square: None}, set()), TARGETS)
    return EVERYTHING ^ (lost | ANY_PIECE[cell(square)] | on([square], LATE_PAWNS | MOVED))


class Effect(NamedTuple):
    """What the laws say of a move, apart from where its squares lie."""

    price: int
    resets_clock: bool
    takes_king: bool
    writes: tuple[
        tuple[Piece | None, Piece | None, bool], ...
    ]  # the rest of `_writing`'s arguments


def effect_of(layout: Layout, move: Move, changes: Changes) -> Effect:
    kings = [was if (was := piece_at(layout, at)) in BOTH_KINGS else None for at in changes]
    prey = layout.side.other, KING
    is_late = not layout.rules.late_en_passant
    writes = zip(kings, changes.values(), strict=True)
    return Effect(
        one_move_at(price(layout, move)),
        resets_clock(layout, move),
        prey in kings and prey not in changes.values(),
        tuple((king, new, is_late and new == (layout.side, PAWN)) for king, new in writes),
    )


class Option:
    __slots__ = (
        "keep",
        "kings_path",
        "move",
        "order",
        "price",
        "put",
        "resets_clock",
        "stops",
        "takes_king",
        "touches",
    )

    def __init__(self, move: Move, effect: Effect, cells: Iterable[int]) -> None:
        self.move = move
        self.price, self.resets_clock, self.takes_king, writes = effect
        self.stops = self.takes_king  # the turn; a house rule may stop it too
        self.order = 8 * cell(move.target) + PROMOTION_ORDER[move.promotion]
        self.kings_path: tuple[int, ...] = ()  # of castling
        keep = EVERYTHING
        put = touches = 0
        for index, written in zip(cells, writes, strict=True):
            kept, come = _writing(index, *written)
            keep &= kept
            put |= come
            touches |= OCCUPIED << index
        self.keep = keep
        self.put = put
        self.touches = touches | put  # the squares that change, and the pieces that come


@cached
def at_price(option: Option, price: int) -> Option:
    twin = copy(option)
    twin.price = price
    return twin


def option_of(layout: Layout, move: Move, changes: Changes) -> Option:
    option = Option(move, effect_of(layout, move, changes), map(cell, changes))
    option.put |= on(targets_left(layout, move, changes), TARGETS)
    if castle := castle_of(layout, move):
        option.kings_path = tuple(map(cell, span(castle.king)))
    return option


_move, _order, _price = map(attrgetter, ("move", "order", "price"))


class Offer:
    """The options of one piece, in order. Two rays may give the same move, which counts once."""

    __slots__ = ("moves", "options", "tally")

    def __init__(self, options: Iterable[Option], may_repeat: bool) -> None:
        distinct = unique(options, _order) if may_repeat else options
        self.options: tuple[Option, ...] = tuple(sorted(distinct, key=_order))
        self.moves = tuple(map(_move, self.options))
        self.tally: int = sum(map(_price, self.options))  # how many it has of each price


@cached
def offer_of(*options: Option) -> Offer:
    return Offer(options, may_repeat=True)


class Dice(dict[int, Any]):
    """Unspent dice. `dice[option.price]` is what paying leaves, or None if they fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, roll: Roll) -> None:
        self.rules = rules
        self.roll = roll
        self.size = len(roll)
        self.doubtful = -1  # in a tally, the prices that these are not known to pay
        kinds = [kind for kind in KINDS if has_die(Layout(NO_PIECES, rules=rules), roll, kind)]
        self.movers = [anywhere(color, kinds) for color in SIDES]
        self.of_each_die = [[anywhere(color, [kind]) for kind in roll] for color in SIDES]

    def __missing__(self, price: int) -> "Dice | None":
        if (left := spend(self.rules, self.roll, PRICES[price])) is not None:
            self.doubtful &= ~(price * (2**LANE - 1))
        found: Dice | None = self.setdefault(
            price, None if left is None else dice_of(self.rules, left)
        )
        return found


@cached_by_rules
def dice_of(rules: Rules, roll: Roll) -> Dice:
    return Dice(rules, roll)
