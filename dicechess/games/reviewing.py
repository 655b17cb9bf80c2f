"""An exact review: what each turn risked, what was possible, and who was lucky."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from typing import Any

from toolz import groupby

import dicechess as dc
from dicechess.analysis.expectimax import best_turns, value_of
from dicechess.evaluation import SIGNS, lead
from dicechess.games.game import Game, as_game
from dicechess.games.history import Comment, Played
from dicechess.games.players import shortest_win
from dicechess.games.sheet_text import turn_text
from dicechess.house.answers import marked
from dicechess.model.board import with_dice
from dicechess.model.move import PASS
from dicechess.odds import chance_of
from dicechess.pictures.pages import image, text_block
from dicechess.pictures.plots import Moment, draw_risks
from dicechess.rules.effects import after_turn
from dicechess.rules.ending import is_out_of_time
from dicechess.search.choice import winning_rolls, with_house_rule_cache
from dicechess.support.lazy import LazySequence
from dicechess.support.text import printable, with_count
from dicechess.support.values import converted

SCOPE = "This looks at the king's safety over two plies, and not at material."
MOST_THAT_MATTER = 3


def _value_for(board: dc.Board, plies: int, side: dc.Color) -> Fraction:
    return SIGNS[side] * value_of(dc.unfold(board, depth=plies, by="turn"))


def rolls_that_win(board: dc.Board) -> tuple[dc.Roll, ...]:
    """The rolls that win at once or, where there is check, give mate."""
    if not board.rules.self_check:
        return () if is_out_of_time(board) else winning_rolls(board)
    values = {roll: _value_for(with_dice(board, roll), 1, board.side) for roll in dc.chances(board)}
    return tuple(roll for roll, value in values.items() if value == 1)


def odds_to_win(board: dc.Board) -> Fraction:
    return chance_of(board, rolls_that_win(board))


@dataclass(frozen=True, repr=False)
class Remark:
    """About one turn. `board` is as it was rolled."""

    board: dc.Board
    turn: dc.Turn
    odds: Fraction  # before the roll, the chance of one with which the mover can win
    could_win: bool
    risk: Fraction  # the chance that the other side can win in its next turn
    least_risk: Fraction
    loss: Fraction
    better: dc.Turn | None

    @property
    def label(self) -> str:
        return f"{self.board.move_number}{'.' if self.board.side is dc.WHITE else '...'}"

    @property
    def verdict(self) -> str:
        if self.better is None:
            return "was as safe as any"
        better = dc.san(self.board, self.better)
        if self.could_win:
            return f"missed a win: {better}"
        if self.risk <= self.least_risk:
            return f"gave away {_percent(self.loss)}, since {better} may force a losing reply"
        return f"risked {_percent(self.risk)}, where {better} risks {_percent(self.least_risk)}"

    def __repr__(self) -> str:
        return f"<Remark on {self.label} {self.turn}: it {self.verdict}>"


def _best_of(board: dc.Board, plies: int) -> tuple[dc.Turn, Fraction]:
    ((turn, value),) = best_turns(dc.unfold(board, depth=plies, by="turn"), 1)
    return turn, SIGNS[board.side] * value


def _risk(after: dc.Board, side: dc.Color, value: Fraction) -> Fraction:
    """The probability that the other side can win in its next turn.

    Only under a rule that wins can the other side's turn lose, which raises `value`.
    """
    if marked(after.rules, "wins") and not dc.outcome(after):
        return odds_to_win(after)
    return max(-value, Fraction(0))


def _remark(played: Played, odds: Fraction) -> Remark:
    board, turn, after = played
    side = board.side
    if after.side is side and not dc.outcome(after):  # cut short, so finish it in the best way
        after = after_turn(after, _best_of(after, 2)[0])
    value = _value_for(after, 1, side)
    risk = _risk(after, side, value)
    could_win = _value_for(board, 1, side) == 1
    if value < (1 if could_win or marked(board.rules, "wins") else 0):
        best, most = _best_of(board, 1 if could_win else 2)
        if most > value:
            better = shortest_win(board) or best
            least_risk = _risk(after_turn(board, better), side, most)
            return Remark(board, turn, odds, could_win, risk, least_risk, most - value, better)
    return Remark(board, turn, odds, could_win, risk, risk, Fraction(0), None)


@dataclass(frozen=True, repr=False)
class Review(LazySequence[Remark]):
    """A remark for each turn of `game`."""

    game: Game
    _remarks: tuple[Remark, ...]

    def __iter__(self) -> Iterator[Remark]:
        return iter(self._remarks)

    def __len__(self) -> int:
        return len(self._remarks)

    def _of(self, side: dc.Color | str) -> list[Remark]:
        color = converted(dc.Color, side)
        return [each for each in self if each.board.side is color]

    def loss(self, side: dc.Color | str) -> Fraction:
        """What that side's turns gave away."""
        return sum((each.loss for each in self._of(side)), Fraction(0))

    def luck(self, side: dc.Color | str) -> Fraction:
        """How many more winning rolls it threw than were to be expected."""
        own = self._of(side)
        expected = sum((each.odds for each in own), Fraction(0))
        return sum(1 for each in own if each.could_win) - expected

    def _that_mattered(self) -> list[int]:
        losing = (index for index, each in enumerate(self) if each.loss)
        return sorted(nlargest(MOST_THAT_MATTER, losing, lambda index: self[index].loss))

    def _played(self, index: int) -> str:
        return f"{self[index].label} {turn_text(self.game.history[index])}"

    def summary(self) -> list[str]:
        told = [f"  {self._played(n)} {self[n].verdict}." for n in self._that_mattered()]
        sides = (
            f"{side.title()}'s turns gave away {float(self.loss(side)):.2f} wins, "
            f"and its luck was {float(self.luck(side)):+.2f} wins."
            for side in dc.Color
        )
        title = "The turns that mattered:" if told else "No turn was less safe than another."
        return [title, *told, *sides, SCOPE]

    def _table(self) -> Iterator[str]:
        played = [self._played(index) for index in range(len(self))]
        width = max(map(len, ["turn", *played]))
        yield f"{'turn':{width}}    odds    risk   least    loss  material  better"
        comments = groupby(lambda each: min(each.turn, len(self)), self.game.comments)
        yield from _said(comments.get(0, ()))
        for number, (text, each) in enumerate(zip(played, self, strict=True), 1):
            shares = (each.odds, each.risk, each.least_risk)
            cells = "".join(f"{_percent(share) if share else '-':>8}" for share in shares)
            loss = f"{float(each.loss):.3f}" if each.loss else "-"
            balance = lead(self.game.history[number - 1].after, dc.WHITE)
            material = f"{balance:+}" if balance else "0"
            better = "" if each.better is None else dc.san(each.board, each.better)
            yield f"{text:{width}}{cells}{loss:>8}{material:>10}  {better}".rstrip()
            yield from _said(comments.get(number, ()))

    def __str__(self) -> str:
        return "\n".join([*self.summary(), "", *self._table()])

    def __repr__(self) -> str:
        losses = ", ".join(f"{side.title()} {float(self.loss(side)):.2f}" for side in dc.Color)
        return f"<Review of {with_count(len(self), 'turn')}; given away: {losses}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str:
        points = [(each.board.side, each.label, float(each.risk)) for each in self]
        shown = {n: (each.board, each.turn, each.better or PASS) for n, each in enumerate(self)}
        moments = [Moment(n, *shown[n], self._played(n)) for n in self._that_mattered()]
        return str(draw_risks(points, moments))

    def _repr_html_(self) -> str:
        table = f"<details><summary>Every turn</summary>{text_block(self._table())}</details>"
        plot = image(self._repr_svg_(), "Each side's risk through the game")
        return f"<div>{text_block(self.summary())}{plot}{table}</div>"


def _said(comments: Iterable[Comment]) -> list[str]:
    return [f"    {{{printable(comment.text)}}}" for comment in comments]


def _percent(probability: Fraction) -> str:
    return f"{float(probability):.1%}"


@with_house_rule_cache
def review(game: Game, *, on_progress: Callable[[float, float], object] | None = None) -> Review:
    """Compare each turn with the safest one, by `analyse` at depth 2.

    >>> from dicechess import games
    >>> review(games.parse('[FEN "7k/8/8/8/1r6/8/8/KN6"] 1. (KQQ) Kb2'))[0]
    <Remark on 1. a1b2: it risked 42.1%, where Ka2 risks 7.4%>
    """
    found: list[Remark] = []
    for played in as_game(game).history:
        found.append(_remark(played, found[-1].risk if found else odds_to_win(played.rolled)))
        if on_progress:
            on_progress(len(found), len(game))
    return Review(game, tuple(found))
