"""Who attacks a square, from memory; and the few moves after which a king is attacked."""

from collections.abc import Iterable, Iterator
from inspect import unwrap

from dicechess.attacks import attacks
from dicechess.dice import Roll
from dicechess.layout import Layout, cell
from dicechess.move import Moves
from dicechess.moves import safe_moves
from dicechess.piece import KINDS, KING, Color
from dicechess.plumbing.values import real
from dicechess.shortcuts.edits import edit_of
from dicechess.shortcuts.facts import KINGS, Facts, Plain
from dicechess.shortcuts.known import Known, Men, know
from dicechess.shortcuts.purses import men_of, purse_of
from dicechess.shortcuts.rays import Offer, Option, offers
from dicechess.shortcuts.reads import Memory
from dicechess.vectors import SQUARES, Position

ANY_DICE = Roll(KINDS)
OWN = {color: men_of(color, KINDS) for color in Color}

_plain_safe_moves = unwrap(safe_moves)
_attacks = Memory(lambda layout, key: attacks(layout, SQUARES[key // 64], SQUARES[key % 64]))


# For each target, the men that were found not to attack it, whatever else stands on the board.
_harmless: list[set[int]] = [set() for _ in SQUARES]


def _attackers(facts: Facts, men: Men, target: int, read: set[int] | None = None) -> list[Position]:
    """Those of `men` that attack `target`. All that it took to find out is added to `read`."""
    attackers = []
    for man in men - _harmless[target]:
        does, reads = _attacks.recall(facts, 64 * (man // 16) + target)
        if does:
            attackers.append(SQUARES[man // 16])
        elif len(reads) == 1:
            _harmless[target].add(man)
        if read is not None:
            read.update(reads)
    return attackers


def all_attackers(
    plain: Plain, layout: Layout, square: Position, color: Color
) -> frozenset[Position]:
    known, target = know(layout), cell(real(Position, square))
    return frozenset(_attackers(known.facts, known.men & OWN[real(Color, color)], target))


def threatening(known: Known, offered: Iterable[Offer], color: Color) -> Iterator[Option]:
    """The options after which a piece of `color` attacks the other king.

    The answer stands unless the move changes a cell that it read, or brings a piece in line.
    """
    facts, own, hunted = known.facts, OWN[color], KINGS[color.other]
    king, men = facts.index(hunted), known.men & own
    attackers = _attackers(facts, men, king, watched := {king})
    is_mover, harmless, thrones = color is known.side, _harmless[king], men_of(color.other, (KING,))
    for offer in offered:
        if not (attackers or is_mover) and watched.isdisjoint(offer.touched):
            continue
        for option in offer.options:
            edit = option[2] or edit_of(facts, option[0])
            if watched.isdisjoint(edit.changed) and (not is_mover or edit.flips & own <= harmless):
                if attackers:
                    yield option
                continue
            then, flips = edit.on(facts), edit.flips
            # The edit says where the king goes, if it is not taken: quicker than to search for it.
            kings = (flips & thrones) - known.men if king in edit.changed else (16 * king + hunted,)
            for man in kings:
                if _attackers(then, men ^ (flips & own) if flips & own else men, man // 16):
                    yield option


def only_doubtful_moves(plain: Plain, layout: Layout, moves: Moves) -> Moves:
    """The rule is put only to the moves that leave the king attacked."""
    if not (moves and layout.rules.self_check):
        return moves
    known = know(layout)
    return _safe(plain, known, offers(known, purse_of(known.rules, ANY_DICE, 0)), moves)


def safe_among(known: Known, offered: list[Offer], moves: Moves) -> Moves:
    """The same, for a caller that has the offers of `moves` at hand."""
    return _safe(_plain_safe_moves, known, offered, moves) if moves else moves


def _safe(plain: Plain, known: Known, offered: list[Offer], moves: Moves) -> Moves:
    doubtful = tuple([option[0] for option in threatening(known, offered, known.side.other)])
    refused = doubtful and set(doubtful).difference(plain(known, doubtful))
    return tuple([move for move in moves if move not in refused]) if refused else moves
