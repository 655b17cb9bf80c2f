"""Find the winning rolls in one search for all of them, and a last move by an attack query.

A house rule that restricts only takes moves away. So lines are found as if there were none, and
then put to the house rules roll by roll.
"""

from collections.abc import Iterable, Iterator

from dicechess.evaluation.winning import has_a_turn
from dicechess.house.answers import marked
from dicechess.laws.chance import chances
from dicechess.laws.victory import is_over
from dicechess.search.dice_left import dice_left
from dicechess.search.differences import differences_after
from dicechess.search.interned import Interned, interned
from dicechess.search.options import Option
from dicechess.search.placed import CODES, Placed, anywhere
from dicechess.search.turns import rolled_with, wins
from dicechess.state.board import Board, with_dice
from dicechess.terms.dice import NO_DICE, ONE_OF_EACH, Roll
from dicechess.terms.piece import KING
from dicechess.terms.rules import Rules, moves_a_turn

Line = tuple[Option, ...]
MOST_LINES = 60  # remembered for each square of the king


def wins_are_turns(rules: Rules) -> bool:
    """All here rests on this: any paid sequence that wins, and is kept, is a legal turn."""
    return bool(rules.dice) and not rules.self_check


class Hunt:
    """No line is tried that only rolls which have won already could pay for.

    The lines that won on one board are tried first on the next, where most of them win again.
    """

    def __init__(self) -> None:
        self._lines: dict[Placed, dict[Line, Iterable[Roll]]] = {}
        self._won: set[Roll] = set()

    def winning_rolls(self, layout: Interned) -> Iterator[set[Roll]]:
        """Some at a time, and each only once."""
        self._won = set()
        (king,) = layout.pieces & anywhere(layout.side.other, (KING,))
        lines = self._lines.setdefault(king, {})
        for line, payers in self._proposals(layout, king // CODES, list(lines.items())):
            rolls = set(payers) - self._won
            if layout.rules.house:
                rolls = {roll for roll in rolls if _is_kept_and_wins(layout, roll, line)}
            if rolls:
                lines[line] = lines.pop(line, payers)
                if len(lines) > MOST_LINES:
                    del lines[next(iter(lines))]
                self._won |= rolls
                yield rolls

    def _proposals(
        self, layout: Interned, king: int, earlier: list[tuple[Line, Iterable[Roll]]]
    ) -> Iterator[tuple[Line, Iterable[Roll]]]:
        """Each line with the rolls that can pay for it."""
        for line, payers in reversed(earlier):
            if not self._won.issuperset(payers) and _can_play(layout, line):
                yield line, payers
        for length in range(1, moves_a_turn(layout.rules) + 1):
            yield from self._new_lines(layout, king, (), length)

    def _new_lines(
        self, layout: Interned, king: int, line: Line, more: int
    ) -> Iterator[tuple[Line, Iterable[Roll]]]:
        """Those that go on from `line`, and win with just that many `more` moves."""
        prices = tuple([option.price for option in line])
        for option in () if layout.has_stopped else _worth_trying(layout, king, more):
            payers = layout.memories.payers[*prices, option.price]
            if self._won.issuperset(payers):
                continue
            if more == 1:
                yield (*line, option), payers
            else:
                yield from self._new_lines(layout.after(option), king, (*line, option), more - 1)


def _worth_trying(layout: Interned, king: int, more: int) -> Iterable[Option]:
    facts = layout.facts
    memory_of = layout.memories.options.of_piece
    # Under such a rule, any move may take the king.
    by_attack = not (layout.rules.house and marked(layout.rules, "adds", "changes"))
    if more == 1:
        own = layout.pieces & anywhere(layout.side)
        hunters = sorted(layout.memories.threats.attackers(facts, own, king) if by_attack else own)
        options = [option for each in hunters for option in memory_of(each).recall(facts).options]
        captures = [option for option in options if option.takes_king]
        return captures + layout.reaching_a_goal if layout.goals else captures
    options = layout.offered(dice_left(layout.rules, ONE_OF_EACH))
    others = [option for option in options if not option.takes_king]
    if more > 2 or layout.goals or not (by_attack or others == options):
        return others
    if by_attack:
        return layout.threatening(others, layout.side)
    found = differences_after(layout, others)
    return (option for option, new, _ in found if any(each.takes_king for each in new))


def _can_play(layout: Interned, line: Line) -> bool:
    facts = layout.facts
    memory_of = layout.memories.options.of_piece
    for option in line:
        cell, code = divmod(option.mover, CODES)
        if facts[cell] != code or option not in memory_of(option.mover).recall(facts).options:
            return False
        facts = facts if option.takes_king else option.facts_after(facts)
    return True


def _is_kept_and_wins(layout: Interned, roll: Roll, line: Line) -> bool:
    dice = dice_left(layout.rules, roll)
    for option in line:
        if option.move not in layout.moves(dice):
            return False
        layout = layout.after(option)
        dice = dice[option.price]
    return layout.winner is layout.side


def hunt_for_all_rolls(board: Board) -> tuple[Roll, ...]:
    """It equals `winning.winning_rolls`."""
    if is_over(bare := with_dice(board, NO_DICE)):
        return ()
    layout = interned(bare)
    can_hunt = wins_are_turns(board.rules)
    won = set[Roll]().union(*Hunt().winning_rolls(layout) if can_hunt else ())
    if not can_hunt or (layout.goals and layout.goals.read_the_turn):
        others = chances(board).keys() - won
        won |= {roll for roll in others if has_a_turn(wins(rolled_with(layout, roll)))}
    return tuple(roll for roll in chances(board) if roll in won)
