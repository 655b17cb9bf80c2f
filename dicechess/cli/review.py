"""`dicechess review`."""

import json
from collections import Counter
from collections.abc import Iterator

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.cli.output import BAD_INPUT, FINDING, note, progress_bar
from dicechess.games.replaying import judged
from dicechess.games.reviewing import SCOPE, Remark, Review
from dicechess.support.tidy import printable
from dicechess.text.rulesets import RuleChoice


@click.command
@options.records
@options.ignore
@options.rules
@options.as_json
def review(
    files: tuple[str, ...], ignore: tuple[str, ...], rules: RuleChoice, as_json: bool
) -> int:
    """Say where each game was lost, and who was lucky. FILE is as for replay."""
    left_out = Counter[int]()
    reviews = enumerate(_reviews(files, rules, ignore, left_out))
    if as_json:
        print('{"format": "dicechess-review", "version": 1, "games": [', end="")
        for done, (file, number, found) in reviews:
            told = json.dumps({"file": file, "game": number} | _as_json(found))
            print(f", {told}" if done else told, end="", flush=True)
        print("]}")
        return max(left_out, default=0)
    for done, (file, number, found) in reviews:
        players = " - ".join(found.game.tags.get(side, "?") for side in ("White", "Black"))
        title = f"{file}, game {number}" + ("" if players == "? - ?" else f" ({players})")
        told = f"{printable(title)}: {found.game.outcome or 'unfinished'}\n{found}"
        print("\n" + told.replace(f"{SCOPE}\n", "") if done else told, flush=True)
    return max(left_out, default=0)


def _reviews(
    files: tuple[str, ...], rules: RuleChoice, ignore: tuple[str, ...], left_out: Counter[int]
) -> Iterator[tuple[str, int, Review]]:
    """A game that is malformed or wrong is named, and counted under its exit code."""
    for verdict, game in (each for file in files for each in judged(file, rules, ignore)):
        if verdict.note:
            note(f"note: {verdict.note}")
        if isinstance(game, games.Game):
            with progress_bar("Reviewing") as on_progress:
                found = games.review(game, on_progress=on_progress)
            yield verdict.file, verdict.game, found
        else:
            note(f"error: {game}")
            left_out[FINDING if verdict.fault else BAD_INPUT] += 1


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
