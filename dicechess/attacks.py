"""Who attacks what. The rule is in `rules/attack.py`."""

from toolz import concat

from dicechess.model.layout import Layout, Squares
from dicechess.model.piece import Color
from dicechess.notation.arguments import as_color, as_layout
from dicechess.notation.pieces import as_square
from dicechess.rules import attack
from dicechess.vectors import SquareLike

__all__ = ["all_attackers", "attacks", "first_attackers", "hanging", "in_check", "is_attacked"]


def attacks(board: Layout, origin: SquareLike, target: SquareLike) -> bool:
    """Whether the piece on `origin` could take an enemy that stood on `target`.

    >>> attacks(dc.START, "e2", "d3"), attacks(dc.START, "e2", "e3")
    (True, False)
    """
    return attack.attacks(as_layout(board), as_square(origin), as_square(target))


def all_attackers(board: Layout, square: SquareLike, color: Color | str) -> Squares:
    """The squares of every piece of `color` that attacks `square`.

    >>> sorted(map(str, all_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g1', 'g2']
    """
    return Squares(attack.all_attackers(as_layout(board), as_square(square), as_color(color)))


def is_attacked(board: Layout, square: SquareLike, color: Color | str) -> bool:
    """Whether a piece of `color` attacks `square`."""
    return attack.is_attacked(as_layout(board), as_square(square), as_color(color))


def first_attackers(board: Layout, square: SquareLike, color: Color | str) -> Squares:
    """The first group that attacks: pawns, knights, diagonal sliders, straight sliders, king.

    >>> sorted(map(str, first_attackers(dc.START, "f3", dc.WHITE)))
    ['e2', 'g2']
    """
    return Squares(attack.first_attackers(as_layout(board), as_square(square), as_color(color)))


def hanging(board: Layout, color: Color | str | None = None) -> Squares:
    """The pieces (of `color`, if given), kings apart, that are attacked and not defended.

    >>> sorted(map(str, hanging(dc.parse("k7/8/8/3n4/4P3/8/8/K7"))))
    ['d5']
    """
    colors = Color if color is None else [as_color(color)]
    return Squares(concat(attack.hanging(as_layout(board), each) for each in colors))


def in_check(board: Layout, color: Color | str | None = None) -> bool:
    """Whether the king of `color`, or else of the side to move, is attacked.

    >>> in_check(dc.parse("k3r3/8/8/8/8/8/8/4K3 w"))
    True
    """
    return attack.in_check(as_layout(board), None if color is None else as_color(color))
