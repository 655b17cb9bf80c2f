"""`diff`, `suite` and `replay`."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

import typer

import dicechess as dc
from dicechess import oracle
from dicechess.cli.common import (
    BAD_INPUT,
    ENGINE_FAILED,
    FINDING,
    Jobs,
    Json,
    OwnRules,
    RuleSet,
    note,
    print_json,
    progress_bar,
)
from dicechess.facade.arguments import as_rules
from dicechess.oracle.engines import DEFAULT_TIMEOUT

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same cases.")]


def diff(
    engine: Annotated[str, typer.Option(metavar="COMMAND", help="Split into words; no shell.")],
    protocol: Annotated[
        str, typer.Option(metavar="NAME", help="lines, uci or perftree.")
    ] = "lines",
    rules: OwnRules = None,
    seed: Seed = 0,
    cases: Annotated[
        int | None, typer.Option(metavar="N", help="How many positions; 500 by default.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="How long to search.")] = None,
    positions: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use only these: DFENs, EPD or a suite.")
    ] = None,
    request: Annotated[
        str | None, typer.Option(metavar="LINE", help="Ask only this one request.")
    ] = None,
    corners: Annotated[bool, typer.Option(help="Start with the named corner cases.")] = True,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD", help="Leave out a verb, or side, rights, targets or clocks."),
    ] = None,
    jobs: Jobs = 1,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds for one reply.")
    ] = DEFAULT_TIMEOUT,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Report each kind of fault once.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Test an engine against the rules, and shrink what it gets wrong."""
    with progress_bar("Testing") as on_progress:
        report = oracle.diff(
            engine,
            protocol=protocol,
            rules=rules,
            seed=seed,
            cases=cases,
            seconds=seconds,
            positions=positions,
            request=request,
            corners=corners,
            ignore=ignore or (),
            jobs=jobs,
            timeout=timeout,
            keep_going=keep_going,
            on_progress=on_progress,
        )
    for each in report.notes:
        note(f"note: {each}")
    with suppress(BrokenPipeError):  # the verdict stands, whoever reads it
        if as_json:
            print_json(report.as_json())
        elif report.cases:
            print(*report.findings, report.summary(), sep="\n\n")
    if report.failure:
        note(f"error: {report.failure}")
    raise typer.Exit(ENGINE_FAILED if report.failure else FINDING if report.findings else 0)


def suite(
    cases: Annotated[int, typer.Option(min=1, metavar="N", help="How many positions.")] = 200,
    seed: Seed = 0,
    rules: RuleSet = "dice",
    jobs: Jobs = 1,
) -> None:
    """Write a conformance suite to stdout, as JSON Lines."""
    for entry in oracle.suite(rules=rules, seed=seed, cases=cases, jobs=jobs):
        print_json(entry)


def replay(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Games in JSON; - is stdin.")
    ],
    rules: OwnRules = None,
    as_json: Json = False,
) -> None:
    """Check recorded games."""
    rule_set = as_rules(rules) if rules else None
    tally = Counter(legal=0, wrong=0, malformed=0)
    games = (game for file in files for game in oracle.replay(file, rules=rule_set))
    with suppress(BrokenPipeError):
        _tell(games, tally, as_json)
    raise typer.Exit(BAD_INPUT if tally["malformed"] else FINDING if tally["wrong"] else 0)


def _tell(games: Iterable[oracle.Replayed], tally: Counter[str], as_json: bool) -> None:
    """Even JSON is written piece by piece, so that no problem need be kept."""
    if as_json:
        print('{"format": "dicechess-replay", "version": 1, "problems": [', end="")
    for game in games:
        comma = ", " if tally["wrong"] or tally["malformed"] else ""
        tally["malformed" if game.error else "wrong" if game.fault else "legal"] += 1
        if game.error:
            note(f"error: {game}")
        if as_json and (game.error or game.fault):
            print(comma + json.dumps(_problem(game)), end="")
        elif game.fault:
            print(game, end="\n\n")
    counts = ", ".join(f"{count} {kind}" for kind, count in tally.items())
    print(f"], {json.dumps(tally)[1:]}" if as_json else f"Games: {counts}.")


def _problem(game: oracle.Replayed) -> dict[str, object]:
    place: dict[str, object] = {"file": game.file, "game": game.game}
    if not (fault := game.fault):
        return place | {"error": game.error}
    said = {"rule": fault.rule, "sentence": fault.sentence}
    return place | {"turn": fault.turn, "dfen": dc.dfen(fault.board), **said}
