"""Find the winning rolls in one search for all of them, and a last move by an attack query."""

from collections.abc import Iterable, Iterator

from dicechess import odds
from dicechess.board import Board, with_dice
from dicechess.chance import chances
from dicechess.dice import NO_DICE, ONE_OF_EACH, Roll
from dicechess.layout import Layout, is_over
from dicechess.piece import KING
from dicechess.rules import Rules, is_one_move
from dicechess.shortcuts.memories.facts import Facts
from dicechess.shortcuts.searches.known import Known, know
from dicechess.shortcuts.searches.options import Man, Option, all_men, facts_after
from dicechess.shortcuts.searches.purses import payers_of, purse_of
from dicechess.shortcuts.searches.sights import sights_under
from dicechess.shortcuts.searches.threats import attackers, threatening
from dicechess.shortcuts.swapping import speeds_up

Line = tuple[Option, ...]
MOST_LINES = 60  # remembered for each square of the king


def wins_are_turns(rules: Rules) -> bool:
    """All here rests on this: any paid sequence that takes the king is a legal turn."""
    return bool(rules.dice) and not rules.self_check


class Hunt:
    """No line is tried that only rolls which have won already could pay for.

    The lines that won on one board are tried first on the next, where most of them win again.
    """

    def __init__(self) -> None:
        self._lines: dict[Man, dict[Line, Iterable[Roll]]] = {}
        self._won: set[Roll] = set()

    def winning_rolls(self, known: Known) -> Iterator[set[Roll]]:
        """Some at a time, and each only once."""
        self._won = set()
        for payers in self._winners(known):
            yield set(payers) - self._won
            self._won.update(payers)

    def _winners(self, known: Known) -> Iterator[Iterable[Roll]]:
        (king,), rules = known.men & all_men(known.side.other, (KING,)), known.rules
        lines = self._lines.setdefault(king, {})
        for line, payers in reversed(list(lines.items())):
            if not self._won.issuperset(payers) and _can_play(known.facts, rules, line):
                lines[line] = lines.pop(line)
                yield payers
        for length in range(1, 2 if is_one_move(rules) else rules.dice + 1):
            for line in self._new_lines(known, king % 64, (), length):
                lines[line] = payers = payers_of(rules, tuple(option.price for option in line))
                if len(lines) > MOST_LINES:
                    del lines[next(iter(lines))]
                yield payers

    def _new_lines(self, known: Known, king: int, line: Line, more: int) -> Iterator[Line]:
        """Those that go on from `line`, and take the king with just that many `more` moves."""
        prices = tuple([option.price for option in line])
        for option in _worth_trying(known, king, more):
            if not self._won.issuperset(payers_of(known.rules, (*prices, option.price))):
                if more == 1:
                    yield (*line, option)
                else:
                    yield from self._new_lines(known.after(option), king, (*line, option), more - 1)


def _worth_trying(known: Known, king: int, more: int) -> Iterable[Option]:
    facts, sights = known.facts, sights_under(known.rules)
    if more == 1:
        men = sorted(attackers(facts, known.men & all_men(known.side), king))
        return [
            option
            for man in men
            for option in sights[man].offer(facts).options
            if option.takes_king
        ]
    options = known.options(purse_of(known.rules, ONE_OF_EACH))
    others = [option for option in options if not option.takes_king]
    return threatening(facts, known.men, others, known.side) if more == 2 else others


def _can_play(facts: Facts, rules: Rules, line: Line) -> bool:
    sights = sights_under(rules)
    for option in line:
        code, index = divmod(option.mover, 64)
        if facts[index] != code or option not in sights[option.mover].offer(facts).options:
            return False
        facts = facts if option.takes_king else facts_after(facts, option)
    return True


def _can_hunt(board: Layout) -> bool:
    return wins_are_turns(board.rules) and not is_over(board)


@speeds_up(odds.winning_rolls, when=_can_hunt)
def hunt_for_all_rolls(board: Board) -> tuple[Roll, ...]:
    won = set[Roll]().union(*Hunt().winning_rolls(know(with_dice(board, NO_DICE))))
    return tuple(roll for roll in chances(board) if roll in won)
