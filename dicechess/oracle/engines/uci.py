"""Chess engines that can only count: by UCI, or as a perftree script."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import dicechess as dc
from dicechess.notation.boards import rights_field
from dicechess.notation.dfen import fields_of
from dicechess.oracle.engines.base import UNSUPPORTED, Program, Unanswered
from dicechess.oracle.engines.uci_options import objection
from dicechess.oracle.verbs.counts import Perft
from dicechess.oracle.verbs.moves import FirstMoves
from dicechess.oracle.verbs.request import Request
from dicechess.system.failures import EngineFailed, FailureKind
from dicechess.system.process import Process

PERFT_COMMAND = "go perft {depth}"
ISREADY = "isready", "readyok"
_FLAGS = re.I | re.ASCII
MOVE_COUNT = re.compile(
    r"(?:\W*[a-z ]*\W+|\d+\W+)?([a-h][1-8][a-h][1-8][a-z]?)\W+(?:[a-z]+\W+)?(\d{1,30})(?: .*)?",
    _FLAGS,
)
TOTAL = re.compile(
    r"(\d{1,30})(?:$| nodes\b)"
    r"|(?:info\b.*\b|perft\b.*\b)?(?:nodes(?: searched)?|total(?: nodes)?)\W+(\d{1,30})",
    _FLAGS,
)
THOUSANDS = re.compile(r"(?<=\d)[,.'_\xa0\u202f](?=\d{3}(?!\d))")
SEARCH = re.compile(r"bestmove\b|info\b.* (score|pv) ")


class Divide(NamedTuple):
    counts: list[tuple[str, int]]  # below each move
    total: int


def _no_sum(parts: object, total: int) -> EngineFailed:
    told = f"gave counts that do not add up: {parts} by move, {total} in all"
    return EngineFailed(told, FailureKind.GARBAGE, Divide)


def read_divide(lines: Iterable[str], depth: int, *, has_counted: bool = True) -> Divide | None:
    """The first total ends the reply. An engine that has counted before may add a `bestmove`."""
    counts: list[tuple[str, int]] = []
    for line in (" ".join(THOUSANDS.sub("", each[:1000]).split()) for each in lines):
        if re.match(r"info\b.*\bstring\b", line):  # free text, whatever it looks like
            continue
        if SEARCH.match(line):
            if not has_counted:
                told = f"searched for a best move in reply to a perft ({line[:40]!a})"
                how = "so it does not know that command: give its own with --perft-command"
                raise EngineFailed(f"{told}, {how}", FailureKind.NO_SUPPORT)
        elif match := MOVE_COUNT.fullmatch(line):
            counts.append((match[1].lower(), int(match[2])))
            if len(counts) > 10_000:
                raise EngineFailed("listed more moves than any position has", FailureKind.FLOOD)
        elif (match := TOTAL.match(line)) and not re.search(rf"\bdepth (?!{depth}\b)\d", line):
            total = int(match[1] or match[2])
            parts = sum(count for _, count in counts)
            if counts and parts != total:
                raise _no_sum(parts, total)
            return Divide(counts, total)
    return None


class DividingEngine(Program):
    """If it counts below each move, that gives its moves too."""

    divides: bool | None = None  # known from its first count

    def _set_counting(self, board: dc.Board, line: Sequence[str], depth: int) -> Process:
        raise NotImplementedError

    def divide(self, board: dc.Board, line: Sequence[str], depth: int) -> Divide:
        process = self._set_counting(board, line, depth)
        has_counted = self.divides is not None
        if not (found := read_divide(self._lines(process), depth, has_counted=has_counted)):
            raise process.silence()
        if self.divides is None:
            self.divides = bool(found.counts)
        if self.divides and found.total and not found.counts:
            raise _no_sum("none", found.total)
        return found

    def reply(self, request: Request) -> str:
        if type(request) is FirstMoves and self.divides is not False:
            moves = [move for move, _ in self.divide(request.board, (), 1).counts]
            return " ".join(["ok", *moves]) if self.divides else UNSUPPORTED
        if isinstance(request, Perft):
            if not request.depth:
                raise Unanswered
            return f"ok {self.divide(request.board, (), request.depth).total}"
        return UNSUPPORTED


def _fen(board: dc.Board) -> str:
    """UCI gives the rights of Chess960 by file."""
    rights = rights_field(board, as_files=board.rules.chess960) or "-"
    return " ".join((fields_of(dc.dfen(board)) | {"rights": rights}).values())


class UciEngine(DividingEngine):
    def __init__(
        self, words: list[str], timeout: float, perft_command: str, settings: tuple[str, ...]
    ) -> None:
        if "{depth}" not in perft_command or not perft_command.isprintable():
            raise dc.ParseError("perft command", "give one line with {depth} in it")
        super().__init__(words, timeout)
        self._command = perft_command
        self.settings = settings
        self._sync = ISREADY

    def _lines_up_to(self, process: Process, request: str, last: str) -> list[str]:
        process.send(request)
        options = list[str]()
        for line in self._lines(process):
            if line == last:
                return options
            options += [line] if line.startswith("option") else []
        raise process.silence()

    def _ready(self, rules: dc.Rules) -> Process:
        process = self._start()
        declared = self._lines_up_to(process, "uci", "uciok")
        for setting in ("UCI_Chess960=true", *self.settings) if rules.chess960 else self.settings:
            name, _, value = map(str.strip, setting.partition("="))
            if objection(declared, name, value):  # an earlier option may have brought it
                declared = self._lines_up_to(process, "uci", "uciok")
            if note := objection(declared, name, value):
                self.notes += (note,)
            process.send(f"setoption name {name} value {value}".removesuffix(" value "))
        if self._sync == ISREADY:
            try:
                self._lines_up_to(process, *ISREADY)
            except EngineFailed:
                self._sync = "uci", "uciok"  # a mere adapter for perft may not know isready
                return self._ready(rules)
        return process

    def _set_counting(self, board: dc.Board, line: Sequence[str], depth: int) -> Process:
        if process := self._process:
            self._lines_up_to(process, *self._sync)  # so that no stale line answers this request
        else:
            process = self._ready(board.rules)
        moves = ["moves", *line] if line else []
        reached = reduce(dc.step, line, board)
        process.send(" ".join(["position fen", _fen(board), *moves]))
        command = self._command.replace("{depth}", str(depth))
        process.send(command.replace("{fen}", _fen(reached)))
        return process


class PerftreeEngine(DividingEngine):
    def _set_counting(self, board: dc.Board, line: Sequence[str], depth: int) -> Process:
        process = self._start(str(depth), dc.dfen(board), *([" ".join(line)] if line else []))
        process.end_input()
        return process
