"""What is left out of the comparison, and out of the questions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import dicechess as dc
from dicechess.model.layout import NO_SQUARES
from dicechess.notation.dfen import FIELD_NAMES
from dicechess.notation.turns import parse_names
from dicechess.oracle.cases.arising import are_targets_played, with_possible_counters
from dicechess.oracle.situations import SITUATIONS, Reach, holds, moments_in
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.request import Request
from dicechess.search.choice import cached_under

SMALL = 9  # no counter of any engine overflows here
IGNORABLE = {name: (name,) for name in (*VERBS, *SITUATIONS, "long-list", "dice")} | FIELD_NAMES


def ignored(names: Iterable[str] | str) -> frozenset[str]:
    """The names, with the fields that they stand for."""
    return parse_names(names, IGNORABLE, "ignore")


class Scope(NamedTuple):
    ignore: frozenset[str] = frozenset()
    max_clock: int | None = None
    any_position: bool = False

    @property
    def has_situations(self) -> bool:
        """Whether any situation is ignored.

        To rule one out of a big count would take longer than to count it.
        """
        return not self.ignore.isdisjoint(SITUATIONS)

    def trimmed(self, board: dc.Board) -> dc.Board:
        """`board` with nothing on it that is ignored, and with counters that may be asked."""
        board = self._ignoring(board) if self.ignore or self.max_clock else board
        return board if self.any_position else with_possible_counters(board)

    def _ignoring(self, board: dc.Board) -> dc.Board:
        clock = board.clock
        number = board.move_number
        if self.max_clock:
            clock = min(clock, max(0, self.max_clock - 3))
            number = min(number, self.max_clock - 1)
        return replace(
            board,
            rights=NO_SQUARES if "castling" in self.ignore else board.rights,
            targets=NO_SQUARES if "en-passant" in self.ignore else board.targets,
            clock=min(clock, SMALL) if "clock" in self.ignore else clock,
            move_number=max(1, min(number, SMALL) if "move-number" in self.ignore else number),
        )

    def allows(self, request: Request) -> bool:
        board = request.board
        plies = len(request.reach.plies)
        highest = max(board.clock + plies * (board.rules.dice or 1), board.move_number + plies)
        situations = self.ignore.intersection(SITUATIONS)
        return not (
            request.verb in self.ignore
            or self.trimmed(board) != board
            or highest > (self.max_clock or highest)
            or not (self.any_position or are_targets_played(board))
            or ("long-list" in self.ignore and request.is_long())
            or (situations and cached_under(board.rules, _can_meet)(situations, request.reach))
        )


def _can_meet(names: frozenset[str], reach: Reach) -> bool:
    return any(holds(name, *each) for each in moments_in(reach) for name in names)
