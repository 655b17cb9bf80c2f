"""`play`: the options that set a game up."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from random import randrange
from typing import Annotated

import typer

import dicechess as dc
from dicechess.cli.common import Dice, OwnRules, Position, read_board
from dicechess.cli.table import run_game
from dicechess.facade.arguments import as_rules
from dicechess.game.saving import SaveFile, load
from dicechess.game.state import Game


class Sides(StrEnum):
    BLACK = "black"
    WHITE = "white"
    NONE = "none"
    BOTH = "both"


def play(
    position: Position = None,
    computer: Annotated[
        Sides | None,
        typer.Option(
            case_sensitive=False, help="The computer's side: black by default, none for two people."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save here after each turn.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with this game, and save to it.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --save replace a file.")] = False,
    dice: Dice = None,
    rules: OwnRules = None,
) -> None:
    """Play a game against the computer or a second person."""
    if resume and (position or dice or str(resume) == "-"):
        raise dc.DiceChessError("--resume takes a file, which gives the position and the dice")
    game = Game(
        read_board(position, dice, rules or "dice"), randrange(10**6), frozenset([dc.BLACK])
    )
    game, original = (
        load(resume, game, as_rules(rules) if rules else None) if resume else (game, {})
    )
    if seed is not None:
        game = replace(game, seed=seed)
    if computer:
        sides = (color for color in dc.Color if computer.value in (color.value, "both"))
        game = replace(game, computer=frozenset(sides))
    path = save or resume
    is_same = bool(resume and path and path.exists() and path.samefile(resume))
    run_game(game, SaveFile(path, original, may_exist=force or is_same) if path else None)
