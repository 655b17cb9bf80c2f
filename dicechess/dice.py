"""Dice, and how likely each roll is."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from typing import Self

from dicechess.piece import KINDS, LETTERS, Kind
from dicechess.plumbing import shortcut, value
from dicechess.rules import DICE, Rules


@value
class Roll(tuple[Kind, ...]):
    """Some dice, as the kinds that they show, in the order PNBRQK.

    >>> roll = Roll([Kind.KNIGHT, Kind.PAWN, Kind.PAWN])
    >>> str(roll), roll.weight, roll.probability
    ('PPN', 3, Fraction(1, 72))
    """

    __slots__ = ()

    def __new__(cls, kinds: Iterable[Kind] = ()) -> Self:
        return super().__new__(cls, sorted(kinds, key=KINDS.index))

    @property
    def weight(self) -> int:
        """How many of the 6ⁿ throws of n dice show this roll."""
        return len(set(permutations(self)))

    @property
    def probability(self) -> Fraction:
        return Fraction(self.weight, 6 ** len(self))

    def __contains__(self, kind: object) -> bool:
        return any(kind in (each, LETTERS[each], LETTERS[each].lower()) for each in self)

    def __str__(self) -> str:
        return "".join(LETTERS[kind] for kind in self)


NO_DICE = Roll()


@shortcut("memo.remembered")
def rolls(rules: Rules = DICE) -> tuple[Roll, ...]:
    """Every distinct roll. With no dice there is one, the empty roll.

    >>> len(rolls()), sum(roll.weight for roll in rolls())
    (56, 216)
    """
    return tuple(map(Roll, combinations_with_replacement(KINDS, rules.dice)))
