"""Crowded boards, for the tables from which fast engines look up their slides."""

from collections.abc import Collection, Iterator
from random import Random

from toolz import partition_all

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.notation.boards import board_with
from dicechess.oracle.cases.positions import has_possible_material
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.moves import FirstMoves, Pseudo, WholeTurns
from dicechess.oracle.verbs.request import Request
from dicechess.vectors import SQUARES

SLIDERS = (dc.BISHOP, dc.ROOK, dc.QUEEN)
BLOCKERS = (*[dc.PAWN] * 8, *[dc.KNIGHT, dc.BISHOP, dc.ROOK] * 2, dc.QUEEN)
ROUND = 16  # boards, in which four of each slider stand once on each square


def crowded(rules: dc.Rules, seed: int, number: int) -> dc.Board | None:
    """The material is possible and no king is in check, so any engine can be asked."""
    rounds, step = divmod(number, ROUND)
    fours = list(partition_all(4, Random(f"{seed} round {rounds}").sample(SQUARES, 64)))
    side = (dc.WHITE, dc.BLACK)[rounds % 2]
    rng = Random(f"{seed} crowd {number}")
    placement = {
        square: dc.Piece(side, kind)
        for offset, kind in enumerate(SLIDERS)
        for square in fours[(step + offset) % ROUND]
    }
    free = [square for square in rng.sample(SQUARES, 64) if square not in placement]
    for kind in rng.sample(BLOCKERS, rng.randint(6, len(BLOCKERS))):
        square = free.pop()
        if kind is not dc.PAWN or square.rank not in (0, 7):
            placement[square] = dc.Piece(side.other, kind)
    for color in (side.other, side):
        board = board_with(placement.items(), side=side, rules=rules)
        has_check = rules.self_check
        safe = (at for at in free if not (has_check and dc.is_attacked(board, at, color.other)))
        if not (throne := next(safe, None)):
            return None
        placement[throne] = dc.Piece(color, dc.KING)
        free.remove(throne)
    board = board_with(placement.items(), side=side, rules=rules)
    return board if has_possible_material(board) else None


def requests_about_a_crowd(board: dc.Board, verbs: Collection[str]) -> Iterator[Request]:
    """The slides, by the cheapest verb that lists them; and who defends some rooks."""
    dice = board.rules.dice
    listers = [each for each in (Pseudo, FirstMoves, WholeTurns) if each.verb in verbs]
    for verb in listers[:1]:
        rolls = partition_all(dice if verb is Pseudo else 1, SLIDERS) if dice else [()]
        yield from (verb(with_dice(board, dc.Roll(roll))) for roll in rolls)
    rooks = [at for at, piece in dc.pieces(board).items() if piece == (board.side, dc.ROOK)]
    yield from (Attackers(board, at, board.side) for at in (rooks[::3] if listers else rooks))
