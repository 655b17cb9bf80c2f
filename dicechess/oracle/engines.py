"""The ways to reach an engine. Each gives the reply of the line protocol to a Request."""

import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence

import dicechess as dc
from dicechess.oracle.process import EngineFailed, Process, command_words
from dicechess.oracle.protocol import VERBS, Request

DEFAULT_TIMEOUT = 10.0
UNSUPPORTED = "unsupported"
REPLY = re.compile(r"(ok|error|unsupported)(\s|$)")
MOVE_COUNT = re.compile(r"([a-h][1-8][a-h][1-8][a-z]?)\s*[-:=\s]\s*(\d{1,30})", re.I | re.ASCII)
TOTAL = re.compile(r"(?:nodes(?: searched)?|total(?: nodes)?)\W+(\d{1,30})", re.I | re.ASCII)

Functions = Mapping[str, Callable[..., object]]
EngineLike = str | Sequence[str] | Functions | Callable[[str], str]
Divide = tuple[list[tuple[str, int]], int]  # the count below each move, and the total


class Engine:
    def reply(self, request: Request) -> str:
        raise NotImplementedError

    def close(self) -> str:
        """Stop it until the next request. Returns the tail of its stderr."""
        return ""


class Program(Engine):
    def __init__(self, words: list[str], timeout: float) -> None:
        self.words, self.timeout = words, timeout
        self._process: Process | None = None

    def _start(self, *arguments: str) -> Process:
        self.close()
        self._process = Process([*self.words, *arguments], self.timeout)
        return self._process

    def close(self) -> str:
        process, self._process = self._process, None
        return process.close() if process else ""


def _ended(process: Process) -> EngineFailed:
    code = process.exit_code()
    how = "closed its output" if code is None else f"ended with exit code {code}"
    return EngineFailed(f"{how} and gave no reply")


class LinesEngine(Program):
    def reply(self, request: Request) -> str:
        process = self._process or self._start()
        if any(map(REPLY.match, process.early_lines())):
            raise EngineFailed("gave more replies than it got requests")
        process.send(str(request))
        if reply := next(filter(REPLY.match, process.lines()), None):
            return reply
        raise _ended(process)


class DividingEngine(Program):
    """A chess engine that can only count below each move. That gives its moves too."""

    def divide(self, board: dc.Board, line: Sequence[str], depth: int) -> Divide:
        raise NotImplementedError

    def reply(self, request: Request) -> str:
        if request.verb == "moves":
            return "ok " + " ".join(move for move, _ in self.divide(request.board, (), 1)[0])
        if request.verb == "perft" and int(request.argument) > 0:
            return f"ok {self.divide(request.board, (), int(request.argument))[1]}"
        return UNSUPPORTED


def _divide(lines: Iterable[str], total: re.Pattern[str]) -> Divide | None:
    counts = []
    for line in lines:
        if match := MOVE_COUNT.fullmatch(line):
            counts.append((match[1].lower(), int(match[2])))
            if len(counts) > 10_000:
                raise EngineFailed("listed more moves than any position has")
        elif match := total.match(line):
            return counts, int(match[1])
    return None


class UciEngine(DividingEngine):
    def divide(self, board: dc.Board, line: Sequence[str], depth: int) -> Divide:
        if not (process := self._process):
            process = self._start()
            process.send("uci")
            if "uciok" not in process.lines():
                raise _ended(process)
        process.send(
            " ".join(["position fen", dc.dfen(board), *(["moves", *line] if line else [])])
        )
        process.send(f"go perft {depth}")
        if divide := _divide(process.lines(), TOTAL):
            return divide
        raise _ended(process)


class PerftreeEngine(DividingEngine):
    def divide(self, board: dc.Board, line: Sequence[str], depth: int) -> Divide:
        process = self._start(str(depth), dc.dfen(board), *([" ".join(line)] if line else []))
        process.end_input()
        if divide := _divide(process.lines(), re.compile(r"([0-9]{1,30})$")):
            return divide
        raise _ended(process)


class PythonEngine(Engine):
    """A function for each verb, or one function from a request line to a reply line."""

    def __init__(self, functions: Functions | Callable[[str], str]) -> None:
        if isinstance(functions, Mapping) and (unknown := set(functions) - set(VERBS)):
            raise dc.ParseError("engine", f"{min(unknown)!a} is not one of {', '.join(VERBS)}")
        self._functions, self._traceback = functions, ""

    def reply(self, request: Request) -> str:
        try:
            return self._call(request)
        except NotImplementedError:
            return UNSUPPORTED
        except Exception as error:
            self._traceback = traceback.format_exc(limit=-3).strip()
            raise EngineFailed(f"raised {type(error).__name__}") from None

    def _call(self, request: Request) -> str:
        if not isinstance(self._functions, Mapping):
            return self._functions(str(request)).strip()
        if request.verb not in self._functions:
            return UNSUPPORTED
        result = self._functions[request.verb](*request.argument.split(), dc.dfen(request.board))
        if isinstance(result, str) or not isinstance(result, Iterable):
            return f"ok {dc.dfen(result) if isinstance(result, dc.Board) else result}"
        return "ok " + " ".join(map(_token, result))

    def close(self) -> str:
        return self._traceback


def _token(item: object) -> str:
    """A turn may come as a plain list of its moves."""
    if isinstance(item, list | tuple) and type(item) in (list, tuple):
        return ",".join(map(str, item)) or "pass"
    return str(item)


PROTOCOLS = {"lines": LinesEngine, "uci": UciEngine, "perftree": PerftreeEngine}


def connect(engine: EngineLike, protocol: str, timeout: float) -> Engine:
    if protocol not in PROTOCOLS:
        raise dc.ParseError("protocol", f"{protocol!a} is not one of {', '.join(PROTOCOLS)}")
    if isinstance(engine, Mapping) or callable(engine):
        return PythonEngine(engine)
    if not isinstance(engine, Sequence):
        raise dc.ParseError("engine", "give a command, a function, or a dict of them by verb")
    return PROTOCOLS[protocol](command_words(engine), timeout)
