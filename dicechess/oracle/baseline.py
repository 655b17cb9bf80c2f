"""A baseline: what an engine answered. Nothing in it is inferred, so a gate on it is exact."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import dicechess as dc
from dicechess.boards import position_of
from dicechess.notation.rule_choice import RuleChoice
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle.cases.ignoring import ignored
from dicechess.oracle.verbs.protocol import read_request
from dicechess.oracle.verbs.request import Request
from dicechess.system.json_values import VERSION, check_header, documents
from dicechess.system.reading import at, integer, open_lines
from dicechess.system.writing import write_whole

FORMAT = "dicechess-baseline"


class Entry(NamedTuple):
    case: int
    request: Request
    digest: str
    wrong: str | None  # the name of what was wrong


class Baseline(NamedTuple):
    rules: dc.Rules
    seed: int
    ignore: frozenset[str]
    entries: Sequence[Entry]


def digest_of(request: Request, reply: str, ignore: frozenset[str]) -> str:
    """The order of a list, an ignored field and the words of an error are no part of an answer."""
    status, _, answer = " ".join(reply.split()).partition(" ")
    gist = request.gist(answer, ignore) if status == "ok" else status
    return hashlib.sha256(gist.encode(errors="replace")).hexdigest()[:16]


def write_baseline(path: str | PathLike[str], baseline: Baseline, *, force: bool) -> None:
    header = {"format": FORMAT, "version": VERSION, "rules": rules_text(baseline.rules)}
    header |= {"seed": baseline.seed, "ignore": sorted(baseline.ignore)}
    lines = (
        {"case": case, "ask": str(request), "digest": digest} | ({"wrong": wrong} if wrong else {})
        for case, request, digest, wrong in baseline.entries
    )
    objects = (header | {"requests": len(baseline.entries)}, *lines)
    write_whole(Path(path), (f"{json.dumps(each)}\n".encode() for each in objects), force=force)


def read_baseline(path: str | PathLike[str], choice: RuleChoice) -> Baseline:
    with open_lines(path) as lines:
        lists = ((n, one if isinstance(one, list) else [one]) for n, one in documents(lines))
        objects = [(f"{lines.name}, line {n}", each) for n, values in lists for each in values]
    if errors := [each for _, each in objects if isinstance(each, dc.ParseError)]:
        raise errors[0]
    with at(lines.name):
        header = objects[0][1] if objects else {}
        check_header(header, FORMAT, "a baseline: `diff --record` writes one")
        if (count := integer(header.get("requests"))) != len(objects) - 1 or not count:
            raise dc.ParseError("requests", f"it should have {count}, and has {len(objects) - 1}")
        rules = choice.agreeing(header.get("rules"), "baseline")
        ignore = ignored(header.get("ignore") or ())
    parse = cache(partial(position_of, rules=rules))
    entries = [_entry(place, each, parse) for place, each in objects[1:]]
    return Baseline(rules, integer(header.get("seed")) or 0, ignore, entries)


def _entry(place: str, stored: Any, parse: Callable[[str], dc.Board]) -> Entry:
    with at(place):
        keys = ("case", "ask", "digest", "wrong")
        case, ask, digest, wrong = map((stored if isinstance(stored, dict) else {}).get, keys)
        if not (isinstance(ask, str) and digest and (request := read_request(ask, parse))):
            raise dc.ParseError("request", "expected an object with a known 'ask' and a 'digest'")
        return Entry(integer(case) or 0, request, str(digest), wrong and str(wrong))
