"""Find the winning rolls in one search for all of them, and a last move by an attack query."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

from dicechess.attacks import all_attackers
from dicechess.board import Board, board_of, with_dice
from dicechess.dice import NO_DICE, Roll, rolls
from dicechess.layout import cell
from dicechess.maximum import is_complete
from dicechess.move import Move
from dicechess.payment import Price, spend
from dicechess.piece import KING, WHITE, Piece
from dicechess.rules import Rules
from dicechess.shortcuts.edits import edit_of
from dicechess.shortcuts.facts import KINGS, PIECES, Facts, Plain
from dicechess.shortcuts.known import Known, know, moved
from dicechess.shortcuts.purses import purse_of
from dicechess.shortcuts.rays import Option, offer_at, offers
from dicechess.shortcuts.threats import ANY_DICE, threatening
from dicechess.tree import Rolls
from dicechess.vectors import SQUARES, Position

Line = tuple[tuple[Move, Price], ...]
MOST_LINES = 60  # remembered for each square of the king


@lru_cache(maxsize=2048)
def _payers(rules: Rules, prices: tuple[Price, ...]) -> dict[Roll, Roll]:
    """The rolls that can pay `prices` in turn, each with what it has left."""
    if not prices:
        return {roll: roll for roll in rolls(rules)}
    earlier = _payers(rules, prices[:-1]).items()
    lefts = {roll: spend(dice, rules, prices[-1]) for roll, dice in earlier if dice}
    return {roll: left for roll, left in lefts.items() if left is not None}


@cache
def _weight(roll: Roll) -> int:
    return roll.weight


def can_hunt(known: Known) -> bool:
    return not known.is_over and _wins_are_turns(known.rules)


@cache
def _wins_are_turns(rules: Rules) -> bool:
    """All here rests on this: a paid sequence that takes the king is a legal turn."""
    won = board_of([(Position(0, 0), Piece(WHITE, KING))], rules=rules)
    return bool(rules.dice) and not rules.self_check and is_complete(won, ANY_DICE, 0)


class Hunt:
    """No sequence is tried that only rolls which have won already could pay for.

    The lines that won on one board are tried first on the next, where most of them win again.
    """

    def __init__(self) -> None:
        self._lines: dict[tuple[int, int], dict[Line, dict[Roll, Roll]]] = {}
        self.won: set[Roll] = set()

    def odds(self, known: Known, enough: Fraction | int = 2) -> Fraction:
        """The chance to take the king; or a part of it, if that is `enough`."""
        throws, self.won = 6**known.rules.dice, set()
        needed, weight = enough * throws, 0
        for payers in self._winners(known):
            weight += sum(map(_weight, payers.keys() - self.won))
            self.won.update(payers)
            if weight >= needed:
                break
        return Fraction(weight, throws)

    def _winners(self, known: Known) -> Iterator[dict[Roll, Roll]]:
        hunted = KINGS[known.side.other]
        king, rules = known.facts.index(hunted), known.rules
        lines = self._lines.setdefault((hunted, king), {})
        for line, payers in list(lines.items())[::-1]:
            if not self.won.issuperset(payers) and _can_play(known.facts, line):
                lines[line] = lines.pop(line)
                yield payers
        paying = cache(partial(_payers, rules))
        for length in range(1, rules.dice + 1):
            for line in self._go(known, SQUARES[king], (), length, paying):
                lines[line] = payers = paying(tuple([cost for _, cost in line]))
                if len(lines) > MOST_LINES:
                    del lines[next(iter(lines))]
                yield payers

    def _go(
        self, known: Known, king: Position, line: Line, moves_left: int, paying: Any
    ) -> Iterator[Line]:
        """The sequences that take the king with just that many more moves, and are news."""
        prices, options = tuple([cost for _, cost in line]), _worth_trying(known, king, moves_left)
        for move, cost, _ in options:
            if (move[1] == king) == (moves_left == 1) and not self.won.issuperset(
                paying((*prices, cost))
            ):
                longer = (*line, (move, cost))
                if moves_left == 1:
                    yield longer
                else:
                    yield from self._go(moved(known, move)[0], king, longer, moves_left - 1, paying)


def _worth_trying(known: Known, king: Position, moves_left: int) -> Iterable[Option]:
    if moves_left == 1:
        attackers = sorted(all_attackers(known, king, known.side))
        return [each for at in attackers for each in offer_at(known.facts, cell(at)).options]
    offered = offers(known, purse_of(known.rules, ANY_DICE, 0))
    if moves_left == 2:
        return threatening(known, offered, known.side)
    return [option for offer in offered for option in offer.options]


def _can_play(facts: Facts, line: Line) -> bool:
    for move, cost in line:
        at = cell(move[0])
        piece = PIECES[facts[at]]
        if not (
            piece and piece[0] is facts[64] and (move, cost, False) in offer_at(facts, at).options
        ):
            return False
        facts = edit_of(facts, move).on(facts) if move is not line[-1][0] else facts
    return True


def winning_rolls(plain: Plain, board: Board) -> Rolls:
    known, hunt = know(with_dice(board, NO_DICE)), Hunt()
    if not can_hunt(known):
        return tuple(plain(board))
    hunt.odds(known)
    return tuple(roll for roll in rolls(board.rules) if roll in hunt.won)
