"""`dicechess review`."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import BAD_INPUT, FINDING, note, progress_bar
from dicechess.cli.pictures import check_picture, save_picture
from dicechess.games.replaying import judged
from dicechess.games.reviewing import SCOPE, Remark, Review
from dicechess.support.tidy import printable
from dicechess.text.rulesets import RuleChoice


@click.command
@options.records
@options.ignore
@options.rules
@options.file("--svg", "Write the plot of the one game; - is stdout.")
@options.force
@options.as_json
def review(
    files: tuple[str, ...],
    ignore: tuple[str, ...],
    rules: RuleChoice,
    svg: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Say where each game was lost, and who was lucky. FILE is as for replay."""
    left_out = Counter[int]()
    sound = _sound_games(files, rules, ignore, left_out)
    if svg is not None:
        check_picture(svg, force)
        if len(sound := list(islice(sound, 2))) > 1:
            raise dc.DiceChessError("--svg plots one game, and there are several")
    reviews = enumerate((file, number, _reviewed(game, svg)) for file, number, game in sound)
    if svg == "-":
        list(reviews)
    elif as_json:
        print('{"format": "dicechess-review", "version": 1, "games": [', end="")
        for done, (file, number, found) in reviews:
            told = json.dumps({"file": file, "game": number} | _as_json(found))
            print(f", {told}" if done else told, end="", flush=True)
        print("]}")
    else:
        for done, (file, number, found) in reviews:
            players = " - ".join(found.game.tags.get(side, "?") for side in ("White", "Black"))
            title = f"{file}, game {number}" + ("" if players == "? - ?" else f" ({players})")
            told = f"{printable(title)}: {found.game.outcome or 'unfinished'}\n{found}"
            print("\n" + told.replace(f"{SCOPE}\n", "") if done else told, flush=True)
    return max(left_out, default=0)


def _sound_games(
    files: tuple[str, ...], rules: RuleChoice, ignore: tuple[str, ...], left_out: Counter[int]
) -> Iterable[tuple[str, int, games.Game]]:
    """A game that is malformed or wrong is named, and counted under its exit code."""
    for verdict, game in (each for file in files for each in judged(file, rules, ignore)):
        if verdict.note:
            note(f"note: {verdict.note}")
        if isinstance(game, games.Game):
            yield verdict.file, verdict.game, game
        else:
            note(f"error: {game}")
            left_out[FINDING if verdict.fault else BAD_INPUT] += 1


def _reviewed(game: games.Game, svg: str | None) -> Review:
    with progress_bar("Reviewing") as on_progress:
        found = games.review(game, on_progress=on_progress)
    if svg is not None:
        save_picture(svg, found._repr_svg_())
    return found


def _as_json(found: Review) -> dict[str, object]:
    return {
        "loss": {side: str(found.loss(side)) for side in dc.Color},
        "luck": {side: str(found.luck(side)) for side in dc.Color},
        "turns": list(map(_remark_json, found)),
    }


def _remark_json(remark: Remark) -> dict[str, object]:
    chances = {name: str(getattr(remark, name)) for name in ("odds", "risk", "least_risk", "loss")}
    played = {"dfen": dc.dfen(remark.board), "turn": str(remark.turn)}
    better = None if remark.better is None else str(remark.better)
    return played | {"could_win": remark.could_win, **chances, "better": better}
