"""What `diff` found, for people and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from dicechess.plumbing.tidy import printable
from dicechess.text.dfen import fields_of

FORMAT, FORMAT_VERSION = "dicechess-diff", 1


@dataclass(frozen=True)
class Finding:
    """One shrunk disagreement. `expected` and `actual` are what follows `ok` in a reply."""

    dfen: str
    rule: str
    sentence: str
    request: str
    expected: str
    actual: str
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    field: str | None
    line: tuple[str, ...]
    explained_by: str | None
    reproducible: bool
    replay: str
    diagram: str
    certain: bool = False
    seen: int = 1
    situations: tuple[str, ...] = ()  # those on the wrong line come first

    def __str__(self) -> str:
        lists = {"missing": self.missing, "extra": self.extra}
        differences = {name: _some(items) for name, items in lists.items() if items}
        facts = {
            "request": self.request,
            **({"line": " ".join(self.line)} if self.line else {}),
            **(differences or {"expected": self.expected[:200], "actual": self.actual}),
            **({"meets": " ".join(self.situations)} if self.situations else {}),
        }
        hints = {
            f"The engine is right here under --rules {self.explained_by}.": self.explained_by,
            f"If it does not keep this field, use --ignore {self.field}.": (
                self.field in ("clock", "move-number")
            ),
            "A fresh engine answers this rightly, so earlier requests leave state behind.": (
                not self.reproducible
            ),
        }
        prose = " ".join([self.sentence, *(hint for hint, applies in hints.items() if applies)])
        table = "\n".join(f"{name:9}{printable(value)}" for name, value in facts.items())
        wrapped = textwrap.fill(prose, 80, break_on_hyphens=False)
        title = f"Finding: {self.rule}{'' if self.certain else ' (the name is a guess)'}"
        title += f", in {self.seen} cases" if self.seen > 1 else ""
        return f"{title}\n{self.diagram}\n{table}\n{wrapped}\nReplay: {self.replay}"


def _ways_round(findings: Sequence[Finding]) -> Iterator[str]:
    """The flags that leave each out most narrowly, or an empty one for a finding that none does."""
    counters = [each for each in findings if each.rule in ("clock", "move-number")]
    values = {each: int(fields_of(each.dfen)[each.rule]) for each in counters}
    if high := [value - (not each.field) for each, value in values.items() if value > 20]:
        yield f"--max-clock {min(high)}"
    for each in (each for each in findings if values.get(each, 0) <= 20):
        verb = each.request.split()[0]
        is_by_verb = each.rule in ("attacks", "perft") or verb == "odds"
        name = each.rule if each in values else next(iter(each.situations), each.field)
        yield f"--ignore {verb}" if is_by_verb else f"--ignore {name}" if name else ""


def _some(items: Sequence[str], most: int = 6) -> str:
    return " ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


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


@dataclass(frozen=True, repr=False)
class Report:
    """True when the engine passed. `verbs` and `rules` count the cases that each one got."""

    seed: int
    cases: int
    verbs: tuple[tuple[str, int], ...]
    rules: tuple[tuple[str, int], ...]
    findings: tuple[Finding, ...]
    failure: Failure | None
    notes: tuple[str, ...]
    accepted: tuple[Finding, ...] = ()
    mended: tuple[Finding, ...] = ()
    failures: tuple[Failure, ...] = ()
    interrupted: bool = False
    unexamined: int = 0  # differences that were not looked into
    counts: tuple[tuple[str, int], ...] = ()  # of a file: those read, asked, and skipped by reason
    unexamined_requests: tuple[str, ...] = ()
    recorded: tuple[tuple[str, int], ...] = ()  # how many answers a baseline got, and wrong ones

    def __post_init__(self) -> None:
        vars(self)["failures"] = self.failures or tuple(filter(None, [self.failure]))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Report(**state)))  # an earlier release stored fewer fields

    @property
    def passed(self) -> bool:
        return not (self.findings or self.failure or self.interrupted)

    def __bool__(self) -> bool:
        return self.passed

    def summary(self) -> str:
        count = len(self.findings)
        new = "new " if self.accepted or self.mended else ""
        found = f"{count or 'No'} {new}finding{'' if count == 1 else 's'}"
        ending = ", and the engine failed" if self.failure else ""
        ending += ", but the run was cut short" if self.interrupted else ""
        met = [(rule, count) for rule, count in self.rules if count]
        tallies = (
            textwrap.fill(
                f"{title}: " + ", ".join(f"{name}={count}" for name, count in counts),
                80,
                subsequent_indent="  ",
                break_on_hyphens=False,
            ).replace("=", " ")
            for title, counts in (("Cases by verb", self.verbs), ("Cases by rule", met))
            if counts
        )
        cases = f"{self.cases} case{'' if self.cases == 1 else 's'}"
        verdict = f"{found} in {cases} (seed {self.seed}){ending}."
        if recorded := dict(self.recorded):
            told = f"Recorded {recorded['answers']} answers, of which {recorded['wrong']} are wrong"
            verdict = f"{told}, in {cases} (seed {self.seed})."
        return "\n".join([*tallies, *map(printable, self._details()), verdict])

    def _details(self) -> Iterator[str]:
        if counts := dict(self.counts):
            read, asked = counts.pop("read", 0), counts.pop("asked", 0)
            counts["not reached or not answered"] = read - asked - sum(counts.values())
            why = "; ".join(f"{count}: {reason}" for reason, count in counts.items() if count)
            told = f"Counts in the file: {read} read, {asked} asked, {read - asked} skipped"
            yield told + (f" ({why})." if why else ".")
        for each in self.accepted:
            yield f"Accepted, in {each.seen} cases: {each.rule}: {each.request}"
        yield from (f"Mended: {each.rule}: {each.request}" for each in self.mended[:10])
        if len(self.mended) > 10:
            yield f"Mended: {len(self.mended) - 10} more."
        ways = list(_ways_round(self.findings))
        if flags := " ".join(dict.fromkeys(filter(None, ways))):
            yield f"To leave out {'what was found' if all(ways) else 'some of it'}, add: {flags}"
        if self.unexamined or len(self.findings) > 1 or self.accepted:
            hint = " --json lists them." if self.unexamined else ""
            yield f"Differences not looked into: {self.unexamined}.{hint}"

    def __str__(self) -> str:
        parts = (*self.findings, *self.notes, *self.failures, self.summary())
        return "\n\n".join(map(str, parts))

    def __repr__(self) -> str:
        """Short, since pytest cuts a long one in the middle. `print` shows it all."""
        verdict = self.summary().splitlines()[-1].removesuffix(".")
        if self.findings:
            first = self.findings[0]
            again = first.replay if len(first.replay) < 150 else f"request={first.request!r}"
            return f"<{verdict}: {first.rule}; {again}>"
        if self.failure:
            return f"<{verdict}: {self.failure.cause[:60]}; request={self.failure.request!r}>"
        return f"<{verdict}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def as_json(self) -> dict[str, Any]:
        counts = {"verbs": dict(self.verbs), "rules": dict(self.rules), "counts": dict(self.counts)}
        counts["recorded"] = dict(self.recorded)
        header = {"format": FORMAT, "version": FORMAT_VERSION, "passed": self.passed}
        return header | asdict(self) | counts
