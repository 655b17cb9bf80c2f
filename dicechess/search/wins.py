"""The turns that win, and the rolls that have one.

A house rule that restricts only takes moves away. So the lines of all rolls are found as if there
were none, and then put to the house rules roll by roll. So are those that a rule may pay for.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from dicechess.model.board import Board, with_dice
from dicechess.model.dice import NO_DICE, Roll
from dicechess.model.layout import cell
from dicechess.model.move import Turn
from dicechess.model.rule_set import Rules, moves_a_turn
from dicechess.plain import has_a_turn
from dicechess.rules.victory import is_over
from dicechess.search.bits import (
    ANY_PIECE,
    BLACK_TO_MOVE,
    HISTORY,
    KING_OF,
    PLACED,
    SIDES,
    single_bits,
)
from dicechess.search.options import EVERYTHING, Dice, Option, dice_of
from dicechess.search.plies import AnyPrice, RollSet, Throw, throw_of
from dicechess.search.tables import Tables
from dicechess.search.turns import Line, as_turn, ends, rolled_with

MOST_LINES = 48  # that a hunt remembers


def _threatening(
    tables: Tables, bits: int, dice: Dice, options: Sequence[Option]
) -> Sequence[Option]:
    """The options that take the king, or after which a piece that has a die attacks it."""
    movers = dice.movers[bits & BLACK_TO_MOVE]
    sight = tables.king_sight(bits & KING_OF[~bits & BLACK_TO_MOVE])
    if (blockers := sight.blockers(bits, movers)) is None or not tables.has_usual_moves:
        return options
    matters = blockers | sight.in_line & movers
    near = [option for option in options if option.touches & matters]
    return [each for each in near if sight.blockers(bits & each.keep | each.put, movers) is None]


def _king_captures(tables: Any, bits: int, dice: Dice, played: Line) -> Iterator[Line]:
    """Where a house rule sets the prices, it is asked only about the moves that may matter."""
    payer = dice if tables.has_usual_prices else tables.any_dice
    options = tables.options(bits, dice) if payer is dice else tables.offered(bits, payer)
    if dice.size == 2:
        options = _threatening(tables, bits, payer, options)
    elif dice.size < 2:
        options = [option for option in options if option.takes_king]
    for option in options if payer is dice else tables.allowed_among(bits, dice, options):
        if option.takes_king:
            yield *played, option
        elif (left := dice[option.price]).size and not option.stops:
            then = bits & option.keep | option.put
            yield from _king_captures(tables, then, left, (*played, option))


def winning_lines(
    tables: Tables, bits: int, dice: Dice, spare: int | None = None
) -> Iterator[Line]:
    """The legal turns that win. To take the king, no maximum need be known."""
    if not tables.has_goals:
        return _king_captures(tables, bits, dice, ())
    found = ends(rolled_with(tables, bits, dice, spare))
    return (line for line, end in found if tables.winner(end) is SIDES[bits & BLACK_TO_MOVE])


def winning_turns(tables: Tables, bits: int, board: Board) -> Iterator[Turn]:
    """The legal turns that win. It equals `plain.winning_turns`."""
    return map(as_turn, winning_lines(tables, bits, dice_of(board.rules, board.dice), board.spare))


def wins_are_turns(rules: Rules) -> bool:
    """Whether any paid sequence that wins, and that the house rules keep, is a legal turn."""
    return bool(rules.dice) and not rules.self_check


class WinSearch:
    """One search for all rolls, short lines first. None is tried that only winners could pay for.

    An analysis asks about many layouts that differ little. So the lines that have won are tried
    first on the next, where most of them win again.
    """

    def __init__(self, tables: Any) -> None:
        self._tables = tables
        self._earlier: dict[Line, None] = {}
        self._open = 0  # the rolls that have not won

    def winning_rolls(self, bits: int, throw: Throw) -> Iterator[int]:
        """An ever larger set of them."""
        purse = throw.purse
        self._open = purse.rolls
        payers = (
            purse if self._tables.has_usual_prices else AnyPrice(self._tables.rules, purse.left)
        )
        for line, rolls in self._proposals(bits, payers):
            if self._tables.rules.house:
                found = (
                    bit for bit in single_bits(rolls) if self._wins(bits, purse.left[bit], line)
                )
                rolls = sum(found)
            if rolls:
                self._earlier[line] = self._earlier.pop(line, None)
                if len(self._earlier) > MOST_LINES:
                    del self._earlier[next(iter(self._earlier))]
                self._open ^= rolls
                yield purse.rolls ^ self._open

    def _proposals(self, bits: int, purse: RollSet) -> Iterator[tuple[Line, int]]:
        """Each line, with the open rolls that can pay for it."""
        for line in list(reversed(self._earlier)):
            left = purse
            for option in line:
                left = left[option.price]
            if left.rolls & self._open and self._can_play(bits, line):
                yield line, left.rolls & self._open
        for length in range(1, moves_a_turn(self._tables.rules) + 1):
            yield from self._new_lines(bits, purse, (), length)

    def _new_lines(
        self, bits: int, purse: RollSet, line: Line, more: int
    ) -> Iterator[tuple[Line, int]]:
        """The lines that go on from `line`, and win with just that many `more` moves."""
        tables = self._tables
        for option in self._last_moves(bits) if more == 1 else self._other_moves(bits, more):
            if not (rolls := (left := purse[option.price]).rolls & self._open):
                continue
            if more == 1:
                yield (*line, option), rolls
            elif not option.stops:
                then = bits & option.keep | option.put
                if not (tables.has_goals and tables.winner(then)):
                    yield from self._new_lines(then, left, (*line, option), more - 1)

    def _other_moves(self, bits: int, more: int) -> Sequence[Option]:
        tables = self._tables
        options: Sequence[Option] = tables.offered(bits, tables.any_dice)
        return (
            options
            if more > 2 or tables.has_goals
            else _threatening(tables, bits, tables.any_dice, options)
        )

    def _last_moves(self, bits: int) -> Sequence[Option]:
        tables = self._tables
        side = bits & BLACK_TO_MOVE
        if tables.has_usual_moves and not tables.has_goals:
            hunters = tables.lineup(bits & tables.king_sight(bits & KING_OF[1 - side]).in_line)
            return [
                o for view, lookup in hunters for o in lookup(bits & view).options if o.takes_king
            ]
        options = tables.offered(bits, tables.any_dice)
        found = [option for option in options if option.takes_king]
        if tables.has_goals:  # only a move that changes what they have read can reach one
            reads = tables.goal(bits)[1]
            matters = EVERYTHING if reads & HISTORY & ~BLACK_TO_MOVE else reads
            near = [each for each in options if each.touches & matters and not each.takes_king]
            found += [
                each for each in near if tables.goal(bits & each.keep | each.put)[0] is SIDES[side]
            ]
        return found

    def _can_play(self, bits: int, line: Line) -> bool:
        for option in line:
            mover = bits & ANY_PIECE[cell(option.move.origin)] & -PLACED
            if not mover:
                return False
            view, lookup = self._tables.table(mover)
            if option not in lookup(bits & view).options:
                return False
            bits = bits & option.keep | option.put
        return True

    def _wins(self, bits: int, roll: Roll, line: Line) -> bool:
        """Whether the house rules allow `line` with `roll`, and it wins."""
        tables = self._tables
        side = SIDES[bits & BLACK_TO_MOVE]
        dice = dice_of(tables.rules, roll)
        for option in line:
            if tables.winner(bits) or not (allowed := tables.allowed_among(bits, dice, [option])):
                return False
            bits = bits & option.keep | option.put
            dice = dice[allowed[0].price]
        return tables.winner(bits) is side


def winning_rolls(tables: Any, bits: int, board: Board) -> tuple[Roll, ...]:
    """It equals `plain.winning_rolls`."""
    bare = with_dice(board, NO_DICE)
    if board.rules.house and is_over(bare):
        return ()
    throw = throw_of(board)
    bits = tables.packer.pack(bare)
    is_hunted = wins_are_turns(board.rules)
    won = max(WinSearch(tables).winning_rolls(bits, throw), default=0) if is_hunted else 0
    if not is_hunted or (tables.has_goals and tables.goals_read_the_turn):
        for bit, roll in throw.purse.left.items():
            if not bit & won and has_a_turn(
                winning_lines(tables, bits, dice_of(board.rules, roll))
            ):
                won |= bit
    return tuple(throw.rolls_in(won))
