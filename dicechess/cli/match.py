"""`dicechess match`."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from math import isfinite
from pathlib import Path
from typing import Any

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import (
    ignoring_a_closed_pipe,
    print_json,
    print_lines,
    print_note,
    progress_bar,
    stops,
)
from dicechess.games.history import as_tags
from dicechess.games.matches.playing import TIMEOUT
from dicechess.games.matches.running import MatchOptions, results
from dicechess.games.matches.scores import Result, headline
from dicechess.games.records.writing import encoded, to_json
from dicechess.support.text import printable, with_count
from dicechess.support.values import changed
from dicechess.system.failures import FailureKind
from dicechess.system.writing import appending

COUNTS = ("wins", "losses", "draws", "white_wins", "black_wins", "mean_turns", "rules")
SHARES = ("score", "interval", "white_score", "white_interval")


@click.command
@click.argument("names", nargs=2, metavar="ONE OTHER")
@options.of_a_match
@options.rules
@click.option("--timeout", default=TIMEOUT, metavar="S", help="Seconds for one reply.")
@click.option("--sprt", metavar="ELO0,ELO1", help="Play pairs until a test accepts one of these.")
@options.file("--openings", "Start each pair from the next position of this list.")
@options.file("--save", "Write each game as it ends, as JSON Lines.")
@options.force
@options.as_json
def match(
    names: tuple[str, str], save: str | None, force: bool, as_json: bool, **given: Any
) -> None:
    """Play games between two players: each is computer, quick, random or a command.

    A player against itself tells White's edge. An illegal turn, an error or no reply loses a game.
    """
    if given["openings"] is not None:
        from dicechess.oracle.cases.files import read_positions  # slow to import

        listed = read_positions(given["openings"], given.pop("rules"), cache(print_note))
        given["openings"] = (each.board for each in listed)
    elif given["start"] is not None:
        given["start"] = options.read_board([given["start"]], None, given.pop("rules"))
    settings = MatchOptions(*names, forfeit=True, **given)
    found = list[Result]()
    so_far = partial(settings.tally, found)
    try:
        with progress_bar("Playing") as show, ExitStack() as stack:
            append = save is not None and stack.enter_context(appending(Path(save), force=force))
            played = results(
                changed(settings, on_progress=show), print_note, bool(save), set(FailureKind)
            )
            for result, game in stack.enter_context(closing(played)):
                if append:
                    white, black = names if result.first is dc.WHITE else reversed(names)
                    game = replace(game, tags=as_tags({"White": white, "Black": black}))
                    append(encoded(to_json(game), indent=None))
                found.append(result)
                if len(found) % (1 + len(found) // 50) == 0:  # each tally reads all games
                    show(None, None, description=_progress(so_far()))
    finally:  # the games that have ended count, whatever stops the match
        if stops and len(found) != settings.count:
            print_note(f"stopped after {with_count(len(found), 'game')}")
        with ignoring_a_closed_pipe():
            if found and as_json:
                print_json(_as_json(so_far()) | {"seed": settings.seed})
            elif found:
                print_lines(map(printable, _report(names, so_far())))


def _progress(total: games.Match) -> str:
    return headline(total) + (f", LLR {total.sprt.llr:.2f}" if total.sprt else "")


def _as_json(total: games.Match) -> dict[str, object]:
    elo, *bounds = (each if isfinite(each) else None for each in (total.elo, *total.elo_interval))
    plain = {name: getattr(total, name) for name in (*COUNTS, *SHARES)}
    return plain | {
        "reasons": dict(total.reasons),
        "sprt": total.sprt and total.sprt._asdict(),
        "elo": elo,
        "elo_interval": None if total.is_self_play else bounds,
    }


def _report(names: tuple[str, str], total: games.Match) -> Iterator[str]:
    if total.is_self_play:
        yield f"{names[0]} against itself {headline(total)}"
        (low, high) = total.white_interval
        sides = ("White", "Black")
    else:
        yield f"{names[0]} against {names[1]}: {headline(total)}"
        elo, least, most = (f"{each:+.0f}" for each in (total.elo, *total.elo_interval))
        yield f"Elo {elo}, 95% interval {least} to {most}".replace("inf", "infinity")
        (low, high) = total.interval
        sides = names
    if test := total.sprt:  # which stops at a telling moment, so the interval gives no verdict
        verdict = f"accepts {test.accepted}" if test.accepted else "has not decided"
        yield "The test {}: LLR {:.2f}, with the bounds {:.2f} and {:.2f}.".format(
            verdict, test.llr, *test.bounds
        )
    elif not low <= 0.5 <= high:
        yield f"The edge of {sides[0] if low > 0.5 else sides[1]} is beyond doubt."
    elif total.repeats < total.count / 2:
        yield f"No edge is beyond doubt. About {4 * total.count:,} games would halve the interval."
    else:
        yield "No edge is beyond doubt, and more games will not help."
    if total.repeats:
        yield f"The interval leaves out {with_count(total.repeats, 'game')} as repeats."
    reasons = ", ".join(f"{reason} {count}" for reason, count in total.reasons.items())
    yield f"White won {total.white_wins}, and Black {total.black_wins}."
    yield f"A game had {total.mean_turns:.1f} turns on average. They ended by: {reasons}."
    yield f"The rule set was {total.rules}."
