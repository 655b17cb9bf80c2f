"""Dice, and how likely each roll is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import permutations, product
from typing import Self

from dicechess.errors import ParseError
from dicechess.support.tidy import limited, quoted, words
from dicechess.support.values import converted, remembered, trusted, value
from dicechess.terms.piece import KIND_NAMED, KINDS, LETTERS, Kind, parse_kind
from dicechess.terms.rules import parse_faces

Die = tuple[Kind, ...]  # its faces, each as likely as any other


@value
class Roll(tuple[Kind, ...]):
    """Some dice, as the kinds that they show, in the order PNBRQK.

    >>> roll = Roll([Kind.KNIGHT, Kind.PAWN, Kind.PAWN])
    >>> str(roll), roll.weight, roll.probability
    ('PPN', 3, Fraction(1, 72))
    """

    __slots__ = ()

    def __new__(cls, kinds: Iterable[object] = ()) -> Self:
        shown = (converted(Kind, each) for each in limited(kinds, "dice"))
        return super().__new__(cls, sorted(shown, key=KINDS.index))

    @property
    def weight(self) -> int:
        """How many of the throws of fair dice show this roll."""
        return len(set(permutations(self)))

    @property
    def probability(self) -> Fraction:
        """With fair dice. `chances` gives that on a board, under its rule set."""
        return Fraction(self.weight, len(KINDS) ** len(self))

    def __contains__(self, kind: object) -> bool:
        return any(kind in (each, LETTERS[each], LETTERS[each].lower()) for each in self)

    def __str__(self) -> str:
        return faces_of(self)

    def __repr__(self) -> str:
        return f"dc.parse_dice('{self}')" if self else "dc.Roll()"

    @staticmethod
    def _read(text: str) -> "Roll":
        return parse_dice(text)


DiceLike = Iterable[Kind | int | str] | int | str
RollsLike = Iterable[DiceLike] | str
NO_DICE = Roll()
ONE_OF_EACH = Roll(KINDS)


def in_order(roll: Roll) -> list[int]:
    """The key by which rolls are sorted."""
    return list(map(KINDS.index, roll))


@remembered
def chances_of(dice: tuple[Die, ...]) -> Mapping[Roll, Fraction]:
    """Each roll that `dice` can show, in order, with its share of all throws.

    >>> found = chances_of((KINDS,) * 3)
    >>> len(found), found[parse_dice("PPN")]
    (56, Fraction(1, 72))
    """
    numbered = [map(KINDS.index, die) for die in dice]
    throws = Counter(tuple(sorted(throw)) for throw in product(*numbered))
    return {
        trusted(Roll, *(KINDS[number] for number in throw)): Fraction(count, throws.total())
        for throw, count in sorted(throws.items())
    }


def parse_dice(text: str) -> Roll:
    """One to three dice, as letters, faces or names.

    >>> parse_dice("[3, 1, 2]") == parse_dice("pawn knight bishop") == parse_dice("bnp")
    True
    """
    dice = Roll(parse_kind(name, "dice") for word in words(text, "dice") for name in _names(word))
    if not 1 <= len(dice) <= 3:
        raise ParseError("dice", f"{quoted(text)} has {len(dice)} dice, not one to three")
    return dice


def _names(word: str) -> list[str]:
    is_run = word.isdigit() or all(char.lower() in KIND_NAMED for char in word)
    return list(word) if is_run else [word]


@remembered
def die_of(faces: str) -> Die:
    return tuple(map(parse_kind, parse_faces(faces)))


@remembered
def faces_of(die: Die) -> str:
    return "".join(map(LETTERS.__getitem__, die))
