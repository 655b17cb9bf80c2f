"""`dicechess review`."""

import json
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import BAD_INPUT, FINDING, note, print_note, progress_bar
from dicechess.cli.pictures import picture_saver
from dicechess.games.records.replaying import Judged, Replayed, judged
from dicechess.games.reviewing import SCOPE, Remark, Review
from dicechess.support.text import printable


@click.command
@options.records
@options.ignore
@options.rules
@options.file("--svg", "Write the plot of the one game; - is stdout.")
@options.force
@options.as_json
def review(files: tuple[str, ...], svg: str | None, force: bool, as_json: bool, **how: Any) -> int:
    """Say where each game was lost, and who was lucky. FILE is as for replay."""
    save = None if svg is None else picture_saver(svg, force)
    code = 0
    judgements: Iterable[Judged] = (each for file in files for each in judged(file, **how))
    if save and len(judgements := list(islice(judgements, 2))) > 1:
        raise dc.DiceChessError("--svg plots one game, and there are several")
    write = str if svg == "-" else partial(print, end="", flush=True)
    done = False
    write('{"format": "dicechess-review", "version": 1, "games": [' if as_json else "")
    for verdict, game in judgements:
        if verdict.note:
            print_note(verdict.note)
        if not isinstance(game, games.Game):  # it is named, and passed over
            note(f"error: {game}")
            code = max(code, FINDING if verdict.fault else BAD_INPUT)
            continue
        with progress_bar("Reviewing") as on_progress:
            found = games.review(game, on_progress=on_progress)
        if save:
            save(found._repr_svg_())
        write((_as_json if as_json else _as_text)(verdict, found, done))
        done = True
    write("]}\n" if as_json else "")
    return code


def _as_text(verdict: Replayed, found: Review, follows: bool) -> str:
    players = " - ".join(found.game.tags.get(side, "?") for side in ("White", "Black"))
    title = f"{verdict.file}, game {verdict.game}" + ("" if players == "? - ?" else f" ({players})")
    told = f"{printable(title)}: {found.game.outcome or 'unfinished'}\n{found}\n"
    return "\n" + told.replace(f"{SCOPE}\n", "") if follows else told


def _as_json(verdict: Replayed, found: Review, follows: bool) -> str:
    loss, luck = ({side: str(each(side)) for side in dc.Color} for each in (found.loss, found.luck))
    told = {"file": verdict.file, "game": verdict.game, "loss": loss, "luck": luck}
    return (", " if follows else "") + json.dumps(told | {"turns": list(map(_remark_json, found))})


def _remark_json(each: Remark) -> dict[str, object]:
    chances = {name: str(getattr(each, name)) for name in ("odds", "risk", "least_risk", "loss")}
    played = {"dfen": dc.dfen(each.board), "turn": str(each.turn)}
    better = None if each.better is None else str(each.better)
    return played | {"could_win": each.could_win, **chances, "better": better}
