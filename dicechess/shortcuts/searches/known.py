"""All rolls, and all orders of the same moves, meet the same layouts. Each is worked out once."""

from pyrsistent import pvector

from dicechess.board import Board
from dicechess.dice import Roll
from dicechess.effects import handed_over
from dicechess.layout import Layout, is_over
from dicechess.move import Move, Moves
from dicechess.piece import Color
from dicechess.plumbing.values import changed
from dicechess.rules import Rules
from dicechess.shortcuts.memories.facts import CODE, DECODED, FIELDS, Facts, facts_of
from dicechess.shortcuts.memories.reads import Memory
from dicechess.shortcuts.searches.options import RULES, SIDE, Men, Option, facts_after, option_for
from dicechess.shortcuts.searches.purses import Purse
from dicechess.shortcuts.searches.sights import Offer
from dicechess.shortcuts.searches.threats import threatening

MOST_LAYOUTS = 2048
_cell_of = (64).__rmod__


class Known:
    """A layout, with room for what is found out about it."""

    def __init__(self, facts: Facts, men: Men, is_over: bool) -> None:
        self.facts, self.men, self.is_over = facts, men, is_over
        self.side: Color = DECODED[facts[SIDE]]
        self.rules: Rules = DECODED[facts[RULES]]
        self.spares: dict[Roll, int] = {}
        self.children: dict[Option, Known] = {}
        self._options: dict[Purse, list[Option]] = {}
        self._moves: dict[Purse, Moves] = {}

    def _offers(self, purse: Purse) -> list[Offer]:
        facts, sights = self.facts, purse.sights
        movers = () if self.is_over else sorted(self.men & purse.men[self.side], key=_cell_of)
        return [sights[man].offer(facts) for man in movers]

    def options(self, purse: Purse) -> list[Option]:
        """The allowed moves, in order."""
        options = self._options.get(purse)
        if options is None:
            offers = self._offers(purse)
            options = [o for offer in offers for o in offer.options if purse[o.price] is not None]
            if options and self.rules.self_check:
                unsafe = set(threatening(self.facts, self.men, options, self.side.other))
                options = [each for each in options if each.takes_king or each not in unsafe]
            self._options[purse] = options
        return options

    def moves(self, purse: Purse) -> Moves:
        """The same, as bare moves. Mostly each offer is allowed whole, which is quicker to see."""
        moves = self._moves.get(purse)
        if moves is None:
            moves, is_whole = (), not self.rules.self_check
            for offer in self._offers(purse) if is_whole else ():
                moves += offer.moves
                is_whole = is_whole and None not in map(purse.__getitem__, offer.prices)
            if not is_whole:
                moves = tuple([option.move for option in self.options(purse)])
            self._moves[purse] = moves
        return moves

    def after(self, option: Option) -> "Known":
        """Shared with all other ways to reach it."""
        reached = self.children.get(option)
        if reached is None:
            facts = facts_after(self.facts, option)
            reached = self.children[option] = _known.get(facts) or _kept(
                Known(facts, self.men.symmetric_difference(option.flips), option.takes_king)
            )
        return reached

    def end(self, last: Move | None) -> "Known":
        """After the last move of a turn, or a pass. Most are met once, so these are not kept."""
        facts, men = self.facts, self.men
        if last:
            option = option_for(facts, last)
            facts, men = facts_after(facts, option), men.symmetric_difference(option.flips)
            if option.takes_king:
                return Known(facts, men, True)
        return Known(facts[:64] + _handing_over.recall(facts, ()).value, men, False)

    def board(self, move_number: int = 1) -> Board:
        values = list(map(DECODED.__getitem__, self.facts))
        others = dict(zip(FIELDS, values[64:], strict=True))
        return changed(_ANY_BOARD, cells=pvector(values[:64]), move_number=move_number, **others)


def _fields_handed_over(layout: Layout) -> Facts:
    reached = handed_over(layout)
    return tuple(CODE[getattr(reached, name)] for name in FIELDS)


_ANY_BOARD = Board(pvector())
_handing_over = Memory(_fields_handed_over, most=1000)
_known: dict[Facts, Known] = {}


def _kept(known: Known) -> Known:
    if len(_known) >= MOST_LAYOUTS:
        for each in list(_known.values()):
            each.children.clear()
        _known.clear()
    _known[known.facts] = known
    return known


def know(layout: Layout) -> Known:
    if known := _known.get(facts := facts_of(layout)):
        return known
    men = frozenset([64 * code + index for index, code in enumerate(facts[:64]) if code])
    return _kept(Known(facts, men, is_over(layout)))
