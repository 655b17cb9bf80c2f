"""What `diff` found, for people and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from dicechess.support.collections import FrozenMapping
from dicechess.support.text import first_and_more, printable, with_count
from dicechess.system.json_values import VERSION

FORMAT = "dicechess-diff"
NOTHING = "(nothing)"
UNCHECKED = "unchecked"  # a count for which the rules had no time
COVERED = ("requests", "most_pieces", "largest_count", "longest_list")


@dataclass(frozen=True)
class Finding:
    """One shrunk disagreement. `expected` and `actual` are what follows `ok` in a reply."""

    dfen: str
    rule: str
    sentence: str
    request: str
    expected: str
    actual: str
    replay: str
    diagram: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    field: str | None = None
    line: tuple[str, ...] = ()
    explained_by: str | None = None
    reproducible: bool = True
    certain: bool = False
    seen: int = 1
    situations: tuple[str, ...] = ()  # those on the wrong line come first
    was: str | None = None  # in a gate, whether the recorded answer was "right" or "wrong"
    before: tuple[str, ...] = ()  # the earlier requests without which the answer is right

    def __str__(self) -> str:
        before = first_and_more(self.before, 3, "; ")
        line = " ".join(self.line)
        facts = {"before": before, "request": self.request, "line": line}
        if self.missing or self.extra:
            facts |= {
                "missing": first_and_more(self.missing, 6),
                "extra": first_and_more(self.extra, 6),
            }
        else:
            facts |= {"expected": self.expected[:200] or NOTHING, "actual": self.actual or NOTHING}
        facts |= {"meets": " ".join(self.situations)}
        prose = [self.sentence]
        if self.was:
            prose.append(f"The recorded answer was {self.was.replace('wrong', 'already wrong')}.")
        if self.explained_by:
            prose.append(f"The engine is right here under --rules {self.explained_by}.")
        if not self.reproducible:
            why = "so earlier requests leave state behind: look at hash keys"
            prose.append(f"A fresh engine answers this alone rightly, {why}.")
        table = "\n".join(f"{name:9}{printable(text)}" for name, text in facts.items() if text)
        wrapped = textwrap.fill(" ".join(prose), 80, break_on_hyphens=False)
        is_a_guess = self.reproducible and not self.certain
        title = f"Finding: {self.rule}{' (the name is a guess)' if is_a_guess else ''}"
        title += f", in {self.seen} cases" if self.seen > 1 else ""
        return f"{title}\n{self.diagram}\n{table}\n{wrapped}\nReplay: {self.replay}"


@dataclass(frozen=True)
class Failure:
    """One way in which the engine broke, and the smallest request on which it does."""

    cause: str
    request: str | None
    stderr: str

    def __str__(self) -> str:
        lines = [f"The engine {self.cause}" + ("" if self.cause[-1] in ".)" else ".")]
        lines += [f"Request: {self.request}"] if self.request else []
        tail = [f"  {line}" for line in self.stderr.splitlines()[-12:]]
        return "\n".join(map(printable, lines + (["Its stderr ended:", *tail] if tail else [])))


class Coverage(FrozenMapping[str, int]):
    """Of what the engine answered. Each key is an attribute too."""

    def __getattr__(self, name: str) -> int:
        return self[name] if name in COVERED else object.__getattribute__(self, name)


@dataclass(frozen=True, repr=False)
class Report:
    """True when the engine passed. `verbs` and `rules` count the cases that each one got."""

    seed: int
    cases: int
    verbs: tuple[tuple[str, int], ...]
    rules: tuple[tuple[str, int], ...]
    findings: tuple[Finding, ...]
    failure: Failure | None = None
    notes: tuple[str, ...] = ()
    mended: tuple[Finding, ...] = ()
    failures: tuple[Failure, ...] = ()
    interrupted: bool = False
    unexamined: int = 0  # differences that were not looked into
    counts: tuple[tuple[str, int], ...] = ()  # of a file: those read, asked, and skipped by reason
    unexamined_requests: tuple[str, ...] = ()
    recorded: tuple[tuple[str, int], ...] = ()  # how many answers a baseline got, and wrong ones
    refused: tuple[tuple[str, int], ...] = ()  # how many requests of each verb were unsupported
    coverage: Coverage = field(default=Coverage(), compare=False)  # it rests on the engine's speed

    def __post_init__(self) -> None:
        vars(self)["unexamined"] = len(self.unexamined_requests)

    @property
    def passed(self) -> bool:
        return not (self.findings or self.failure or self.interrupted)

    def __bool__(self) -> bool:
        return self.passed

    def summary(self) -> str:
        noun = "new finding" if self.mended else "finding"
        found = with_count(len(self.findings), noun)
        cases = f"{with_count(self.cases, 'case')} (seed {self.seed})"
        verdict = f"{found if self.findings else 'No' + found[1:]} in {cases}"
        if self.failure:
            verdict += ", and the engine failed"
        if self.interrupted:
            verdict += ", but the run was cut short"
        if recorded := dict(self.recorded):
            verdict = "Recorded {answers} answers, of which {wrong} are wrong".format(**recorded)
            verdict += f", in {cases}"
        if refused := sum(count for _, count in self.refused):
            verdict += f", with {with_count(refused, 'request')} refused"
        tallies = {
            "Cases by verb": self.verbs,
            "Cases by rule": [(rule, count) for rule, count in self.rules if count],
            "Requests refused as unsupported": self.refused,
        }
        lines = [_tally(title, counts) for title, counts in tallies.items() if counts]
        return "\n".join([*lines, *map(printable, self._details()), f"{verdict}."])

    def _details(self) -> Iterator[str]:
        if self.coverage:
            told = "Answered: {:,} requests. Most pieces {}, largest count {:,}, longest list {:,}."
            yield told.format(*self.coverage.values())
        counts = dict(self.counts)
        if unchecked := counts.pop(UNCHECKED, 0):
            yield f"The rules had no time to check {with_count(unchecked, 'count')} of the file."
        if counts:
            read = counts.pop("read", 0)
            asked = counts.pop("asked", 0)
            counts["not reached or not answered"] = read - asked - sum(counts.values())
            why = "; ".join(f"{count}: {reason}" for reason, count in counts.items() if count)
            told = f"Counts in the file: {read} read, {asked} asked, {read - asked} skipped"
            yield told + (f" ({why})." if why else ".")
        yield from (f"Mended: {each.rule}: {each.request}" for each in self.mended[:10])
        if len(self.mended) > 10:
            yield f"Mended: {len(self.mended) - 10} more."
        if self.unexamined and any(each.was for each in self.findings):
            yield f"Other answers that changed for the worse: {self.unexamined}. --json lists them."
        elif self.unexamined:
            left = f"{with_count(self.unexamined, 'difference')} could not be looked into"
            yield f"The list is not complete: time ran out, and {left}. --json lists them."

    def __str__(self) -> str:
        parts = (*self.findings, *self.notes, *self.failures, self.summary())
        return "\n\n".join(map(str, parts))

    def __repr__(self) -> str:
        """Short, since pytest cuts a long one in the middle. `print` shows it all."""
        verdict = self.summary().splitlines()[-1].removesuffix(".")
        if self.findings:
            first = self.findings[0]
            is_shown = first.before or len(first.replay) < 150
            again = first.replay if is_shown else f"request={first.request!r}"
            return f"<{verdict}: {first.rule}; {again}>"
        if self.failure:
            return f"<{verdict}: {self.failure.cause[:60]}; request={self.failure.request!r}>"
        return f"<{verdict}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def as_json(self) -> dict[str, Any]:
        tallies = ("verbs", "rules", "counts", "recorded", "refused", "coverage")
        counts = {name: dict(getattr(self, name)) for name in tallies}
        header = {"format": FORMAT, "version": VERSION, "passed": self.passed}
        return header | asdict(self) | counts


def _tally(title: str, counts: Iterable[tuple[str, int]]) -> str:
    text = f"{title}: " + ", ".join(f"{name}={count}" for name, count in counts)
    return textwrap.fill(text, 80, subsequent_indent="  ", break_on_hyphens=False).replace("=", " ")
