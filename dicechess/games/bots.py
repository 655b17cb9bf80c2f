"""A player that is a command: for each DFEN with dice, it prints a JSON list of moves."""

import json
from contextlib import suppress
from random import Random

import dicechess as dc
from dicechess.parallel.failures import EngineFailed, Mishap
from dicechess.parallel.process import Process, command_words
from dicechess.support.tidy import MAX_BYTES, quoted


class Bot:
    """It starts when it is first asked, and serves one game."""

    def __init__(self, command: str, timeout: float) -> None:
        self.__name__, self._words, self._timeout = command, command_words(command), timeout
        self._process: Process | None = None

    def __call__(self, board: dc.Board, chance: Random) -> list[str]:
        process = self._process = self._process or Process(self._words)
        if any(map(str.strip, process.early_lines())):
            raise EngineFailed("gave more replies than it got requests", Mishap.SURPLUS)
        process.send(dc.dfen(board))
        if not (line := next(filter(None, process.lines(self._timeout)), None)):
            raise process.silence()
        with suppress(ValueError, RecursionError):
            moves = json.loads(line[:MAX_BYTES])
            if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
                return moves
        raise EngineFailed(f"wrote {quoted(line[:99])}, not a JSON list of moves", Mishap.GARBAGE)

    def close(self) -> str:
        """Returns the tail of its stderr."""
        return self._process.close() if self._process else ""
