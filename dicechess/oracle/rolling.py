"""Dice and turns for a question: cheap to answer, and aimed at what is rare."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

import dicechess as dc
from dicechess.board import with_dice
from dicechess.dice import NO_DICE
from dicechess.effects import make_move
from dicechess.oracle.features import effects
from dicechess.oracle.traits import trail
from dicechess.payment import usual_cost
from dicechess.vectors import FIRST_RANK


def unrolled(board: dc.Board) -> dc.Board:
    return with_dice(board, NO_DICE)


def afresh(board: dc.Board, move: dc.Move) -> dc.Board:
    """The board after `move`, as its DFEN would be read."""
    reached = make_move(board, move, 0)
    return with_dice(reached, reached.dice)


def fewer_dice(dice: dc.Roll) -> Iterator[dc.Roll]:
    return (dc.Roll(kept) for n in range(1, len(dice)) for kept in combinations(dice, n))


def fewer_moves(
    board: dc.Board, turn: dc.Turn, *, keeps_unspent: bool = False
) -> Iterator[tuple[dc.Board, dc.Turn]]:
    """Some of the moves of `turn`, on a board that has the dice for those."""
    boards = trail(board, turn)
    priced = list(zip(turn, map(usual_cost, boards, turn), strict=True))
    for kept in (kept for n in range(1, len(turn)) for kept in combinations(priced, n)):
        dice = [*(kind for _, cost in kept for kind in cost), *boards[-1].dice * keeps_unspent]
        yield with_dice(board, dc.Roll(dice)), dc.Turn(move for move, _ in kept)


def with_at_most(turns: int, board: dc.Board, chance: Random) -> dc.Board:
    """`board` with dice taken away until it has no more turns than that, or one die."""
    while len(board.dice) > 1 and dc.legal_turns(board)[turns : turns + 1]:
        board = with_dice(board, dc.Roll(chance.sample(board.dice, len(board.dice) - 1)))
    return board


def telling_turns(board: dc.Board, chance: Random, thorough: bool) -> Iterator[dc.Turn]:
    """Each next turn is the one that adds the most effects to those before it."""
    turns = dc.legal_turns(board)[:10_000]
    sample = chance.sample(turns, min(len(turns), 300 if thorough else 60))
    unseen = {turn: effects(board, turn) for turn in sample}
    while unseen and unseen[best := max(unseen, key=lambda turn: len(unseen[turn]))]:
        yield best
        unseen = {turn: new - unseen[best] for turn, new in unseen.items()}


def useful_roll(board: dc.Board, color: dc.Color, count: int, chance: Random) -> dc.Roll:
    """Dice that mostly show pieces which `color` has."""
    may_castle = any(rook.rank == FIRST_RANK[color] for rook in board.rights)
    if may_castle and board.rules.dice > 1 and chance.random() < 0.6:
        return dc.Roll([dc.ROOK, dc.KING])
    kinds = [piece.kind for piece in dc.pieces(board).values() if piece.color is color]
    options = [*kinds, *kinds, chance.choice(list(dc.Kind))]
    return dc.Roll(chance.choices(options, k=min(count, board.rules.dice)))
