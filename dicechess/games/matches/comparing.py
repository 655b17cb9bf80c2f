"""Several games side by side: how fair each is, how it goes, and how much skill counts."""

import time
import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.games.matches.playing import Careless, Player
from dicechess.games.matches.running import MatchOptions, results
from dicechess.games.matches.scores import Interval, Result, tally
from dicechess.pictures.pages import image, text_block
from dicechess.pictures.plots import draw_intervals
from dicechess.support.collections import FrozenDict
from dicechess.support.text import bounded_list, with_count
from dicechess.support.values import OnProgress, changed, ignore_progress

HEADINGS = ("rules", "White's score", "skill", "draws", "passes", "turns", "ended by")
CAUTION = "The intervals are of 95%, so one in twenty misses the true value by luck."


class Row(NamedTuple):
    """`skill` is the player's score against a copy that plays a turn in four at random."""

    rules: str
    white_score: float
    white_interval: Interval
    draws: float
    passes: float
    mean_turns: float
    reasons: Mapping[str, int]
    skill: float | None  # None, if the comparison was stopped before it
    skill_interval: Interval | None


class Comparison(tuple[Row, ...]):
    """A row for each rule set."""

    def __repr__(self) -> str:
        lines = [HEADINGS, *map(_cells, self)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        aligned = ("  ".join(map(str.ljust, each, widths)).rstrip() for each in lines)
        return "\n".join([*aligned, CAUTION])

    def _repr_svg_(self) -> str:
        rows = [(row.rules, *_scores(row)) for row in self]
        return str(draw_intervals(HEADINGS[1:3], rows, CAUTION))

    def _repr_html_(self) -> str:
        plot = image(self._repr_svg_(), "The intervals")
        return f"<div>{text_block(repr(self).splitlines())}{plot}</div>"


def _scores(row: Row) -> list[tuple[float | None, Interval | None]]:
    return [(row.white_score, row.white_interval), (row.skill, row.skill_interval)]


def _cells(row: Row) -> tuple[str, ...]:
    scores = (
        f"{score:.1%} ({ends[0]:.1%} to {ends[1]:.1%})" if ends else "-"
        for score, ends in _scores(row)
    )
    shares = f"{row.draws:.1%}", f"{row.passes:.1%}"
    reasons = ", ".join(f"{reason} {count}" for reason, count in row.reasons.items())
    return row.rules, *scores, *shares, f"{row.mean_turns:.1f}", reasons


def compare(
    rules: Iterable[dc.Rules | str],
    *,
    player: Player = "quick",
    count: int | None = None,
    seconds: float | None = None,
    seed: int = 1,
    start: dc.Board | str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Comparison:
    """Two matches under each rule set, of `count` games each; `seconds` is for the whole table.

    If Ctrl-C stops it, it warns, and gives what it has. An error has the finished rows as a note.

    >>> compare(["dice", "dice,dice=2"], count=2)[1].rules
    'dice,dice=2'
    """
    shared = partial(
        MatchOptions,
        count=count,
        seconds=seconds,
        seed=seed,
        start=start,
        jobs=jobs,
        scheduler=scheduler,
    )
    given = [rules] if isinstance(rules, str | dc.Rules) else bounded_list(rules, "rules")
    matches = [
        shared(player, other, rules=each) for each in given for other in (player, Careless(player))
    ]
    found: list[list[Result]] = [[] for _ in matches]
    deadline = time.monotonic() + (seconds or 0)
    try:
        for number, options in enumerate(matches):
            share = seconds and max(1e-9, deadline - time.monotonic()) / (len(matches) - number)
            show = partial(_progress, on_progress, number, len(matches))
            tell = partial(warnings.warn, stacklevel=3) if options.is_self_play else str
            with closing(
                results(changed(options, seconds=share, on_progress=show), tell)
            ) as played:
                found[number].extend(result for result, _ in played)
    except KeyboardInterrupt:
        warnings.warn(f"stopped after {with_count(sum(map(len, found)), 'game')}", stacklevel=2)
    except Exception as error:
        if finished := _table(matches, found):
            vars(error)["finished"] = finished
            error.add_note(f"These rows were finished:\n{finished}")
        raise
    return _table(matches, found)


def _table(matches: list[MatchOptions], found: list[list[Result]]) -> Comparison:
    rows = zip(matches[::2], found[::2], found[1::2], strict=True)
    return Comparison(_row(options, own, careless) for options, own, careless in rows if own)


def _progress(show: OnProgress, number: int, matches: int, done: float, total: Any) -> None:
    show(number + min(1, done / total), matches)


def _row(options: MatchOptions, own: list[Result], careless: list[Result]) -> Row:
    fairness = tally(own, True, options.rules_text)
    skill = tally(careless, False) if careless else None
    return Row(
        fairness.rules,
        fairness.white_score,
        fairness.white_interval,
        fairness.draws / fairness.count,
        sum(each.passes for each in own) / max(1, sum(each.turns for each in own)),
        fairness.mean_turns,
        FrozenDict(fairness.reasons),
        skill.score if skill else None,
        skill.interval if skill else None,
    )
