"""The ways in which a program that we ask can break."""

from enum import Enum, auto

from dicechess.errors import DiceChessError


class Mishap(Enum):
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

    def __init__(self, text: str, mishap: Mishap, detail: object = None) -> None:
        super().__init__(text, mishap, detail)
        self.mishap, self.detail = mishap, detail

    def __str__(self) -> str:
        return str(self.args[0])
