"""The ways in which a program can break, or be stopped."""

import signal
from enum import Enum, auto

from dicechess.errors import DiceChessError


class FailureKind(Enum):
    NO_START = auto()
    HANG = auto()
    EXIT = auto()
    RAISE = auto()
    FLOOD = auto()
    GARBAGE = auto()
    SURPLUS = auto()  # of replies
    NO_SUPPORT = auto()


class EngineFailed(DiceChessError):
    """Its text goes on from "The engine". `detail` tells one such mishap from another."""

    def __init__(self, text: str, mishap: FailureKind, detail: object = None) -> None:
        super().__init__(text, mishap, detail)
        self.mishap = mishap
        self.detail = detail

    def __str__(self) -> str:
        return str(self.args[0])


def stop_signals() -> list[signal.Signals]:
    """The signals that ask a process to end, as far as this system has them."""
    return [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
