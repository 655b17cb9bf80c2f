"""`pseudo`, `moves`, `next` and `turns`: the verbs that list moves."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from random import Random
from typing import Self

import dicechess as dc
from dicechess.model.dice import ONE_OF_EACH
from dicechess.model.rule_names import Rule
from dicechess.notation.san import checked_move
from dicechess.oracle.situations import Reach
from dicechess.oracle.verbs.dice_and_turns import (
    before_its_roll,
    by_effects,
    reread_after,
    varied_turns,
    with_fewer_dice_for,
)
from dicechess.oracle.verbs.request import AfterMoves, Difference, ListRequest, Request
from dicechess.rules.maximum import is_done
from dicechess.rules.victory import is_over
from dicechess.search.choice import pseudo_moves

MOVE = "[a-h][1-8][a-h][1-8][a-z]?"


class MoveLines(ListRequest):
    """Each item is one or more moves."""

    item = re.compile(MOVE)

    def spelled(self, expected: str, actual: str) -> str:
        return "" if actual.lower().strip() in ("pass", "0000") else actual.lower()


class Pseudo(MoveLines):
    verb = "pseudo"

    def items(self) -> Iterable[object]:
        return pseudo_moves(self.board, self.board.dice or ONE_OF_EACH)

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        return iter(() if is_over(board) else (cls(board), cls(before_its_roll(board))))

    @property
    def reach(self) -> Reach:
        return Reach(self.board, ((self.board.dice or ONE_OF_EACH,),), first_only=True)

    def tests(self, in_play: Iterable[str]) -> Iterable[str]:
        unheeded = (Rule.MAX_DICE, Rule.SELF_CHECK, *([] if self.board.dice else [Rule.NO_DIE]))
        return (rule for rule in in_play if rule not in unheeded)


class LegalLines(MoveLines):
    """They rest on the pseudo-legal moves, here and after each move."""

    def parts(self, found: Difference) -> Iterator[Request]:
        yield Pseudo(self.board)

    def smaller(self) -> Iterator[Request]:
        for move in dc.dice_moves(self.board) if len(self.board.dice) > 1 else ():
            if (reached := reread_after(self.board, move)).dice and not is_over(reached):
                yield self.on(reached)


class WholeTurns(LegalLines):
    verb = "turns"
    item = re.compile(f"pass|{MOVE}(,{MOVE}){{0,9}}")

    def items(self) -> Iterable[object]:
        return dc.legal_turns(self.board)

    def spelled(self, expected: str, actual: str) -> str:
        if super().spelled(expected, actual).strip():
            return actual.lower()
        return "pass" if actual.strip() or expected == "pass" else ""


class FirstMoves(LegalLines):
    verb = "moves"

    def items(self) -> Iterable[object]:
        return dc.legal_moves(self.board)

    def parts(self, found: Difference) -> Iterator[Request]:
        return iter((Pseudo(self.board), WholeTurns(self.board)))


class Next(AfterMoves, FirstMoves):
    verb = "next"
    takes = "the first moves of a turn"
    is_extra = True

    def items(self) -> Iterable[object]:
        if not self.turn or is_done(reduce(checked_move, self.turn, self.board)):
            dc.play(self.board, self.turn)
            return ()
        return dc.legal_moves(reduce(dc.step, self.turn, self.board))

    def smaller(self) -> Iterator[Request]:
        return (Next(self.board, dc.Turn(self.turn[:end])) for end in range(1, len(self.turn)))

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        firsts = [dc.Turn([move]) for move in dc.legal_moves(board) if len(board.dice) > 1]
        yield from (cls(board, first) for first in by_effects(board, firsts))
        board = with_fewer_dice_for(400, board, rng)
        turns = list(islice(varied_turns(board, rng, thorough), 6 if thorough else 3))
        for turn in filter(None, turns):
            ends = range(1, len(turn) + 1 if turn is turns[0] else len(turn))
            yield from (cls(board, dc.Turn(turn[:end])) for end in ends)
