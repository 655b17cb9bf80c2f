"""Each thing that is wrong in a wrong answer, with the moves that lead to it."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property, reduce
from itertools import islice

from toolz import unique

import dicechess as dc
from dicechess.model.board import is_begun
from dicechess.model.move import Moves
from dicechess.oracle.report import Failure
from dicechess.oracle.situations import COMMON, met_in
from dicechess.oracle.verbs.attackers import Attackers
from dicechess.oracle.verbs.dice_and_turns import boards_along
from dicechess.oracle.verbs.legal import Legal
from dicechess.oracle.verbs.moves import FirstMoves, Next, Pseudo
from dicechess.oracle.verbs.play import Play
from dicechess.oracle.verbs.request import Difference, Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.rules.victory import is_king_taken
from dicechess.system.failures import EngineFailed
from dicechess.validate import broken_rule

MOST_MISSING = 100  # of one list, the lines that are looked at
BUFFERS = [2**bits - spare for bits in range(7, 25) for spare in (0, 1)]


class ErrorKind(Enum):
    """How an answer is wrong."""

    INVALID = auto()  # a line has a move that the rule in `subject` refuses
    MISSING = auto()
    SHORT = auto()  # a line is valid, but spends too few dice
    ACCEPTED = auto()  # a turn of valid moves is called legal, and breaks the rule in `subject`
    REPEATED = auto()
    CUT_SHORT = auto()  # the list stops at the size of a buffer
    ATTACKERS = auto()
    FIELD = auto()  # of a DFEN, which is the `subject`
    COUNT = auto()
    REFUSAL = auto()


@dataclass(frozen=True)
class Breakdown:
    """The engine gave no answer at all."""

    request: Request
    error: EngineFailed
    stderr: str

    @property
    def manner(self) -> Hashable:
        return self.error.mishap, self.error.detail

    @property
    def failure(self) -> Failure:
        return Failure(str(self.error), str(self.request), self.stderr)


@dataclass(frozen=True)
class Symptom:
    difference: Difference
    way: ErrorKind
    subject: str = ""
    item: str = ""  # of a list, the one that is wrong
    moves: Moves = ()  # those of its line; only the last can be invalid

    @property
    def request(self) -> Request:
        return self.difference.request

    @property
    def manner(self) -> tuple[ErrorKind, str]:
        return self.way, self.subject

    @cached_property
    def boards(self) -> list[dc.Board]:
        """The board before each move, and after the last if that is valid."""
        valid = self.moves[:-1] if self.way is ErrorKind.INVALID else self.moves
        return boards_along(self.difference.board, valid)

    @property
    def mover(self) -> dc.Kind | None:
        """The kind of piece that the engine is wrong about, if it is just one."""
        is_one_piece = self.way is ErrorKind.ATTACKERS or (
            self.way is ErrorKind.MISSING and not self.moves[1:]
        )
        is_a_piece = is_one_piece and self.item != "pass"
        piece = dc.piece_at(self.boards[0], self.item[:2]) if is_a_piece else None
        return piece.kind if piece else None

    @property
    def lone_move(self) -> dc.Move | None:
        """The one move that is missing, where something rare may be the reason."""
        return self.moves[0] if self.mover and self.moves and self.rare else None

    @cached_property
    def situations(self) -> tuple[str, ...]:
        """Those of its moves, and of the positions where they are made."""
        before = [(board, None) for board in self.boards[: len(self.moves) or 1]]
        return met_in([*before, *zip(self.boards[:-1], self.moves, strict=False)])

    @property
    def rare(self) -> frozenset[str]:
        return frozenset(self.situations).difference(COMMON)


Trouble = Symptom | Breakdown


def symptoms_of(difference: Difference) -> Iterator[Symptom]:
    request = difference.request
    if difference.is_refusal:
        yield Symptom(difference, ErrorKind.REFUSAL)
    elif isinstance(request, Play):
        # With the pieces wrong, the other fields follow from the wrong move.
        for field in ("placement",) if "placement" in difference.fields else difference.fields:
            yield Symptom(difference, ErrorKind.FIELD, field, moves=request.turn)
    elif isinstance(request, Legal):
        yield _of_a_verdict(difference, request)
    elif _is_cut_short(difference):
        yield Symptom(difference, ErrorKind.CUT_SHORT)
    elif (difference.missing or difference.extra) and not isinstance(request, Successors):
        yield from _of_a_list(difference)
    else:
        item = next(iter(difference.missing + difference.extra), "")
        yield Symptom(difference, ErrorKind.COUNT, request.verb, item)


def _of_a_verdict(difference: Difference, request: Legal) -> Symptom:
    """The engine refuses a legal turn, or takes one with an invalid move, or too few dice."""
    turn = request.turn
    for played, move in enumerate(turn):
        if rule := broken_rule(boards_along(request.board, turn[:played])[-1], move):
            return Symptom(difference, ErrorKind.INVALID, rule, str(turn), turn[: played + 1])
    if error := request.refusal():
        return Symptom(difference, ErrorKind.ACCEPTED, error.rule, str(turn), turn)
    return Symptom(difference, ErrorKind.MISSING, "", str(turn), turn)


def _is_cut_short(found: Difference) -> bool:
    """Whether a list may have filled a buffer.

    So many items are right, and none is wrong, that the list may have filled a buffer.
    """
    return bool(found.missing) and not found.extra and found.actual.count(" ") + 1 in BUFFERS


def _of_a_list(difference: Difference) -> Iterator[Symptom]:
    request = difference.request
    right = set(difference.expected.split())
    extra = [item for item in difference.extra if item not in right]
    repeated = [item for item in difference.extra if item in right]
    if isinstance(request, Attackers):
        wrong = {"leaves out": difference.missing, "names": extra, "repeats": repeated}
        for does, items in wrong.items():
            yield from (Symptom(difference, ErrorKind.ATTACKERS, does, item) for item in items)
        return
    yield from (Symptom(difference, ErrorKind.REPEATED, item=item) for item in repeated[:1])
    yield from not_following(list(_of_lines(difference, sorted(extra, key=len))))


def not_following(found: list[Symptom]) -> list[Symptom]:
    """Leave out the symptoms that only follow from others.

    A move too many shifts the maximum, and so does one too few. What follows is left out.

    A line that leaves no die is legal under any maximum. Where only wins are missing, the maximum
    may be a fault of its own, since it counts those.
    """
    ways = (ErrorKind.INVALID, ErrorKind.MISSING, ErrorKind.SHORT)
    invalid, missing, short = ([each for each in found if each.way is way] for way in ways)
    if invalid:
        is_pseudo = isinstance(invalid[0].request, Pseudo)
        return invalid + [each for each in missing if is_pseudo or not each.boards[-1].dice]
    are_wins = all(is_king_taken(each.boards[-1]) for each in missing)
    return missing + short if are_wins else missing


def _of_lines(difference: Difference, extra: list[str]) -> Iterator[Symptom]:
    """The symptoms of a list of lines.

    Of the extra lines that go wrong at one move, the shortest stands for all.
    """
    request = difference.request
    board = difference.board
    begun = request.turn if isinstance(request, Next) else ()

    @cache
    def refusal(line: Moves) -> Symptom | None:
        """The symptom of a line's first invalid move."""
        if not line or (earlier := refusal(line[:-1])):
            return earlier if line else None
        before = boards_along(board, line[:-1])[-1]
        rule = broken_rule(before, line[-1])
        if not rule or (isinstance(request, Pseudo) and line[-1] in dc.dice_moves(before)):
            return None
        return Symptom(difference, ErrorKind.INVALID, rule, moves=line)

    def of_an_extra(item: str) -> Symptom:
        wrong = refusal(line := (*begun, *_line(item)))
        return replace(wrong or Symptom(difference, ErrorKind.SHORT, moves=line), item=item)

    yield from unique(map(of_an_extra, extra), lambda each: each.moves)
    for item in sorted(difference.missing, key=len)[:MOST_MISSING]:
        line = (*begun, *_line(item))
        whole = _completed(board, line) if isinstance(request, FirstMoves) else line
        yield Symptom(difference, ErrorKind.MISSING if line else ErrorKind.SHORT, "", item, whole)


def _line(item: str) -> Moves:
    return () if item == "pass" else tuple(map(_move, item.split(",")))


@cache
def _move(word: str) -> dc.Move:
    """Read an engine's move. A suffix that is no promotion at all is read as one to a king."""
    with suppress(dc.ParseError):
        return dc.parse_move(word)
    return dc.parse_move(word[:4])._replace(promotion=dc.KING)


def _completed(board: dc.Board, line: Moves) -> Moves:
    """A turn that makes these first moves legal: if it can be, one that takes no king."""
    reached = reduce(dc.step, line, board)
    rests = islice(dc.legal_turns(reached), 20) if is_begun(reached) else ()
    return (*line, *max(rests, key=len, default=()))
