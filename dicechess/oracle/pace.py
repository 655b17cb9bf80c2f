"""How much work an engine can be given. A slow engine that is right must not time out."""

import time
from collections import defaultdict

OVERHEAD = 1000  # lines, below which the time of a reply tells little


class Pace:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._began = time.monotonic()
        self._seen = defaultdict[str, list[tuple[int, float]]](list)
        self._spent = defaultdict[str, float](float)

    def note(self, verb: str, lines: int, seconds: float) -> None:
        self._seen[verb].append((lines, seconds))
        self._spent[verb] += seconds

    def largest(self, verb: str) -> int:
        return max((lines for lines, _ in self._seen[verb]), default=0)

    def allows(self, verb: str, lines: int, is_wanted: bool) -> bool:
        """By its slowest rate on big work. What the user has not named gets a share of the run."""
        large = self.largest(verb) / 10
        rates = (
            seconds / max(size, OVERHEAD) for size, seconds in self._seen[verb] if size >= large
        )
        is_quick = lines * max(rates, default=0) <= self._timeout / 3
        allowance = self._timeout / 2 + (time.monotonic() - self._began) / 10
        return is_quick and (is_wanted or self._spent[verb] <= allowance)
