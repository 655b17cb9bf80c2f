"""What `diff` found, for people and as JSON."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from dicechess.text.tidy import printable

FORMAT_VERSION = 1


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

    def __str__(self) -> str:
        lists = {"missing": self.missing, "extra": self.extra}
        differences = {name: _some(items) for name, items in lists.items() if items}
        facts = {
            "request": self.request,
            **({"line": " ".join(self.line)} if self.line else {}),
            **(differences or {"expected": self.expected[:200], "actual": self.actual}),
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
        return f"Finding: {self.rule}\n{self.diagram}\n{table}\n{wrapped}\nReplay: {self.replay}"


def _some(items: Sequence[str], most: int = 6) -> str:
    return " ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


@dataclass(frozen=True)
class Failure:
    """Why the engine could not be tested any further."""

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

    @property
    def passed(self) -> bool:
        return not (self.findings or self.failure)

    def __bool__(self) -> bool:
        return self.passed

    def summary(self) -> str:
        count = len(self.findings)
        found = f"{count or 'No'} finding{'' if count == 1 else 's'}"
        ending = ", and then the engine failed" if self.failure else ""
        tallies = (
            textwrap.fill(
                f"{title}: " + ", ".join(f"{name}={count}" for name, count in counts),
                80,
                subsequent_indent="  ",
                break_on_hyphens=False,
            ).replace("=", " ")
            for title, counts in (("Cases by verb", self.verbs), ("Cases by rule", self.rules))
        )
        cases = f"{self.cases} case{'' if self.cases == 1 else 's'}"
        return "\n".join([*tallies, f"{found} in {cases} (seed {self.seed}){ending}."])

    def __repr__(self) -> str:
        parts = (*self.findings, *self.notes, self.failure, self.summary())
        return "\n\n".join(str(part) for part in parts if part)

    def as_json(self) -> dict[str, Any]:
        counts = {"verbs": dict(self.verbs), "rules": dict(self.rules)}
        header = {"format": "dicechess-diff", "version": FORMAT_VERSION, "passed": self.passed}
        return header | asdict(self) | counts
