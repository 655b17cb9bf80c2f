"""`dicechess replay`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator

import click

import dicechess as dc
from dicechess import oracle
from dicechess.cli import options
from dicechess.cli.output import BAD_INPUT, FINDING, ignoring_a_closed_pipe, note, print_note
from dicechess.notation.rule_choice import RuleChoice


@click.command
@options.records
@options.ignore
@options.rules
@options.as_json
def replay(
    files: tuple[str, ...], ignore: tuple[str, ...], rules: RuleChoice, as_json: bool
) -> int:
    """Check recorded games. Each FILE holds games in JSON, or score sheets; - is stdin."""
    tally = Counter(legal=0, wrong=0, malformed=0)
    games = (game for file in files for game in oracle.replay(file, rules=rules, ignore=ignore))
    for text in _told(games, tally, as_json):
        with ignoring_a_closed_pipe():
            print(text, end="")
    return BAD_INPUT if tally["malformed"] else FINDING if tally["wrong"] else 0


def _told(games: Iterable[oracle.Replayed], tally: Counter[str], as_json: bool) -> Iterator[str]:
    """The report's text, game by game.

    Even JSON is written piece by piece, so that no problem need be kept.
    """
    if as_json:
        yield '{"format": "dicechess-replay", "version": 1, "problems": ['
    for game in games:
        comma = ", " if tally["wrong"] or tally["malformed"] else ""
        tally["malformed" if game.error else "wrong" if game.fault else "legal"] += 1
        if game.note:
            print_note(game.note)
        if game.error:
            note(f"error: {game}")
        if as_json and (game.error or game.fault):
            yield comma + json.dumps(_problem(game))
        elif game.fault:
            yield f"{game}\n\n"
    counts = ", ".join(f"{count} {kind}" for kind, count in tally.items())
    yield f"], {json.dumps(tally)[1:]}\n" if as_json else f"Games: {counts}.\n"


def _problem(game: oracle.Replayed) -> dict[str, object]:
    place: dict[str, object] = {"file": game.file, "game": game.game}
    if not (fault := game.fault):
        return place | {"error": game.error}
    said = {"rule": fault.rule, "sentence": fault.sentence}
    return place | {"turn": fault.turn, "dfen": dc.dfen(fault.board), **said}
