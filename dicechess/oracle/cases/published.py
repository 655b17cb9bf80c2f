"""The counts that ship with the package. The biggest take the rules too long to repeat."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files

from toolz import concat

import dicechess as dc
from dicechess.evaluation import without_clocks
from dicechess.oracle.cases.arising import with_possible_counters
from dicechess.oracle.verbs.counts import Perft
from dicechess.oracle.verbs.protocol import parse_request
from dicechess.oracle.verbs.request import Request


@cache
def published(has_dice: bool) -> dict[Request, str]:
    """The shipped counts in rising order: under `dice`, or else under `chess`."""
    name, rules = ("counts", dc.DICE) if has_dice else ("chess-counts", dc.CHESS)
    lines = files(__package__).joinpath(f"{name}.jsonl").read_text("utf-8").splitlines()
    checks = concat(json.loads(line)["checks"] for line in lines)
    return {parse_request(each["ask"], rules): each["answer"] for each in checks}


def known_answer(request: Request) -> str | None:
    rules = request.board.rules
    is_listed = isinstance(request, Perft) and rules in (dc.DICE, dc.CHESS)
    return _by_position(bool(rules.dice)).get(_unclocked(request)) if is_listed else None


@cache
def _by_position(has_dice: bool) -> dict[Request, str]:
    return {_unclocked(request): answer for request, answer in published(has_dice).items()}


def _unclocked(request: Request) -> Request:
    return request.on(without_clocks(request.board))


def ladder(rules: dc.Rules) -> Iterator[tuple[Request, int]]:
    """The same requests under `rules`, each with about how many lines it has."""
    for request, lines in published(bool(rules.dice)).items():
        with suppress(dc.ParseError):  # it may have too many dice
            again = parse_request(str(request), rules)
            yield again.on(with_possible_counters(again.board)), int(lines)
