"""How much work an engine can be given. A slow engine that is right must not time out."""

import time
from collections import defaultdict
from contextlib import suppress
from math import inf

from toolz import concat

from dicechess.oracle.cases.published import ladder
from dicechess.oracle.diagnosis.examiner import Examiner
from dicechess.oracle.engines.base import Unanswered
from dicechess.oracle.verbs.request import Request
from dicechess.system.failures import EngineFailed, FailureKind

OVERHEAD = 1000  # lines, below which the time of a reply tells little
PATIENCE = 10  # times the timeout, for the second try of a big request
Timings = list[tuple[int, float]]  # so many lines took so many seconds


def largest(timings: Timings) -> int:
    return max((lines for lines, _ in timings), default=0)


def predicted(timings: Timings, lines: int) -> float:
    """The seconds for so many lines, at the slowest rate on the biggest work so far."""
    large = largest(timings) / 10
    rates = (seconds / max(size, OVERHEAD) for size, seconds in timings if size >= large)
    return lines * max(rates, default=0)


class Pace:
    def __init__(self, examiner: Examiner, timeout: float, is_wanted: bool) -> None:
        """Work that the user has not named gets only a share of the run."""
        self._examiner = examiner
        self._timeout = timeout
        self._began = -inf if is_wanted else time.monotonic()
        self._timings = defaultdict[str, Timings](list)

    def ask(self, request: Request, lines: int) -> str:
        """Ask a request of about so many lines.

        Raises TimeoutError if so many lines are too much for the engine. Any may be asked 0.
        """
        if not lines:
            return self._examiner.ask(request)
        timings = self._timings[request.verb]
        # A count of the user's may come first, so the engine is timed on smaller ones.
        for rung, size in ladder(request.board.rules) if self._began == -inf else ():
            is_settled = timings and self._allows(timings, lines)
            is_next = largest(timings) < size < lines and self._examiner.scope.allows(rung)
            if is_next and not is_settled and self._allows(timings, size):
                with suppress(Unanswered):
                    self._timed(rung, size)
        if not self._allows(timings, lines):
            raise TimeoutError
        return self._timed(request, lines)

    def _allows(self, timings: Timings, lines: int) -> bool:
        share = self._timeout / 2 + (time.monotonic() - self._began) / 10
        is_quick = predicted(timings, lines) <= self._timeout / 3
        return is_quick and sum(seconds for _, seconds in timings) <= share

    def _timed(self, request: Request, lines: int) -> str:
        began = time.monotonic()
        try:
            reply = self._examiner.ask(request)
        except EngineFailed as error:
            if error.mishap is not FailureKind.HANG or self._has_done_more_at_once(lines):
                raise
            reply = self._with_more_time(request)
        if reply.startswith("ok"):
            self._timings[request.verb].append((lines, time.monotonic() - began))
        return reply

    def _with_more_time(self, request: Request) -> str:
        """Ask once more. An engine that is silent again has failed."""
        self._examiner.restart()
        self._examiner.engine.timeout = PATIENCE * self._timeout
        try:
            reply = self._examiner.ask(request)
        finally:
            self._examiner.engine.timeout = self._timeout
        self._examiner.note(f"too slow for --timeout, so it got more time: {request}")
        return reply

    def _has_done_more_at_once(self, lines: int) -> bool:
        """Whether the engine has done more in a moment. Then silence is a hang, not slowness."""
        done = concat(self._timings.values())
        return any(size >= lines and seconds < self._timeout / 100 for size, seconds in done)
