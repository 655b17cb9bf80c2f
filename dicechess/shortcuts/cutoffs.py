"""Expectimax that meets each position once, and stops where the rest cannot change the answer.

Values here are for the side to move. Asked with a window from `low` to `high`, a search gives the
exact value if it lies inside, and otherwise any value that lies on the same side of the window and
no further out than the exact one.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from dicechess.board import awaits_roll, board_on
from dicechess.dice import NO_DICE, Roll, rolls
from dicechess.effects import after, handed_over
from dicechess.ending import has_no_turn
from dicechess.exploring.analysis import SIGNS, Evaluate, Progress, leaf_value
from dicechess.layout import king_square
from dicechess.maximum import fewest_left
from dicechess.move import PASS, Turn
from dicechess.rules import Rules
from dicechess.shortcuts.facts import Facts, Plain
from dicechess.shortcuts.known import Known, know
from dicechess.shortcuts.perft import Plies, plies_below
from dicechess.shortcuts.purses import Purse, purse_of
from dicechess.shortcuts.search import groups, start
from dicechess.shortcuts.wins import Hunt, can_hunt
from dicechess.tree import GameTree

MOST_REMEMBERED = 20_000
ONE, WIDE = Fraction(1), Fraction(2)


@lru_cache(maxsize=16)
def _likeliest_first(rules: Rules) -> list[tuple[Roll, Fraction]]:
    return sorted(((roll, roll.probability) for roll in rolls(rules)), key=lambda each: -each[1])


def _ends(known: Known, purse: Purse) -> Iterator[tuple[Turn, Known]]:
    """The first turn to each position, and that position as it is handed over."""
    seen: set[Facts] = set()
    for played, before, lasts in groups(known, purse):
        for last in lasts:
            end = know(after(before, last))
            end = end if end.is_over else know(handed_over(end))
            if (facts := (bytes(end.facts[:64]), *end.facts[64:])) not in seen:
                seen = {facts} if len(seen) >= MOST_REMEMBERED else seen
                seen.add(facts)
                yield tuple.__new__(Turn, (*played, last)), end
    if not seen:
        yield PASS, know(handed_over(known))


class Search:
    def __init__(self, evaluate: Evaluate, on_progress: Progress | None) -> None:
        self._evaluate, self._on_progress = evaluate, on_progress
        self._bounds: dict[tuple[Facts, Plies], tuple[Fraction, Fraction]] = {}
        self._hunt = Hunt()
        self.done = 0.0

    def _leaf(self, known: Known) -> Fraction:
        if not (self._evaluate or known.is_over or known.rules.self_check):
            return Fraction(0)
        board = board_on(known, NO_DICE, 0, 1, None)
        return SIGNS[known.side] * leaf_value(board, self._evaluate)

    def of_end(self, end: Known, later: Plies, low: Fraction, high: Fraction) -> Fraction:
        """For the side that has just moved."""
        return self._leaf(end) if end.is_over else -self.unrolled(end, later, -high, -low)

    def unrolled(self, known: Known, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        key = ((bytes(known.facts[:64]), *known.facts[64:]), plies)
        least, most = self._bounds.get(key, (-ONE, ONE))
        if least == most or least >= high:
            return least
        if most <= low:
            return most
        if self._on_progress:
            self._on_progress(self.done)
        value = self._over_rolls(known, plies, low, high)
        if len(self._bounds) >= MOST_REMEMBERED:
            self._bounds.clear()
        is_exact = not plies
        self._bounds[key] = (
            value if is_exact or value > low else least,
            value if is_exact or value < high else most,
        )
        return value

    def _over_rolls(self, known: Known, plies: Plies, low: Fraction, high: Fraction) -> Fraction:
        if not plies or has_no_turn(known):
            return self._leaf(known)
        if plies == (None,) and not self._evaluate and can_hunt(known):
            return self._hunt.odds(known, enough=high)  # in the last ply, only a win counts
        every = _likeliest_first(known.rules) if plies[0] is None else [(plies[0], ONE)]
        total, rest = Fraction(0), ONE
        for roll, chance in every:
            rest -= chance
            # What this roll must bring for the mean to reach the window, whatever the rest bring.
            floor, ceiling = (low - total - rest) / chance, (high - total + rest) / chance
            purse = purse_of(known.rules, roll, fewest_left(known, roll))
            value = self.rolled(known, purse, plies[1:], floor, ceiling)
            total += chance * value
            if value <= floor or value >= ceiling:
                return total + rest if value <= floor else total - rest
        return total

    def best_possible(self, end: Known, later: Plies) -> Fraction:
        """With only the other side's ply to come, a turn that does not win is at best level."""
        is_bounded = len(later) <= 1 and not (self._evaluate or end.rules.self_check or end.is_over)
        return Fraction(0) if is_bounded else ONE

    def rolled(
        self, known: Known, purse: Purse, later: Plies, low: Fraction, high: Fraction
    ) -> Fraction:
        if wins(known, purse):
            return ONE
        best = -ONE
        for _, end in _ends(known, purse):
            best = max(best, self.of_end(end, later, max(low, best), high))
            if best >= min(high, self.best_possible(end, later)):
                break
        return best


def wins(known: Known, purse: Purse) -> bool:
    lasts = ((before, last) for _, before, each in groups(known, purse) for last in each)
    king = king_square(known, known.side.other)
    return any(last.target == king and know(after(before, last)).is_over for before, last in lasts)


def value_of(
    plain: Plain, node: GameTree, evaluate: Evaluate, on_progress: Progress | None = None
) -> Fraction:
    if node.kind == "leaf":
        return leaf_value(node.board, evaluate)
    board, plies, search = node.board, plies_below(node), Search(evaluate, on_progress)
    if not awaits_roll(board):
        return SIGNS[board.side] * search.rolled(*start(board), plies[1:], -WIDE, WIDE)
    if len(plies) == 1:
        return SIGNS[board.side] * search.unrolled(know(board), plies, -WIDE, WIDE)
    total = Fraction(0)
    for done, (roll, child) in enumerate(node.children.items()):
        search.done = done / len(node.children)
        total += node.probability(roll) * search.rolled(*start(child.board), plies[1:], -WIDE, WIDE)
    return SIGNS[board.side] * total


def best_turns(
    plain: Plain,
    node: GameTree,
    count: int,
    evaluate: Evaluate,
    on_progress: Progress | None = None,
) -> list[tuple[Turn, Fraction]]:
    later, search = plies_below(node)[1:], Search(evaluate, on_progress)
    size = sum(1 for _ in _ends(*start(node.board))) if on_progress else 0
    best: list[tuple[Turn, Fraction, Facts]] = []
    for done, (turn, end) in enumerate(_ends(*start(node.board))):
        search.done = size and done / size
        low = best[-1][1] if len(best) == count else -WIDE
        is_open = low < search.best_possible(end, later) and all(end.facts != b[2] for b in best)
        if is_open and (value := search.of_end(end, later, low, WIDE)) > low:
            best = sorted([*best, (turn, value, end.facts)], key=lambda each: -each[1])[:count]
    return [(turn, SIGNS[node.board.side] * value) for turn, value, _ in best]
