"""What one piece on one square can do, and which pieces can attack one square."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from dicechess.laws.attack import attacks
from dicechess.laws.effects import changes
from dicechess.laws.landing import may_land, promotions
from dicechess.laws.listing import castlings
from dicechess.search.bits import (
    BLACKS,
    HISTORY,
    KINGS,
    LATE_PAWNS,
    OCCUPIED,
    RIGHTS,
    SEEN,
    SIDES,
    TARGETS,
    WHITES,
    history_of,
    on,
    piece_and_square,
    placed,
)
from dicechess.search.options import NO_PIECES, Offer, Option
from dicechess.slide import landing, rays, ways_to
from dicechess.state.layout import Layout, cell
from dicechess.state.layout import placed as with_pieces
from dicechess.state.move import Move
from dicechess.support.values import changed, trusted
from dicechess.terms.piece import BLACK, KINDS, KING, PAWN, ROOK, WHITE, Color, Piece
from dicechess.terms.rules import Rules
from dicechess.vectors import FIRST_RANK, SQUARES, Position, Step

MOST_VIEWS = 192  # remembered for each piece on each square
Table = tuple[int, Callable[[int], Offer]]  # the bits that a piece sees, and its offer by those
Options = tuple[Option, ...]
# A ray cannot tell the other kinds apart, so a rook stands for them all.
STAND_INS = {
    WHITES: Piece(WHITE, ROOK),
    BLACKS: Piece(BLACK, ROOK),
    WHITES | KINGS: Piece(WHITE, KING),
    BLACKS | KINGS: Piece(BLACK, KING),
    0: None,
}


def alone(rules: Rules, piece: Piece, origin: Position) -> Layout:
    return Layout(NO_PIECES.set(cell(origin), piece), piece.color, rules)


class PieceTable:
    """The laws are asked about one square at a time, on a layout with only what the piece sees."""

    def __init__(self, rules: Rules, piece: Piece, origin: Position) -> None:
        self._piece = piece
        self._origin = origin
        self._alone = alone(rules, piece, origin)
        self._rays = [list(map(self._square, ray)) for ray in rays(rules, piece, origin)]
        may_castle = piece.kind is KING and origin.rank == FIRST_RANK[piece.color]
        self._rank = SQUARES[origin.rank :: 8] if may_castle else ()
        self._rights = on(self._rank, RIGHTS)
        self._rank_view = on(self._rank, SEEN | RIGHTS)
        self._castlings = lru_cache(MOST_VIEWS)(self._ask_castlings) if may_castle else None
        self._offers: dict[Options, Offer] = {}
        self.view = self._rank_view
        for ray in self._rays:
            for view, *_ in ray:
                self.view |= view

    def _square(self, step: Step) -> tuple[int, int, dict[int, Options], Step]:
        """What the piece sees of it, what ends the ray there, and the options by what it sees."""
        index = cell(step.target)
        passing = TARGETS << index | LATE_PAWNS << cell(self._origin)
        view = SEEN << index | (passing if self._piece.kind is PAWN else 0)
        return view, OCCUPIED << index, {}, step

    def offer(self, seen: int) -> Offer:
        found: Options = ()
        for ray in self._rays:
            for view, occupied, known, step in ray:
                if (options := known.get(seen & view)) is None:
                    options = known[seen & view] = self._ask_landing(seen & view, step)
                found += options
                if seen & occupied:
                    break
        if self._castlings and seen & self._rights:
            found += self._castlings(seen & self._rank_view)
        if not (offer := self._offers.get(found)):
            if len(self._offers) == MOST_VIEWS:
                self._offers.clear()
            offer = self._offers[found] = Offer(found)
        return offer

    def _sketch(self, seen: int, squares: tuple[Position, ...]) -> Layout:
        if not seen:
            return self._alone
        pieces = {square: STAND_INS[seen >> cell(square) & SEEN] for square in squares}
        history = history_of(seen & HISTORY | SIDES.index(self._piece.color))
        return changed(self._alone, cells=with_pieces(self._alone, pieces), **history)

    def _ask_landing(self, seen: int, step: Step) -> Options:
        layout = self._sketch(seen, (step.target,))
        if not may_land(landing(layout, self._piece, self._origin, step)):
            return ()
        kinds = promotions(layout, self._piece, step.target)
        moves = [trusted(Move, self._origin, step.target, kind) for kind in kinds]
        return tuple([Option(layout, move, changes(layout, move)) for move in moves])

    def _ask_castlings(self, seen: int) -> Options:
        """No attacker is in sight, so `Tables.safe` looks at the king's path."""
        layout = self._sketch(seen, self._rank)
        layout = changed(layout, rules=_without_check(layout.rules))
        moves = castlings(layout, self._origin)
        return tuple(Option(layout, move, changes(layout, move)) for move in moves)


@lru_cache(maxsize=4)
def _without_check(rules: Rules) -> Rules:
    return replace(rules, self_check=False)


def table_of(rules: Rules, bit: int) -> Table:
    table = PieceTable(rules, *piece_and_square(bit))
    return table.view, lru_cache(MOST_VIEWS)(table.offer)


class Sight(dict[int, tuple[int, ...]]):
    """The pieces of one colour that are in line with one square.

    `sight[length]` has the squares that each way of one such piece crosses. The key is the length
    of that piece's bit.
    """

    def __init__(self, rules: Rules, color: Color, square: Position) -> None:
        self._rules = rules
        self._square = square
        # The rays of the other colour's piece lead back to where this one can come from.
        self.in_line = sum(
            {
                placed(Piece(color, kind), step.target)
                for kind in KINDS
                for ray in rays(rules, Piece(color.other, kind), square)
                for step in ray
            }
        )

    def __missing__(self, length: int) -> tuple[int, ...]:
        piece, origin = piece_and_square(1 << length - 1)
        does = attacks(alone(self._rules, piece, origin), origin, self._square)
        ways = ways_to(self._rules, piece, origin, self._square) if does else ()
        crossed = (on((step.target for step in way[:-1]), OCCUPIED) for way in ways)
        return self.setdefault(length, tuple(crossed))

    def blockers(self, bits: int) -> int | None:
        """The squares that keep those pieces off, or None if the square is attacked."""
        found = 0
        hunters = bits & self.in_line
        while hunters:
            length = hunters.bit_length()
            hunters ^= 1 << length - 1
            for way in self[length]:
                if not bits & way:
                    return None
                found |= bits & way
        return found
