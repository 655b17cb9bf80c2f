"""`dicechess match`."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import note, print_json, progress_bar, stops
from dicechess.disk.writing import appending
from dicechess.games.matches import Result, first_forfeits, results, tally
from dicechess.games.parts import as_tags
from dicechess.games.playing import TIMEOUT, Player, Terms
from dicechess.games.writing import encoded, to_json
from dicechess.parallel.executors import process_pool
from dicechess.support.tidy import counted, printable
from dicechess.text.rulesets import RuleChoice

BUILT_IN: dict[str, Player] = {"computer": games.computer, "random": games.random_player}


@click.command
@click.argument("names", nargs=2, metavar="ONE OTHER")
@options.number("--count", 100, "How many games.")
@click.option("--seed", default=1, metavar="N", help="The same seed gives the same dice.")
@click.option("--start", default="startpos", metavar="DFEN", help="Where each game starts.")
@options.rules
@options.jobs
@click.option("--timeout", default=TIMEOUT, metavar="S", help="Seconds for one reply.")
@options.file("--save", "Write each game as it ends, as JSON Lines.")
@options.force
@options.as_json
def match(
    names: tuple[str, str],
    count: int,
    seed: int,
    start: str,
    rules: RuleChoice,
    jobs: int,
    timeout: float,
    save: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play games between two players: each is computer, random or a command.

    The colours alternate. An illegal turn, an error or no reply loses that game.
    """
    terms = Terms(options.read_board([start], None, rules), timeout, forfeit=True)
    one, other = (BUILT_IN.get(name, name) for name in names)
    found: list[Result] = []
    file = nullcontext(None) if save is None else appending(Path(save), force=force)
    try:
        with file as append, process_pool(jobs) as pool, progress_bar("Playing") as on_progress:
            for result in results((one, other), terms, count, seed, pool, keep=bool(save)):
                if append and result.game is not None:
                    white, black = names if result.first is dc.WHITE else reversed(names)
                    game = replace(result.game, tags=as_tags({"White": white, "Black": black}))
                    append(encoded(to_json(game), indent=None))
                found.append(result._replace(game=None))
                on_progress(len(found), count)
    finally:  # the games that have ended count, whatever stops the match
        for told in first_forfeits(found):
            note(f"note: {told}")
        if len(found) < count and stops:
            note(f"note: stopped after {counted(len(found), 'game')}")
        if found:
            _print(names, tally(found), as_json)


def _print(names: tuple[str, str], total: games.Match, as_json: bool) -> None:
    if as_json:
        print_json(vars(total) | {"reasons": dict(total.reasons)})
        return
    reasons = ", ".join(f"{reason} {count}" for reason, count in total.reasons.items())
    print(printable(f"{names[0]} against {names[1]}: {repr(total)[len('<Match ') : -1]}"))
    print(f"White won {total.white_wins}, and Black {total.black_wins}.")
    print(f"A game had {total.mean_turns:.1f} turns on average. They ended by: {reasons}.")
