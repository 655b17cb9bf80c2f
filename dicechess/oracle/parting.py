"""Where a list of moves or turns parts from the right one: the first micro-move that differs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from toolz import groupby, unique

import dicechess as dc
from dicechess.castling import castle_of, castles_from, hindrance
from dicechess.layout import king_square, pieces
from dicechess.maximum import spare_dice
from dicechess.move import Moves
from dicechess.oracle import traits
from dicechess.oracle.symptoms import Difference, Kind, Symptom, Traits
from dicechess.rules import Rule
from dicechess.slide import rays
from dicechess.validate import broken_rule

if TYPE_CHECKING:
    from dicechess.oracle.verbs.moves import Lines

MOST_SAMPLED = 150  # of the lines of a right answer, as evidence
LONG_LISTS = (256, 1024, 4096)


class Walk:
    """The lines of one answer, which share their first moves and so the work on them."""

    def __init__(self, request: "Lines", size: int) -> None:
        self.request = request
        self.context = request.circumstances().union(
            [f"list={each}+" for each in LONG_LISTS if size > each],
            ["about=moves", *["looks=ahead"] * request.looks_ahead],
        )
        self.boards, self.traits = cache(self._boards), cache(self._traits)

    def line(self, item: str) -> Moves:
        """A suffix that is no promotion at all is read as one to a king."""
        words = item.split(",") if item != "pass" else []
        return (*self.request.begun, *map(_move, words))

    def _boards(self, line: Moves) -> list[dc.Board]:
        if not line:
            return traits.trail(self.request.board, ())
        before = self.boards(line[:-1])
        return [*before, traits.trail(before[-1], line[-1:])[-1]]

    def _traits(self, line: Moves, is_valid: bool = True) -> Traits:
        return self.context | traits.of_move(self.boards(line[:-1]), line, is_valid=is_valid)

    def of_legal(self, line: Moves, first: int) -> tuple[Traits, ...]:
        """The traits of each move of a legal line, from the `first` on."""
        *others, last = (self.traits(line[:end]) for end in range(first + 1, len(line) + 1))
        return (*others, last | self.request.outlook(self.boards(line), line))

    def refusal(self, line: Moves) -> tuple[Kind, Moves] | None:
        """The rule that the first invalid move of `line` breaks, and the line up to it."""
        for end, move in enumerate(line):
            board = self.boards(line[:end])[-1]
            rule = broken_rule(board, move)
            if rule and (self.request.looks_ahead or rule is not Rule.SELF_CHECK):
                castle = castle_of(board, move) if rule is Rule.CASTLING else None
                why = (hindrance(board, castle) or "unpaid").split()[-1] if castle else ""
                return ("extra", rule, why), line[: end + 1]
        return None


@cache
def _move(word: str) -> dc.Move:
    with suppress(dc.ParseError):
        return dc.parse_move(word)
    return dc.parse_move(word[:4])._replace(promotion=dc.KING)


def _beginnings(items: Iterable[str]) -> set[str]:
    return {item.rsplit(",", cut)[0] for item in items for cut in range(3)}


def symptoms(request: "Lines", difference: Difference) -> Iterator[Symptom]:
    """A move too many or too few also shifts the maximum. What follows from that is left out."""
    legal, given = set(difference.expected.split()), set(difference.actual.split())
    walk, board = Walk(request, len(legal)), request.board
    lines = {item: walk.line(item) for item in difference.extra if item not in legal}
    refusals = groupby(lambda item: walk.refusal(lines[item]), lines)
    too_short = refusals.pop(None, [])
    for (kind, line), items in refusals.items():
        yield Symptom(difference, kind, (walk.traits(line, False),), tuple(items), board, line)
    invalid = [item for items in refusals.values() for item in items]
    lacking = _not_displaced(walk, difference.missing, invalid)
    shared, start = _beginnings(given), len(request.begun)

    def parting(item: str) -> str:
        return min(_beginnings([item]) - shared, key=len, default=item)

    for first, items in groupby(parting, [item for item in lacking if item != "pass"]).items():
        line = walk.line(min(items, key=len))
        suspects = walk.of_legal(line, start + first.count(","))
        yield Symptom(difference, ("missing",), suspects, tuple(items), board, line)
    if "pass" in lacking and not too_short:
        yield Symptom(difference, ("extra", Rule.MAX_DICE, "no pass"), (walk.context,), ("pass",))
    if too_short and not (difference.missing and _lacks_the_maximum(walk, legal & given)):
        item = min(too_short, key=len)
        kind = ("extra", Rule.MAX_DICE, _why_too_short(walk, lines[item]))
        yield Symptom(difference, kind, (walk.context,), tuple(too_short), board, lines[item])


def _not_displaced(walk: Walk, missing: tuple[str, ...], invalid: list[str]) -> list[str]:
    """The missing items, but for those that an invalid move has lengthened, outdone or replaced."""
    lengthened, squares = _beginnings(invalid), {item[:4] for item in invalid if "," not in item}
    can_be_outdone = walk.request.looks_ahead and spare_dice(walk.request.board)
    if invalid and can_be_outdone:
        return []
    respelled = {_unpromoted(item) for item in lengthened} | squares
    return [
        item
        for item in missing
        if item not in lengthened and not (invalid and item == "pass")
        if _unpromoted(item) not in respelled
    ]


def _unpromoted(item: str) -> str:
    return ",".join(word[:4] for word in item.split(","))


def _lacks_the_maximum(walk: Walk, agreed: set[str]) -> bool:
    """Whether the engine stops short only because it does not know the moves that go further."""
    if not walk.request.has_whole_turns:
        return True
    spare = spare_dice(walk.request.board)
    return not any(len(walk.boards(walk.line(item))[-1].dice) == spare for item in agreed)


@lru_cache(maxsize=1)
def of_all_turns(board: dc.Board) -> Traits:
    king, turns = king_square(board, board.side.other), islice(dc.legal_turns(board), 200)
    only_wins = all(turn and turn[-1].target == king for turn in turns)
    return frozenset(["only_wins=True"] * only_wins)


def _why_too_short(walk: Walk, line: Moves) -> str:
    if of_all_turns(walk.request.board):
        return "only wins go further"
    if not line:
        return "pass"
    can_go_on = walk.request.has_whole_turns and dc.dice_moves(walk.boards(line)[-1])
    return "could go on" if can_go_on else "dead end"


def _sampled(walk: Walk) -> list[Moves]:
    items = list(map(str, islice(walk.request.items(), 10 * MOST_SAMPLED)))
    return [walk.line(item) for item in items[:: len(items) // MOST_SAMPLED + 1]]


def chances_to_omit(request: "Lines") -> Iterator[tuple[Kind, Traits]]:
    walk = Walk(request, 0)
    for line in filter(None, _sampled(walk)):
        yield from ((("missing",), each) for each in walk.of_legal(line, len(request.begun)))


def chances_to_add(request: "Lines") -> Iterator[tuple[Kind, Traits]]:
    """Moves that fail by a little, where the maximum would not have hidden them."""
    walk, board = Walk(request, 0), request.board
    starts = [request.begun]
    if board.targets or board.rights:
        starts += islice(unique(line[:-1] for line in _sampled(walk)), 25)
    for start in unique(starts):
        now = walk.boards(start)[-1]
        for move in _near_misses(now, pawns_only=bool(start)):
            is_last = len(now.dice) <= (2 if castle_of(now, move) else 1)
            if (is_last or not request.looks_ahead) and (found := walk.refusal((*start, move))):
                yield found[0], walk.traits(found[1], False)


def _near_misses(board: dc.Board, pawns_only: bool) -> Iterator[dc.Move]:
    for origin, piece in pieces(board):
        if piece.color is board.side and piece.kind in (board.dice or [piece.kind]):
            yield from castles_from(board, origin)
            for ray in (
                rays(board.rules, piece, origin) if piece.kind is dc.PAWN or not pawns_only else ()
            ):
                yield from (dc.Move(origin, step.target) for step in ray)
