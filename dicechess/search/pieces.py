"""What one piece on one square can do, and which pieces can attack one square."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from dicechess.model.layout import Layout, cell
from dicechess.model.layout import placed as with_pieces
from dicechess.model.move import Move
from dicechess.model.piece import BLACK, KINDS, KING, PAWN, ROOK, WHITE, Color, Piece
from dicechess.model.rule_set import Rules
from dicechess.rules.attack import attacks
from dicechess.rules.effects import changes
from dicechess.rules.generation import castlings, promotions
from dicechess.search.bits import (
    BIT_OF_LENGTH,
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
    single_bits,
)
from dicechess.search.options import NO_PIECES, Effect, Offer, Option, effect_of, option_of
from dicechess.slide import Step, landing, may_land, rays, ways_to
from dicechess.support.values import changed, trusted
from dicechess.vectors import FIRST_RANK, SQUARES, Position

EMPTY = Layout(NO_PIECES)
MOST_VIEWS = 192  # remembered for each piece on each square
MOST_OF_A_RAY = 32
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


class PieceTable:
    """The laws are asked about one square at a time, on a layout with only what the piece sees.

    Only a pawn's move depends on where it is made. So for any other piece, they are asked once for
    each occupant of the target, and the tables of all its squares share those `effects`.
    """

    def __init__(self, rules: Rules, effects: dict[object, Effect | None], bit: int) -> None:
        self._piece, self._origin = piece, origin = piece_and_square(bit)
        self._rules = rules
        self._effects = effects
        passing = TARGETS if piece.kind is PAWN else 0
        self._late = LATE_PAWNS << cell(origin) if piece.kind is PAWN else 0
        self._seen = SEEN | passing  # of each square
        own = rays(rules, piece, origin)
        self._steps = {cell(step.target): step for ray in own for step in ray}
        cells = [tuple([cell(step.target) for step in ray]) for ray in own]
        self._rays = [(self._view_of(each), dict[int, Options](), each) for each in cells]
        self._may_repeat = len(self._steps) < sum(map(len, own))
        may_castle = piece.kind is KING and origin.rank == FIRST_RANK[piece.color]
        self._rank = SQUARES[origin.rank :: 8] if may_castle else ()
        self._rights = on(self._rank, RIGHTS)
        self._rank_view = on(self._rank, SEEN | RIGHTS)
        self._known: dict[int, Options] = {}  # of one square, or of castling
        self._offers: dict[Options, Offer] = {}
        self.view = self._rank_view | self._view_of(self._steps)

    def _view_of(self, cells: Iterable[int]) -> int:
        return self._late | sum([self._seen << index for index in cells])

    def offer(self, seen: int) -> Offer:
        found: Options = ()
        for view, known, cells in self._rays:
            if (options := known.get(seen & view)) is None:
                if len(known) == MOST_OF_A_RAY:
                    known.clear()
                options = known[seen & view] = self._along(seen, cells)
            found += options
        if seen & self._rights:
            found += self._castlings(seen & self._rank_view)
        if not (offer := self._offers.get(found)):
            if len(self._offers) == MOST_VIEWS:
                self._offers.clear()
            offer = self._offers[found] = Offer(found, self._may_repeat)
        return offer

    def _along(self, seen: int, cells: tuple[int, ...]) -> Options:
        """The options along one ray, which ends at its first piece."""
        found: Options = ()
        for index in cells:
            there = seen >> index & self._seen
            if (key := (there << 1 | bool(seen & self._late)) << 6 | index) not in self._known:
                self._known[key] = self._landing(seen, index)
            found += self._known[key]
            if there & OCCUPIED:
                break
        return found

    def _sketch(self, seen: int, squares: tuple[Position, ...]) -> Layout:
        pieces = {square: STAND_INS[seen >> cell(square) & SEEN] for square in squares}
        history = history_of(seen & HISTORY | SIDES.index(self._piece.color))
        cells = with_pieces(EMPTY, pieces | {self._origin: self._piece})
        return changed(EMPTY, cells=cells, rules=_without_check(self._rules), **history)

    def _moves(self, layout: Layout, step: Step) -> list[Move]:
        if not may_land(landing(layout, self._piece, self._origin, step)):
            return []
        kinds = promotions(layout, self._piece, step.target)
        return [Move(self._origin, step.target, kind) for kind in kinds]

    def _landing(self, seen: int, index: int) -> Options:
        step = self._steps[index]
        question = self._piece, seen >> index & SEEN
        if question not in self._effects:
            layout = self._sketch(seen, (step.target,))
            asked = [(layout, move, changes(layout, move)) for move in self._moves(layout, step)]
            if self._piece.kind is PAWN:
                return tuple(starmap(option_of, asked))
            self._effects[question] = effect_of(*asked[0]) if asked else None
        if not (effect := self._effects[question]):
            return ()
        move = trusted(Move, self._origin, step.target, None)
        return (Option(move, effect, (cell(self._origin), index)),)

    def _castlings(self, seen: int) -> Options:
        """The options of castling.

        No attacker is in sight, so `Tables.safe` looks at the king's path.
        """
        if -seen not in self._known:
            layout = self._sketch(seen, self._rank)
            moves = castlings(layout, self._origin)
            self._known[-seen] = tuple(option_of(layout, at, changes(layout, at)) for at in moves)
        return self._known[-seen]


@lru_cache(maxsize=4)
def _without_check(rules: Rules) -> Rules:
    return replace(rules, self_check=False)


def table_of(rules: Rules, effects: dict[object, Effect | None], bit: int) -> Table:
    table = PieceTable(rules, effects, bit)
    return table.view, lru_cache(MOST_VIEWS)(table.offer)


class LinesOfAttack(dict[int, tuple[int, ...]]):
    """The pieces of one colour that are in line with one square.

    `sight[length]` has the squares that each way of one such piece crosses. The key is the length
    of that piece's bit.
    """

    def __init__(self, rules: Rules, color: Color, square: Position) -> None:
        self._rules = rules
        self._square = square
        self.square = on([square], OCCUPIED)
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
        piece, origin = piece_and_square(BIT_OF_LENGTH[length])
        does = attacks(
            changed(EMPTY, cells=NO_PIECES.set(cell(origin), piece), rules=self._rules),
            origin,
            self._square,
        )
        ways = ways_to(self._rules, piece, origin, self._square) if does else ()
        crossed = (on((step.target for step in way[:-1]), OCCUPIED) for way in ways)
        return self.setdefault(length, tuple(crossed))

    def attackers(self, bits: int) -> list[Position]:
        hunters = single_bits(bits & self.in_line)
        return [piece_and_square(each)[1] for each in hunters if self.blockers(bits, each) is None]

    def blockers(self, bits: int, among: int = -1, most: int = 2) -> int | None:
        """The squares that keep those pieces off, `most` to a way; None if one attacks."""
        found = 0
        hunters = bits & self.in_line & among
        while hunters:
            length = hunters.bit_length()
            hunters ^= BIT_OF_LENGTH[length]
            for way in self[length]:
                if not (between := bits & way):
                    return None
                if between.bit_count() <= most:
                    found |= between
        return found
