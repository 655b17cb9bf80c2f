"""`dicechess play`."""

from dataclasses import replace
from pathlib import Path
from random import randrange

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.dialogue import run_game
from dicechess.cli.output import note
from dicechess.games.records.saving import SaveFile, load
from dicechess.games.records.writing import LAYOUTS
from dicechess.games.session import PlaySession
from dicechess.games.throwing import start_for
from dicechess.notation.rule_choice import RuleChoice

SIDES = click.Choice(["black", "white", "none", "both"], case_sensitive=False)
FILE = click.Path(path_type=Path, readable=False)


@click.command
@click.option("--computer", type=SIDES, help="Its side: black by default, none for two people.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
@click.option("--save", type=FILE, metavar="FILE", help="Save here after each turn.")
@click.option("--resume", type=FILE, metavar="FILE", help="Go on with this game, and save to it.")
@click.option("--layout", type=click.Choice(LAYOUTS), help="Save as JSON, or as a score sheet.")
@options.force
@click.option("--ask-dice/--no-ask-dice", default=None, help="Ask for each roll, as of real dice.")
@options.position
@options.dice
@options.rules
def play(
    position: tuple[str, ...],
    computer: str | None,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    layout: str | None,
    force: bool,
    ask_dice: bool | None,
    dice: str | None,
    rules: RuleChoice,
) -> None:
    """Play a game against the computer or a second person."""
    if resume and (position or dice or str(resume) == "-"):
        raise dc.DiceChessError("--resume takes a file, which gives the position and the dice")
    own_seed = randrange(10**6) if seed is None else seed
    position = position or (dc.dfen(start_for(rules.in_force(), own_seed)),)
    start = options.read_board(position, dice, rules)
    session = PlaySession(games.new(start), own_seed, frozenset([dc.BLACK]))
    found = None
    if resume:
        session, found, remark = load(resume, session, rules)
        layout = layout or ("sheet" if found.document is None else "json")
        if remark:
            note(f"note: {remark}")
    if ask_dice is not None:
        session = replace(session, asks_dice=ask_dice)
    if seed is not None:
        session = replace(session, seed=seed)
    if computer:
        sides = (color for color in dc.Color if computer in (color.value, "both"))
        session = replace(session, computer=frozenset(sides))
    path = save or resume
    is_resumed = bool(resume and path and path.exists() and path.samefile(resume))
    saved = session.game if is_resumed else None
    file = SaveFile(path, layout or "json", found, saved=saved, force=force) if path else None
    run_game(session, file)
