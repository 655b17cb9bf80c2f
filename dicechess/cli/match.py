"""`dicechess match`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import note, print_json, progress_bar
from dicechess.games.files import check_holds_games
from dicechess.games.matches import Result, first_forfeits, results, tally
from dicechess.games.parts import as_tags
from dicechess.games.playing import TIMEOUT, Player, Terms
from dicechess.parallel.executors import process_pool
from dicechess.plumbing.tidy import printable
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
@options.file("--save", "Write the games, as JSON Lines.")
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
    as_json: bool,
) -> None:
    """Play games between two players: each is computer, random or a command.

    The colours alternate. An illegal turn, an error or no reply loses that game.
    """
    terms = Terms(options.read_board([start], None, rules, tell=True), timeout, forfeit=True)
    one, other = (BUILT_IN.get(name, name) for name in names)
    found: list[Result] = []

    def play() -> Iterator[games.Game]:
        for result in results((one, other), terms, count, seed, pool, keep=bool(save)):
            found.append(result._replace(game=None))
            on_progress(len(found), count)
            white, black = names if result.first is dc.WHITE else reversed(names)
            if result.game is not None:
                yield replace(result.game, tags=as_tags({"White": white, "Black": black}))

    if save:
        check_holds_games(Path(save))
    with process_pool(jobs) as pool, progress_bar("Playing") as on_progress:
        games.write(play(), save) if save else list(play())
    for told in first_forfeits(found):
        note(f"note: {told}")
    _print(names, tally(found), as_json)


def _print(names: tuple[str, str], total: games.Match, as_json: bool) -> None:
    if as_json:
        print_json(vars(total) | {"reasons": dict(total.reasons)})
        return
    reasons = ", ".join(f"{reason} {count}" for reason, count in total.reasons.items())
    print(printable(f"{names[0]} against {names[1]}: {repr(total)[len('<Match ') : -1]}"))
    print(f"White won {total.white_wins}, and Black {total.black_wins}.")
    print(f"A game had {total.mean_turns:.1f} turns on average. They ended by: {reasons}.")
