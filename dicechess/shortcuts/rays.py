"""Most moves are made out of sight of most pieces, and off most rays of the others.

The pipeline runs once for each state of a ray, and a piece's rays are joined once for each sight.
"""

from functools import cache, lru_cache
from itertools import count
from operator import itemgetter
from typing import Any

from dicechess.dice import Roll
from dicechess.effects import changes
from dicechess.layout import Layout, cell
from dicechess.move import Move, Moves
from dicechess.moves import castlings, moves_along
from dicechess.payment import Price, price
from dicechess.shortcuts.edits import Edit, edit_to
from dicechess.shortcuts.facts import CODES, PIECES, Facts, Plain, facts_of
from dicechess.shortcuts.known import Known, know
from dicechess.shortcuts.purses import Purse, purse_of
from dicechess.shortcuts.reads import Memory
from dicechess.vectors import SQUARES, moving_vectors

MOST_SIGHTS = 8192


Option = tuple[Move, Price, Any]  # and, for a careful purse, the Edit of the cells


class Ray:
    """The options along one ray. Equal ones are shared."""

    __slots__ = ("options", "prices")

    def __init__(self, options: tuple[Option, ...]) -> None:
        self.options, self.prices = options, tuple([option[1] for option in options])


_ray = lru_cache(maxsize=2**13)(Ray)


class Offer:
    """The options of one piece, sorted."""

    __slots__ = ("costs", "moves", "options", "touched")

    def __init__(self, rays: tuple[Ray, ...]) -> None:
        self.options = options = tuple(sorted([option for ray in rays for option in ray.options]))
        self.moves: Moves = tuple([option[0] for option in options])
        self.costs = tuple({option[1] for option in options})
        self.touched = tuple({at for *_, edit in options if edit for at in edit.changed})


_offer = lru_cache(maxsize=4096)(Offer)


def _along(layout: Layout, key: tuple[Any, ...]) -> Ray:
    code, at, vector, is_careful = key
    piece: Any = PIECES[code]
    moves = (
        moves_along(layout, piece, SQUARES[at], vector)
        if vector
        else castlings(layout, SQUARES[at])
    )
    facts = facts_of(layout)
    return _ray(tuple([_options.recall(facts, (move, is_careful))[0] for move in moves]))


def _option(layout: Layout, key: tuple[Move, bool]) -> Option:
    move, is_careful = key
    return move, price(layout, move), is_careful and _edit(layout, move)


def _edit(layout: Layout, move: Move) -> Edit:
    new = {cell(at): CODES[piece] for at, piece in changes(layout, move).items()}
    return edit_to(facts_of(layout), new)


_options = Memory(_option, most=2**13)
rays = Memory(_along, given=lambda key: key[1:2])


class Key(tuple[Any, ...]):
    """A code, a cell and a vector. Each is made once, so identity is enough of a hash."""

    __slots__ = ()
    __hash__ = object.__hash__


@cache
def keys_of(man: int, is_careful: bool) -> list[Key]:
    """One for each ray of a piece, and one with no vector for castling."""
    at, code = divmod(man, 16)
    piece: Any = PIECES[code]
    return [Key((code, at, vector, is_careful)) for vector in (*moving_vectors(piece), None)]


_made = {False: count(), True: count()}


class Sight:
    """The facts that the rays of one piece on one cell have read so far, and its offers by them."""

    __slots__ = ("is_careful", "is_partial", "look", "man", "offers", "reads")

    def __init__(self, man: int, is_careful: bool) -> None:
        self.man, self.is_careful, self.reads = man, is_careful, {man // 16}
        self.is_partial = False
        self.look: Any = itemgetter(man // 16)
        self.offers: dict[Any, Offer] = {}

    def seen(self) -> set[int]:
        """The facts on which its last offer rested."""
        return set(range(128)) if self.is_partial else self.reads

    def learn(self, facts: Facts) -> Offer:
        found, reads = zip(
            *[rays.recall(facts, key) for key in keys_of(self.man, self.is_careful)], strict=True
        )
        offer, wider = _offer(found), self.reads.union(*reads)
        if next(_made[self.is_careful]) % MOST_SIGHTS == 0:
            for sight in _sights(self.is_careful).values():
                sight.offers = {}
        if len(wider) > 64:  # a castling that read the whole board must not widen the sight
            self.is_partial = True
            return offer
        if len(wider) > len(self.reads):
            self.reads, self.look, self.offers = wider, itemgetter(*wider), {}
        self.offers[self.look(facts)] = offer
        return offer


@cache
def _sights(is_careful: bool) -> dict[int, Sight]:
    return {man: Sight(man, is_careful) for man in range(1024) if 0 < man % 16 < len(PIECES)}


def offers(known: Known, purse: Purse) -> list[Offer]:
    """The offers of the pieces that `purse` has a die for, by square."""
    facts, sights, found = known.facts, _sights(purse.is_careful), []
    for man in () if known.is_over else sorted(known.men & purse.men[facts[64]]):
        sight = sights[man]
        found.append(sight.offers.get(sight.look(facts)) or sight.learn(facts))
    return found


def offer_at(facts: Facts, at: int) -> Offer:
    sight = _sights(False)[16 * at + facts[at]]
    return sight.offers.get(sight.look(facts)) or sight.learn(facts)


def paid(offered: list[Offer], purse: Purse) -> Moves:
    moves: Moves = ()
    for offer in offered:
        if purse.affords(offer.costs):
            moves += offer.moves
        else:
            moves += tuple([move for move, cost, _ in offer.options if purse[cost] is not None])
    return moves


def paid_moves(plain: Plain, layout: Layout, dice: Roll) -> Moves:
    purse = purse_of(layout.rules, dice, 0)
    return paid(offers(know(layout), purse), purse)


class Usual:
    """The paid moves of one layout. After a move, only the pieces that saw it are asked again."""

    def __init__(self, known: Known, purse: Purse) -> None:
        self._purse, self._wanted = purse, purse.men[known.side]
        self._parts = {
            man: (paid([offer_at(known.facts, man // 16)], purse), _sights(False)[man].seen())
            for man in sorted(known.men & self._wanted)
        }

    def after(self, edit: Edit, reached: Known) -> Moves:
        moves: Moves = ()
        parts, changed, purse = self._parts, edit.changed, self._purse
        is_same = self._wanted.isdisjoint(edit.flips)
        for man in parts if is_same else sorted(reached.men & self._wanted):
            if (part := parts.get(man)) and part[1].isdisjoint(changed):
                moves += part[0]
            else:
                moves += paid([offer_at(reached.facts, man // 16)], purse)
        return moves
