"""A position being drawn, with White to move.

Each choice comes from `below`, where 0 is the simplest, so that Hypothesis shrinks them well.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from dicechess.model.rule_set import Rules
from dicechess.notation.pieces import PIECE_LETTERED
from dicechess.slide import Ray, rays
from dicechess.vectors import SQUARES, Position

T = TypeVar("T")


@dataclass
class Sketch:
    """A position being drawn, with pieces and dice as their letters."""

    below: Callable[[int], int]  # a number from 0 to just below that
    rules: Rules
    letters: dict[Position, str] = field(default_factory=dict)
    rights: set[Position] = field(default_factory=set)
    targets: set[Position] = field(default_factory=set)
    wanted_dice: str = ""  # one for each piece that may want to move
    scripts: list[str] = field(default_factory=list)  # rolls that play a motif out

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def one_in(self, n: int) -> bool:
        return self.below(n) == n - 1

    def rays(self, letter: str, origin: Position) -> tuple[Ray, ...]:
        return rays(self.rules, PIECE_LETTERED[letter], origin)

    def put(self, letter: str, file: int, rank: int) -> None:
        """Place a piece if it can stand there, and wish for its die."""
        square = Position(file, rank) if (file, rank) in SQUARES else None
        second_king = letter in "Kk" and letter in self.letters.values()
        misplaced_pawn = letter in "Pp" and rank in (0, 7)
        if square and not (square in self.letters or second_king or misplaced_pawn):
            self.letters[square] = letter
            self.wanted_dice += letter if letter.isupper() else ""

    def aim(self, letter: str, file: int, rank: int) -> None:
        """Place a piece where it attacks that square on an empty board."""
        back = self.rays(letter.swapcase(), Position(file, rank))
        steps = (step for ray in back for step in ray)
        origins = [step.target for step in steps if letter not in "Pp" or step.vector.file]
        if origins:
            self.put(letter, *self.pick(origins))
