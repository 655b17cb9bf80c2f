"""Dice and turns for a question: cheap to answer, and aimed at what is rare."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from random import Random

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.model.dice import NO_DICE, ONE_OF_EACH
from dicechess.model.layout import Layout, mover_of
from dicechess.model.move import Moves
from dicechess.oracle.situations import SPECIAL_MOVES, holds
from dicechess.rules.effects import after, captured, make_move
from dicechess.rules.rolling import awaits_roll
from dicechess.vectors import FIRST_RANK


def before_its_roll(board: dc.Board) -> dc.Board:
    return with_dice(board, NO_DICE)


def boards_along(board: dc.Board, moves: Moves) -> list[dc.Board]:
    """`board`, and the board after each of some valid moves. Before the roll, all are paid for."""
    boards = [with_dice(board, ONE_OF_EACH) if awaits_roll(board) else board]
    for move in moves:
        boards.append(make_move(boards[-1], move, 0))
    return boards


def reread_after(board: dc.Board, move: dc.Move) -> dc.Board:
    """The board after `move`, as its DFEN would be read."""
    reached = make_move(board, move, 0)
    return with_dice(reached, reached.dice)


def fewer_dice(dice: dc.Roll) -> Iterator[dc.Roll]:
    return (dc.Roll(kept) for n in range(1, len(dice)) for kept in combinations(dice, n))


def with_fewer_dice_for(turns: int, board: dc.Board, rng: Random) -> dc.Board:
    """`board` with dice taken away until it has no more turns than that, or one die."""
    while len(board.dice) > 1 and dc.legal_turns(board)[turns : turns + 1]:
        board = with_dice(board, dc.Roll(rng.sample(board.dice, len(board.dice) - 1)))
    return board


def varied_turns(board: dc.Board, rng: Random, thorough: bool) -> Iterator[dc.Turn]:
    turns = dc.legal_turns(board)[:10_000]
    return by_effects(board, rng.sample(turns, min(len(turns), 300 if thorough else 60)))


def by_effects(board: dc.Board, sample: Iterable[dc.Turn]) -> Iterator[dc.Turn]:
    """Order some lines by how new their effects are.

    Each next line is the one that adds the most effects to those before it.
    """

    @cache
    def made(moves: Moves) -> tuple[Layout, set[object]]:
        """Where these moves lead, and what they do, in enough detail to tell the rare."""
        if not moves:
            return board, set()
        (before, found) = made(moves[:-1])
        move = moves[-1]
        reached = after(before, move)
        special = tuple(name for name in SPECIAL_MOVES if holds(name, before, move))
        what = mover_of(before, move).kind, bool(captured(before, move)), special, move.promotion
        history = len(before.targets), len(reached.targets), before.rights - reached.rights
        returns = any(earlier.origin == move.target for earlier in moves)
        effect = what, history, move.target in before.targets, returns, len(moves) > 1
        return reached, {*found, effect}

    unseen = {turn: {len(turn), *made(turn)[1]} for turn in sample}
    while unseen and unseen[best := max(unseen, key=lambda turn: len(unseen[turn]))]:
        yield best
        unseen = {turn: new - unseen[best] for turn, new in unseen.items()}


def useful_roll(board: dc.Board, color: dc.Color, count: int, rng: Random) -> dc.Roll:
    """Dice that mostly show pieces which `color` has."""
    may_castle = any(rook.rank == FIRST_RANK[color] for rook in board.rights)
    if may_castle and board.rules.dice > 1 and rng.random() < 0.6:
        return dc.Roll([dc.ROOK, dc.KING])
    kinds = [piece.kind for piece in dc.pieces(board).values() if piece.color is color]
    options = [*kinds, *kinds, rng.choice(list(dc.Kind))]
    return dc.Roll(rng.choices(options, k=min(count, board.rules.dice)))
