"""`play`: the position after a turn."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from random import Random
from typing import Self

from toolz import concat, isdistinct

import dicechess as dc
from dicechess.model.board import with_dice
from dicechess.model.move import PASS
from dicechess.notation.boards import rights_field
from dicechess.notation.dfen import FIELDS, fields_of
from dicechess.notation.targets import usable_targets
from dicechess.oracle.situations import SPECIAL_MOVES, holds
from dicechess.oracle.verbs.dice_and_turns import (
    boards_along,
    reread_after,
    varied_turns,
    with_fewer_dice_for,
)
from dicechess.oracle.verbs.moves import FirstMoves, WholeTurns
from dicechess.oracle.verbs.request import AfterMoves, Difference, Request, garbage
from dicechess.rules.payment import price
from dicechess.rules.victory import is_over

MOST_TURNS_PLAYED = 10
DFEN = re.compile(r"([1-8PNBRQKpnbrqk]{1,8}/){7}[1-8PNBRQKpnbrqk]{1,8}( [!-~]{1,40}){0,6}")


class Play(AfterMoves):
    verb = "play"
    takes = "a turn"

    def answer(self) -> str:
        return dc.dfen(dc.play(self.board, self.turn))

    @classmethod
    def about(cls, board: dc.Board, rng: Random, thorough: bool) -> Iterator[Self]:
        if is_over(board):
            return
        idle = [kind for kind in dc.Kind if not dc.moves_of_kind(board, kind)]
        if idle and board.rules.dice:
            stuck = with_dice(board, dc.Roll([rng.choice(idle)] * board.rules.dice))
            if PASS in dc.legal_turns(stuck):
                yield cls(stuck, PASS)
        board = with_fewer_dice_for(2000, board, rng)
        most = MOST_TURNS_PLAYED * (3 if thorough else 1)
        turns = islice(varied_turns(board, rng, thorough), most)
        yield from (cls(board, turn) for turn in turns)

    def compare(self, expected: str, actual: str, ignore: frozenset[str]) -> Difference | None:
        # Not through `parse`: it would drop the stale rights and targets that we are looking for.
        if not DFEN.fullmatch(actual := " ".join(actual[:1000].split())):
            raise garbage(actual, "a DFEN")
        reached = dc.play(self.board, self.turn)
        right = fields_of(expected)
        given = fields_of(actual)

        def is_right(field: str) -> bool:
            written = _parts(field, given.get(field, "" if field == "dice" else "?"))
            if field == "targets":
                return _are_right_targets(reached, written)
            may_name_files = field == "rights" and reached.rules.chess960
            is_by_files = may_name_files and written == sorted(rights_field(reached, as_files=True))
            return is_by_files or written == _parts(field, right.get(field, ""))

        compared = FIELDS[:1] if is_over(reached) else (*FIELDS, "dice")
        wrong = tuple(field for field in compared if field not in ignore and not is_right(field))
        return Difference(self, expected, actual, fields=wrong) if wrong else None

    def tests(self, in_play: Iterable[str]) -> Iterable[str]:
        made = list(zip(boards_along(self.board, self.turn), self.turn, strict=False))
        return (rule for rule in SPECIAL_MOVES if any(holds(rule, *each) for each in made))

    def gist(self, answer: str, ignore: frozenset[str]) -> str:
        given = fields_of(answer).items()
        compared = (_parts(field, text) for field, text in given if field not in ignore)
        return " ".join(map("".join, compared))

    def parts(self, found: Difference) -> Iterator[Request]:
        """The lists to check first.

        An engine cannot be expected to play a turn that it does not know to be legal.
        """
        is_lost = found.is_refusal or "placement" in found.fields
        return iter((WholeTurns(self.board), FirstMoves(self.board)) if is_lost else ())

    def smaller(self) -> Iterator[Request]:
        """Some of its moves, on a board that has the dice for those."""
        made = zip(boards_along(self.board, self.turn), self.turn, strict=False)
        costs = {move: price(board, move)[0] for board, move in made}
        for kept in (kept for n in range(1, len(self.turn)) for kept in combinations(self.turn, n)):
            yield Play(with_dice(self.board, dc.Roll(concat(map(costs.get, kept)))), dc.Turn(kept))
        if len(self.turn) > 1:
            yield Play(reread_after(self.board, self.turn[0]), dc.Turn(self.turn[1:]))


def _are_right_targets(reached: dc.Board, written: list[str]) -> bool:
    """Whether they are the same as far as anyone can use them."""
    if not (isdistinct(written) and all(re.fullmatch("[a-h][36]", each) for each in written)):
        return False
    return usable_targets(replace(reached, targets=written)) == usable_targets(reached)  # type: ignore[arg-type]


def _parts(field: str, text: str) -> list[str]:
    if field == "targets":
        return sorted(re.findall("..?", text.lower().replace(",", "").strip("-")))
    if field == "rights":
        return sorted(text.strip("-"))
    return [text.lower() if field == "side" else text]
