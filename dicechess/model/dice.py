"""Dice, and how likely each roll is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import permutations, product
from typing import Self

from dicechess.model.piece import KINDS, Kind
from dicechess.support.caches import cached
from dicechess.support.collections import TupleOf
from dicechess.support.values import value

Die = tuple[Kind, ...]  # its faces, each as likely as any other


@value
class Roll(TupleOf[Kind]):
    """Some dice, as the kinds that they show, in the order PNBRQK.

    >>> roll = Roll([Kind.KNIGHT, Kind.PAWN, Kind.PAWN])
    >>> str(roll), roll.weight, roll.probability
    ('PPN', 3, Fraction(1, 72))
    """

    __slots__ = ()
    item = Kind

    def __new__(cls, kinds: Iterable[object] = ()) -> Self:
        return tuple.__new__(cls, sorted(super().__new__(cls, kinds), key=KINDS.index))

    @property
    def weight(self) -> int:
        """How many of the throws of fair dice show this roll."""
        return len(set(permutations(self)))

    @property
    def probability(self) -> Fraction:
        """The chance of this roll with fair dice. `chances` gives that under any rule set."""
        return Fraction(self.weight, len(KINDS) ** len(self))


DiceLike = Iterable[Kind | int | str] | int | str
RollsLike = Iterable[DiceLike] | str
NO_DICE = Roll()
ONE_OF_EACH = Roll(KINDS)


@cached
def chances_of(dice: tuple[Die, ...]) -> Mapping[Roll, Fraction]:
    """Each roll that `dice` can show, in order, with its share of all throws.

    >>> found = chances_of((KINDS,) * 3)
    >>> len(found), found[dc.parse_dice("PPN")]
    (56, Fraction(1, 72))
    """
    numbered = [map(KINDS.index, die) for die in dice]
    throws = Counter(tuple(sorted(throw)) for throw in product(*numbered))
    return {
        Roll(KINDS[number] for number in throw): Fraction(count, throws.total())
        for throw, count in sorted(throws.items())
    }
