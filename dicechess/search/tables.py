"""All the tables of one rule set, and from them the allowed moves of any layout."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from dicechess.model.board import Board
from dicechess.model.dice import ONE_OF_EACH
from dicechess.model.layout import Layout, cell
from dicechess.model.move import Move, Moves
from dicechess.model.piece import PAWN, Color, Piece
from dicechess.model.rule_set import Rules, is_one_move
from dicechess.rules.effects import handed_over
from dicechess.search.bits import (
    ANY_PIECE,
    BLACK_TO_MOVE,
    HISTORY,
    KING_OF,
    OF_THIS_TURN,
    PLACED,
    SIDES,
    TARGETS,
    Packer,
    history_of,
    on,
    piece_and_square,
    placed,
    single_bits,
)
from dicechess.search.options import EVERY_TARGET, EVERYTHING, NO_PIECES, Dice, Option, dice_of
from dicechess.search.pieces import LinesOfAttack, Table, table_of
from dicechess.support.values import changed
from dicechess.vectors import LAST_RANK, SQUARES

MOST_LINEUPS = 4096


def _kept_by(side: Color) -> int:
    """What is left when `side` hands over."""
    ended = EVERY_TARGET - handed_over(Layout(NO_PIECES, side, targets=EVERY_TARGET)).targets
    return EVERYTHING ^ (on(ended, TARGETS) | OF_THIS_TURN)


ANY_TARGET = on(EVERY_TARGET, TARGETS)
KEPT_BY = [_kept_by(side) for side in SIDES]
NEAR_PROMOTION = [  # the pawns that can promote within two moves
    sum(placed(Piece(side, PAWN), at) for at in SQUARES if abs(at.rank - LAST_RANK[side]) < 3)
    for side in SIDES
]


def hand_over(bits: int) -> int:
    return bits & KEPT_BY[bits & BLACK_TO_MOVE] ^ BLACK_TO_MOVE


class Tables:
    """A layout that is asked for its moves has both kings, and no rule has ended its game."""

    has_goals = False  # house rules that win
    has_usual_prices = True  # no house rule pays
    has_usual_moves = True  # no house rule adds or changes any

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.packer = Packer()
        self.table = cache(partial(table_of, rules, {}))  # by the bit of a placed piece
        self.lineup = lru_cache(MOST_LINEUPS)(self._lineup)
        self.sight = cache(self._sight)
        self.king_sight = cache(self._king_sight)
        self.any_dice = dice_of(rules, ONE_OF_EACH)
        self.may_stop_early = not rules.max_dice  # where no option says so
        self.counts: dict[object, int] = {}  # of perft
        self.last_rolled: Any = None  # one board is asked about many times
        self._blank = changed(Board(NO_PIECES), rules=rules)

    def _lineup(self, movers: int) -> tuple[Table, ...]:
        """The tables of these placed pieces."""
        return tuple(map(self.table, single_bits(movers)))

    def _sight(self, color: Color, index: int) -> LinesOfAttack:
        return LinesOfAttack(self.rules, color, SQUARES[index])

    def _king_sight(self, bit: int) -> LinesOfAttack:
        """The other side's lines of attack on the king with this bit."""
        king, square = piece_and_square(bit)
        return self.sight(king.color.other, SQUARES.index(square))

    def board(self, bits: int, **others: object) -> Board:
        made = changed(self._blank, cells=self.packer.cells(bits), **others)
        vars(made).update(history_of(bits & HISTORY))
        return made

    def options(self, bits: int, dice: Dice) -> Sequence[Option]:
        """The options of `allowed_moves`, in order."""
        found: list[Option] = []
        for view, lookup in self.lineup(bits & dice.movers[bits & BLACK_TO_MOVE]):
            offer = lookup(bits & view)
            if not offer.tally & dice.doubtful:
                found += offer.options
            else:
                found += [each for each in offer.options if dice[each.price] is not None]
        return self.safe(bits, found) if self.rules.self_check else found

    offered = options  # before any house rule restricts them

    def lazy_options(self, bits: int, dice: Dice) -> Iterable[Option]:
        """The same, for one who may need only the first."""
        if self.rules.self_check or self.rules.house:
            return self.options(bits, dice)
        lineup = self.lineup(bits & dice.movers[bits & BLACK_TO_MOVE])
        return (
            each
            for view, lookup in lineup
            for each in lookup(bits & view).options
            if dice[each.price] is not None
        )

    def moves(self, bits: int, dice: Dice) -> Moves:
        """The same, as moves. Mostly the dice pay for all that a piece offers."""
        found: Moves = ()
        doubtful = -1 if self.rules.self_check else dice.doubtful
        for view, lookup in self.lineup(bits & dice.movers[bits & BLACK_TO_MOVE]):
            offer = lookup(bits & view)
            if offer.tally & doubtful:
                return tuple([option.move for option in self.options(bits, dice)])
            found += offer.moves
        return found

    def option(self, bits: int, move: Move) -> Option:
        """The option of a move that is known to be allowed."""
        view, lookup = self.table(bits & ANY_PIECE[cell(move.origin)] & -PLACED)
        offer = lookup(bits & view)
        return offer.options[offer.moves.index(move)]

    def safe(self, bits: int, options: list[Option]) -> list[Option]:
        """The options that keep `self-check`. Most touch nothing that shields the king."""
        own = KING_OF[bits & BLACK_TO_MOVE]
        sight = self.king_sight(bits & own)
        blockers = sight.blockers(bits, most=2 if bits & ANY_TARGET else 1)  # en passant clears two
        matters = blockers | sight.square if blockers is not None and self.has_usual_moves else -1

        def is_safe(option: Option) -> bool:
            then = bits & option.keep | option.put
            if self.king_sight(then & own).blockers(then, -1, 0) is None:
                return False
            return not (option.kings_path and self._is_attacked(bits, option.kings_path))

        return [o for o in options if not o.touches & matters or o.takes_king or is_safe(o)]

    def _is_attacked(self, bits: int, cells: Iterable[int]) -> bool:
        enemy = SIDES[~bits & BLACK_TO_MOVE]
        return any(self.sight(enemy, index).blockers(bits) is None for index in cells)

    def winner(self, bits: int) -> Color | None:
        if bits & KING_OF[0] and bits & KING_OF[1]:
            return None
        return SIDES[0 if bits & KING_OF[0] else 1]

    def stops_early(self, bits: int, left: Dice) -> bool:
        """Whether a turn is complete, though more than its spare dice are left."""
        return not (self.rules.max_dice or self.options(bits, left))

    def end(self, bits: int, last: Option | None) -> int:
        """The layout after a turn that has led to `bits`. It equals `effects.end_turn`."""
        return bits & ~OF_THIS_TURN if last and last.takes_king else hand_over(bits)

    def has_no_turn(self, bits: int) -> bool:
        """Whether play has stopped. Between turns, it equals `ending.has_no_turn`."""
        if self.winner(bits):
            return True
        return self.rules.self_check and not self.options(bits, self.any_dice)

    def idle_dice(self, bits: int, dice: Dice) -> int:
        """How many are sure to be left, since they show a kind that the mover lacks."""
        side = bits & BLACK_TO_MOVE
        may_promote = bits & dice.movers[side] & NEAR_PROMOTION[side]
        is_usual = self.has_usual_moves and self.has_usual_prices
        if may_promote or not is_usual or is_one_move(self.rules):
            return 0
        return [bits & pieces for pieces in dice.of_each_die[side]].count(0)
