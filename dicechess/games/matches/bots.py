"""A player that is a command: for each DFEN with dice, it prints a JSON list of moves."""

import json
from contextlib import suppress
from random import Random

import dicechess as dc
from dicechess.support.text import MAX_BYTES
from dicechess.system.process import Process, command_words

START_SECONDS = 10


class Resignation(Exception):
    """A bot gives up."""


class Bot:
    """It starts when it is first asked, and serves one game."""

    def __init__(self, command: str, timeout: float) -> None:
        self.__name__ = command
        self._words = command_words(command)
        self._timeout = timeout
        self._process: Process | None = None
        self.has_replied = False

    def __call__(self, board: dc.Board, chance: Random) -> list[str]:
        process = self._process = self._process or Process(self._words)
        lines = process.lines(self._timeout + (0 if self.has_replied else START_SECONDS))
        reply = process.ask(dc.dfen(board), lambda line: _moves_on(line) is not None, lines)
        self.has_replied = True
        if _resigns(json.loads(reply[:MAX_BYTES])):
            raise Resignation
        return _moves_on(reply) or []

    def close(self) -> str:
        """Stop the bot, and return the tail of its stderr."""
        return self._process.close() if self._process else ""


def _resigns(reply: object) -> bool:
    return isinstance(reply, dict) and reply.get("resign") is True


def _moves_on(line: str) -> list[str] | None:
    """The moves of a reply, or None for a line that is no reply."""
    with suppress(ValueError, RecursionError):
        reply = json.loads(line[:MAX_BYTES])
        if _resigns(reply):
            return []
        moves = reply.get("moves") if isinstance(reply, dict) else reply
        if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
            return moves
    return None
