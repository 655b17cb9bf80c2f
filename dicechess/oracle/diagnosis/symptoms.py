"""Each thing that is wrong in a wrong answer, with the moves that lead to it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from toolz import groupby

import dicechess as dc
from dicechess.board import is_begun
from dicechess.castling import castle_of, hindrance
from dicechess.layout import king_square
from dicechess.maximum import sequences
from dicechess.move import Moves
from dicechess.oracle.situations import COMMON, Moment, met_in
from dicechess.oracle.verbs import Attackers, FirstMoves, Lines, Play, Pseudo, Successors
from dicechess.oracle.verbs.play import how_it_differs
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.oracle.verbs.rolling import trail
from dicechess.rules import Rule
from dicechess.text.dfen import placement_field, rows
from dicechess.validate import broken_rule

# How it is wrong: `invalid`, `missing`, `short`, `repeated`, `attackers`, `field`, `count`,
# `refusal` or `failure`; and then any detail that no one fault can have two of.
Kind = tuple[str, ...]
MOST_SEQUENCES = 3000


@dataclass(frozen=True)
class Symptom:
    difference: Difference
    kind: Kind
    item: str = ""  # of a list, the one that is wrong
    moves: Moves = ()  # those of its line; only the last can be invalid
    is_pseudo_right: bool = False  # the engine's pseudo-legal moves on this board are

    @property
    def request(self) -> Request:
        return self.difference.request

    @cached_property
    def boards(self) -> list[dc.Board]:
        """The board before each move, and after the last if that is valid."""
        valid = self.moves[:-1] if self.kind[0] == "invalid" else self.moves
        return trail(self.difference.board, valid)

    def _moments(self) -> list[Moment]:
        made = [*self.moves[: len(self.boards) - 1], None]
        each = zip(self.boards[: len(self.moves) or 1], made, strict=False)
        return [(board, move) for board, made in each for move in (None, made)]

    @cached_property
    def situations(self) -> tuple[str, ...]:
        """Those of its last move; or, if it has none, of its position."""
        return met_in(self._moments()[-2:])

    @cached_property
    def earlier(self) -> tuple[str, ...]:
        """The situations of the moves before that."""
        return met_in(self._moments()[:-2])

    @property
    def rare(self) -> frozenset[str]:
        return frozenset(self.situations + self.earlier).difference(COMMON)


def symptoms_of(difference: Difference) -> Iterator[Symptom]:
    request = difference.request
    if difference.is_refusal:
        yield Symptom(difference, ("refusal",))
    elif isinstance(request, Play):
        # With the pieces wrong, the other fields follow from the wrong move.
        for field in ("placement",) if "placement" in difference.fields else difference.fields:
            kind = "field", field, how_it_differs(field, difference)
            yield Symptom(difference, kind, moves=request.turn)
    elif difference.missing or difference.extra:
        yield from _of_a_list(difference)
    else:
        yield Symptom(difference, ("count", request.verb))


def _of_a_list(difference: Difference) -> Iterator[Symptom]:
    request, right = difference.request, set(difference.expected.split())
    extra = [item for item in difference.extra if item not in right]
    repeated = [item for item in difference.extra if item in right]
    if isinstance(request, Attackers):
        ways = {"leaves out": difference.missing, "names": extra, "repeats": repeated}
        yield from (
            Symptom(difference, ("attackers", way), ways[way][0]) for way in ways if ways[way]
        )
        return
    yield from (Symptom(difference, ("repeated",), item) for item in repeated[:1])
    of_items = _of_placements if isinstance(request, Successors) else _of_lines
    found = list(of_items(difference, sorted(extra, key=len)))
    yield from _not_following(found, king_square(difference.board, difference.board.side.other))


def _not_following(found: list[Symptom], king: dc.Position | None) -> list[Symptom]:
    """A move too many shifts the maximum, and so does one too few. What follows is left out.

    Where only wins are missing, the maximum may be a fault of its own, since it counts those.
    """
    families = groupby(lambda each: each.kind[0], found)
    first = next((name for name in ("invalid", "missing", "count") if name in families), None)
    only_wins = first == "missing" and all(
        each.moves[-1].target == king for each in families[first]
    )
    return [*families.get(first, ()), *families.get("short", []) * (not first or only_wins)]


def _of_lines(difference: Difference, extra: list[str]) -> Iterator[Symptom]:
    request, board = difference.request, difference.board
    begun = request.begun if isinstance(request, Lines) else ()

    @cache
    def refusal(line: Moves) -> Symptom | None:
        """Of the first invalid move."""
        if not line or (earlier := refusal(line[:-1])):
            return earlier if line else None
        before = trail(board, line[:-1])[-1]
        rule = broken_rule(before, line[-1])
        if not rule or (isinstance(request, Pseudo) and line[-1] in dc.dice_moves(before)):
            return None
        castle = castle_of(before, line[-1]) if rule is Rule.CASTLING else None
        why = (hindrance(before, castle) or "unpaid").split()[-1] if castle else ""
        return Symptom(difference, ("invalid", rule, why), moves=line)

    for item in extra:
        wrong = refusal(line := (*begun, *_line(item)))
        yield Symptom(
            difference, wrong.kind if wrong else ("short",), item, wrong.moves if wrong else line
        )
    for item in sorted(difference.missing, key=len):
        line = (*begun, *_line(item))
        whole = _completed(board, line) if isinstance(request, FirstMoves) else line
        yield Symptom(difference, ("missing",) if line else ("short",), item, whole)


def _line(item: str) -> Moves:
    return () if item == "pass" else tuple(map(_move, item.split(",")))


@cache
def _move(word: str) -> dc.Move:
    """A suffix that is no promotion at all is read as one to a king."""
    with suppress(dc.ParseError):
        return dc.parse_move(word)
    return dc.parse_move(word[:4])._replace(promotion=dc.KING)


def _completed(board: dc.Board, line: Moves) -> Moves:
    """A turn that makes these first moves legal: if it can be, one that takes no king."""
    for move in line:
        board = dc.step(board, move)
    if not is_begun(board):
        return line
    return (*line, *max(islice(dc.legal_turns(board), 20), key=len))


def _of_placements(difference: Difference, extra: list[str]) -> Iterator[Symptom]:
    board = difference.board
    found = reversed(list(islice(sequences(board, board.dice), MOST_SEQUENCES)))
    ways = {placement_field(rows(each.reached)): each.moves for each in found}
    for family, items in (("missing", difference.missing), ("short", extra)):
        for item in items:
            kind = (family,) if item in ways else ("count", "successors")
            yield Symptom(difference, kind, item, ways.get(item, ()))
