"""An *option* is a move, with what the laws say that it costs and changes."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any

from pyrsistent import PVector, pvector

from dicechess.laws.castling import castle_of, rights_after, span
from dicechess.laws.effects import resets_clock
from dicechess.laws.enpassant import late_pawns_after, targets_after, targets_left
from dicechess.laws.payment import Price, has_die, price, spend
from dicechess.search.bits import (
    ALL_PIECES,
    ANY_PIECE,
    BITS_OF,
    HISTORY,
    LATE_PAWNS,
    MOVED,
    OCCUPIED,
    PLACED,
    RIGHTS,
    SIDES,
    TARGETS,
    anywhere,
    on,
)
from dicechess.state.layout import KINGS as BOTH_KINGS
from dicechess.state.layout import Changes, Layout, Squares, cell, mover_of, piece_at
from dicechess.state.move import Move
from dicechess.terms.dice import Roll
from dicechess.terms.piece import KINDS, PAWN, Color, Piece
from dicechess.terms.rules import DICE, DICE_LATE_EP, Rules, remembered_by_rules
from dicechess.vectors import SQUARES, Position

NO_PIECES: PVector[Piece | None] = pvector([None] * 64)
EVERY_RIGHT = Squares(square for square in SQUARES if square.rank in (0, 7))
EVERY_TARGET = Squares(square for square in SQUARES if square.rank in (2, 5))
EVERYTHING = ALL_PIECES | HISTORY
LANE = 40  # bits for each price, in an integer that counts the moves of all prices at once
PRICES: dict[int, Price] = {}  # by the integer that counts one move of that price
_lanes = count(0, LANE)


@cache
def one_move_at(owed: Price) -> int:
    """The number by which the searches know a price. There are only a few prices."""
    PRICES[unit := 1 << next(_lanes)] = owed
    return unit


@cache
def _surviving(square: Position, king: Piece | None) -> int:
    """What is kept when `square` changes. The laws are asked about every right and target."""
    layout = Layout(NO_PIECES.set(cell(square), king), rights=EVERY_RIGHT, targets=EVERY_TARGET)
    lost = on(EVERY_RIGHT - rights_after(layout, {square: None}), RIGHTS)
    lost |= on(EVERY_TARGET - targets_after(layout, {square: None}, set()), TARGETS)
    return EVERYTHING ^ (lost | ANY_PIECE[cell(square)] | on([square], LATE_PAWNS | MOVED))


@cache
def _arriving(square: Position, piece: Piece, side: Color, late_en_passant: bool) -> int:
    """What comes with `piece`. It is late for any target, so also for those that there are."""
    late: Iterable[Position] = ()
    if piece.kind is PAWN:
        rules = DICE_LATE_EP if late_en_passant else DICE
        late = late_pawns_after(
            Layout(NO_PIECES, side, rules, targets=EVERY_TARGET), {square: piece}
        )
    return BITS_OF[cell(square)][piece] | MOVED << cell(square) | on(late, LATE_PAWNS)


class Option:
    __slots__ = (
        "changes",
        "keep",
        "kings_path",
        "move",
        "mover",
        "order",
        "price",
        "put",
        "resets_clock",
        "stops",
        "takes_king",
        "touches",
    )

    def __init__(self, layout: Layout, move: Move, changes: Changes) -> None:
        keep = EVERYTHING
        put = on(left, TARGETS) if (left := targets_left(layout, move, changes)) else 0
        touches = 0
        takes_king = False
        for square, piece in changes.items():
            king = was if (was := piece_at(layout, square)) in BOTH_KINGS else None
            keep &= _surviving(square, king)
            put |= (
                _arriving(square, piece, layout.side, layout.rules.late_en_passant) if piece else 0
            )
            touches |= OCCUPIED << cell(square)
            if king and king.color is not layout.side:
                takes_king = king not in changes.values()
        castle = castle_of(layout, move)
        self.move = move
        self.mover = BITS_OF[cell(move.origin)][mover_of(layout, move)] & -PLACED
        self.order = cell(move.target), move.promotion or ""
        self.price = one_move_at(price(layout, move))
        self.changes = changes
        self.keep = keep
        self.put = put
        self.touches = touches | put  # the squares that change, and the pieces that come
        self.takes_king = self.stops = takes_king  # it stops the turn, as a house rule may too
        self.resets_clock = resets_clock(layout, move)
        self.kings_path = tuple(map(cell, span(castle.king))) if castle else ()


_move, _order, _price = map(attrgetter, ("move", "order", "price"))


class Offer:
    """The options of one piece, in order. Two rays may give the same move, which counts once."""

    __slots__ = ("moves", "options", "prices", "tally")

    def __init__(self, options: Iterable[Option]) -> None:
        options = sorted(options, key=_order)
        by_move = dict(zip(map(_order, options), options, strict=True))
        self.options = tuple(by_move.values())
        self.moves = tuple(map(_move, self.options))
        self.prices = frozenset(map(_price, self.options))
        self.tally: int = sum(map(_price, self.options))  # how many it has of each price


class Dice(dict[int, Any]):
    """Unspent dice. `dice[option.price]` is what paying leaves, or None if they fall short."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, rules: Rules, roll: Roll) -> None:
        self.rules = rules
        self.roll = roll
        self.size = len(roll)
        self.pays: set[int] = set()  # of the prices that have been asked for
        kinds = [kind for kind in KINDS if has_die(rules, roll, kind)]
        self.movers = [anywhere(color, kinds) for color in SIDES]
        self.of_each_die = [[anywhere(color, [kind]) for kind in roll] for color in SIDES]

    def __missing__(self, price: int) -> "Dice | None":
        if (left := spend(self.rules, self.roll, PRICES[price])) is not None:
            self.pays.add(price)
        found: Dice | None = self.setdefault(
            price, None if left is None else dice_of(self.rules, left)
        )
        return found


@remembered_by_rules
def dice_of(rules: Rules, roll: Roll) -> Dice:
    return Dice(rules, roll)
