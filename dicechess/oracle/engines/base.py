"""An engine as a program or as functions. Each gives a reply of the line protocol."""

import re
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike

import dicechess as dc
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.request import Request
from dicechess.system.failures import EngineFailed, FailureKind
from dicechess.system.process import Process

DEFAULT_TIMEOUT = 10.0
LAST_SECONDS = 3.0  # for an engine to end when its input has
UNSUPPORTED = "unsupported"
REPLY = re.compile(r"(ok|error|unsupported)(\s|$)")

Functions = Mapping[str, Callable[..., object]]
EngineLike = str | PathLike[str] | Sequence[str] | Functions | Callable[[str], str]


class Unanswered(Exception):
    """The engine does not support the request, or it is not to be asked."""


class Engine:
    is_impatient = False  # while a hang is shrunk, wait not much longer than any reply has taken
    timeout = DEFAULT_TIMEOUT
    notes: tuple[str, ...] = ()

    def reply(self, request: Request) -> str:
        raise NotImplementedError

    def close(self) -> str:
        """Stop it until the next request. Returns the tail of its stderr."""
        return ""

    def finish(self) -> tuple[int, str]:
        """End its input. Returns its exit code, if it has one in time, and its stderr."""
        return 0, ""


class Program(Engine):
    def __init__(self, words: list[str], timeout: float) -> None:
        self.words = words
        self.timeout = timeout
        self._process: Process | None = None
        self._slowest = 0.0

    def _start(self, *arguments: str) -> Process:
        self.close()
        self._process = Process([*self.words, *arguments])
        return self._process

    def _lines(self, process: Process) -> Iterator[str]:
        started = time.monotonic()
        brief = min(self.timeout, 0.3 + 3 * self._slowest) if self._slowest else self.timeout
        for line in process.lines(brief if self.is_impatient else self.timeout):
            self._slowest = max(self._slowest, time.monotonic() - started)
            yield line

    def close(self) -> str:
        process = self._process
        self._process = None
        return process.close() if process else ""

    def finish(self) -> tuple[int, str]:
        code = self._process.exit_code(min(self.timeout, LAST_SECONDS)) if self._process else 0
        return code or 0, self.close()


class LinesEngine(Program):
    def reply(self, request: Request) -> str:
        process = self._process or self._start()
        return process.ask(str(request), REPLY.match, self._lines(process))


class PythonEngine(Engine):
    """A function for each verb, or one function from a request line to a reply line."""

    def __init__(self, functions: Functions | Callable[[str], str]) -> None:
        if isinstance(functions, Mapping) and (unknown := set(functions) - set(VERBS)):
            raise dc.ParseError("engine", f"{min(unknown)!a} is not one of {', '.join(VERBS)}")
        self._functions = functions
        self._traceback = ""

    def reply(self, request: Request) -> str:
        try:
            return self._call(request)
        except Exception as error:
            # A function that is named for a verb claims it, so an empty stub must not pass.
            if isinstance(error, NotImplementedError) and not isinstance(self._functions, Mapping):
                return UNSUPPORTED
            self._traceback = traceback.format_exc(limit=-3).strip()
            kind = type(error)
            raise EngineFailed(f"raised {kind.__name__}", FailureKind.RAISE, kind) from None

    def _call(self, request: Request) -> str:
        if not isinstance(self._functions, Mapping):
            return self._functions(str(request)).strip()
        if request.verb not in self._functions:
            return UNSUPPORTED
        result = self._functions[request.verb](*request.argument.split(), dc.dfen(request.board))
        if isinstance(request, Legal) and not isinstance(result, str):
            return "ok yes" if result else "ok no"
        if isinstance(result, str) or not isinstance(result, Iterable):
            return f"ok {dc.dfen(result) if isinstance(result, dc.Board) else result}"
        return "ok " + " ".join(map(_token, result))

    def close(self) -> str:
        told = self._traceback
        self._traceback = ""
        return told


def _token(item: object) -> str:
    """The text of one item of a Python engine's answer.

    A turn may come as a plain list of its moves, and a placement as a board.
    """
    if isinstance(item, dc.Board):
        return dc.dfen(item).split()[0]
    if isinstance(item, list | tuple) and type(item) in (list, tuple):
        return ",".join(map(str, item)) or "pass"
    return str(item)
