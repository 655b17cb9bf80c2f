"""Dice, and how likely each roll is."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import Self

from dicechess.piece import KINDS, LETTERS, Kind
from dicechess.rules import DICE, Rules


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

    def __repr__(self) -> str:
        return f"dc.parse_dice('{self}')" if self else "dc.Roll()"


NO_DICE = Roll()


@cache
def rolls(rules: Rules = DICE) -> tuple[Roll, ...]:
    """Every distinct roll. With no dice there is one, the empty roll.

    >>> len(rolls()), sum(roll.weight for roll in rolls())
    (56, 216)
    """
    return tuple(map(Roll, combinations_with_replacement(KINDS, rules.dice)))


@cache
def spend(dice: Roll, price: tuple[Kind, ...]) -> Roll:
    """The dice that are left when one die of each kind in `price` is gone."""
    return Roll(kind for kind in KINDS for _ in range(dice.count(kind) - price.count(kind)))
