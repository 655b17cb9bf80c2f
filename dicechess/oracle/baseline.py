"""A baseline: what an engine answered. Nothing in it is inferred, so a gate on it is exact."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from toolz import unique

import dicechess as dc
from dicechess.disk.documents import documents
from dicechess.disk.reading import at, integer, open_lines
from dicechess.disk.writing import write_whole
from dicechess.oracle.cases.ignoring import ignored
from dicechess.oracle.diagnosis.examiner import Examiner, Unanswered
from dicechess.oracle.diagnosis.findings import finding_of
from dicechess.oracle.diagnosis.inquiry import Inquiry, Replay
from dicechess.oracle.diagnosis.naming import group_of, name_of
from dicechess.oracle.diagnosis.symptoms import symptoms_of
from dicechess.oracle.report import Finding, Report
from dicechess.oracle.verbs import VERBS, Request
from dicechess.oracle.verbs.protocol import read_request
from dicechess.oracle.verbs.request import Difference
from dicechess.text.rulesets import RuleChoice, rules_text

FORMAT, VERSION = "dicechess-baseline", 1
MOST_TOLD_APART = 100  # of the changed answers, the smallest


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


def write_baseline(path: str | PathLike[str], baseline: Baseline) -> None:
    header = {"format": FORMAT, "version": VERSION, "rules": rules_text(baseline.rules)}
    header |= {"seed": baseline.seed, "ignore": sorted(baseline.ignore)}
    lines = (
        {"case": case, "ask": str(request), "digest": digest} | ({"wrong": wrong} if wrong else {})
        for case, request, digest, wrong in baseline.entries
    )
    objects = (header | {"requests": len(baseline.entries)}, *lines)
    write_whole(Path(path), (f"{json.dumps(each)}\n".encode() for each in objects))


def read_baseline(path: str | PathLike[str], choice: RuleChoice) -> Baseline:
    with open_lines(path) as lines:
        objects = [
            (f"{lines.name}, line {line}", each)
            for line, value in documents(lines)
            for each in (value if isinstance(value, list) else [value])
        ]
    if errors := [each for _, each in objects if isinstance(each, dc.ParseError)]:
        raise errors[0]
    with at(lines.name):
        header = objects[0][1] if objects else None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise dc.ParseError("format", "this is not a baseline: `diff --record` writes one")
        if integer(header.get("version")) != VERSION:
            raise dc.ParseError("version", f"this release reads version {VERSION} only")
        if (count := integer(header.get("requests"))) != len(objects) - 1 or not count:
            raise dc.ParseError("requests", f"it should have {count}, and has {len(objects) - 1}")
        rules = choice.agreeing(header.get("rules"), "baseline")
        ignore = ignored(header.get("ignore") or ())
    parse = cache(partial(dc.parse, rules=rules))
    entries = [_entry(place, each, parse) for place, each in objects[1:]]
    return Baseline(rules, integer(header.get("seed")) or 0, ignore, entries)


def _entry(place: str, stored: Any, parse: Callable[[str], dc.Board]) -> Entry:
    with at(place):
        keys = ("case", "ask", "digest", "wrong")
        case, ask, digest, wrong = map((stored if isinstance(stored, dict) else {}).get, keys)
        if not (isinstance(ask, str) and digest and (request := read_request(ask, parse))):
            raise dc.ParseError("request", "expected an object with a known 'ask' and a 'digest'")
        return Entry(integer(case) or 0, request, str(digest), wrong and str(wrong))


class Recording(Inquiry):
    """It notes every answer, and looks into none."""

    def __init__(self, examiner: Examiner, seconds: float | None) -> None:
        super().__init__(examiner, (), False, seconds)
        self.entries: list[Entry] = []

    def difference(self, request: Request, expected: str) -> None:
        reply = self.examiner.reply(request, is_planned=True)
        found = self.examiner.judged(request, reply, expected)
        digest = digest_of(request, reply, self.examiner.ignore)
        wrong = str(name_of(next(symptoms_of(found)))) if found else None
        self.entries.append(Entry(self.asked_cases, request, digest, wrong))


class Gate:
    """It asks a baseline's requests again. Only an answer that has changed is put to the rules."""

    def __init__(self, examiner: Examiner, baseline: Baseline, keep_going: bool) -> None:
        self._examiner, self._baseline, self._keep_going = examiner, baseline, keep_going
        self.entries: list[Entry] = []  # as they are today
        self._worse: list[Difference] = []
        self._mended: list[Entry] = []

    def run(self, on_progress: Callable[[float, float | None], object]) -> None:
        examiner = self._examiner
        examiner.learn_verbs(self._baseline.rules, None)  # as when recording: it may keep state
        for done, entry in enumerate(self._baseline.entries):
            on_progress(done, len(self._baseline.entries))
            reply = examiner.ask(entry.request)
            digest = digest_of(entry.request, reply, examiner.ignore)
            if digest != entry.digest:
                if found := self._judged(entry.request, reply):
                    self._worse.append(found)
                else:
                    self._mended += [entry] * bool(entry.wrong)
                    entry = entry._replace(digest=digest, wrong=None)
            self.entries.append(entry)

    def _judged(self, request: Request, reply: str) -> Difference | None:
        try:
            return self._examiner.judged(request, reply, request.answer())
        except Unanswered:
            return Difference(request, request.answer(), "unsupported")

    def report(self, seed: int, replay: Replay) -> Report:
        """Nothing is shrunk, since a smaller request may show an old fault in place of the new."""
        worse = sorted(self._worse, key=lambda each: _size(each.request))
        symptoms = [next(symptoms_of(each)) for each in worse[:MOST_TOLD_APART]]
        seen, shown = Counter(map(group_of, symptoms)), list(unique(symptoms, group_of))
        findings = [
            replace(finding_of(each, replay(str(each.request))), seen=seen[group_of(each)])
            for each in shown[: None if self._keep_going else 1]
        ]
        others = sorted({str(each.request) for each in worse} - {each.request for each in findings})
        asked = {(entry.case, entry.request.verb) for entry in self.entries}
        return Report(
            self._baseline.seed,
            len({case for case, _ in asked}),
            tuple((verb, sum(verb == each for _, each in asked)) for verb in VERBS),
            (),
            tuple(findings),
            None,
            self._examiner.notes,
            mended=tuple(_as_mended(entry, replay) for entry in self._mended),
            unexamined=len(others),
            unexamined_requests=tuple(others),
        )


def _size(request: Request) -> tuple[bool, int]:
    return request.is_costly, len(dc.pieces(request.board)) + 2 * len(request.board.dice)


def _as_mended(entry: Entry, replay: Replay) -> Finding:
    board, asked, right = entry.request.board, str(entry.request), entry.request.answer()
    told = dc.dfen(board), str(entry.wrong), "The engine was wrong here, and is right now."
    return Finding(
        *told, asked, right, right, (), (), None, (), None, True, replay(asked), str(board)
    )


def tally(entries: Sequence[Entry]) -> tuple[tuple[str, int], ...]:
    return ("answers", len(entries)), ("wrong", sum(bool(entry.wrong) for entry in entries))
