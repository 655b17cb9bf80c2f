"""From a wrong count down to the first line that differs."""

import time
from collections.abc import Iterator
from dataclasses import replace

import dicechess as dc
from dicechess.board import with_dice
from dicechess.layout import is_over
from dicechess.oracle.comparing import Disagreement, Examiner, compare_lists
from dicechess.oracle.engines import DividingEngine
from dicechess.oracle.protocol import Request, answer, tree_of


def descend(examiner: Examiner, found: Disagreement, deadline: float) -> Disagreement:
    """The simplest part of a count on which the engine is wrong too; else the count itself."""
    if found.request.verb == "moves" and len(found.request.board.dice) > 1:
        return examiner.check(found.request._replace(verb="turns")) or found  # they tell more
    if found.request.verb not in ("perft", "odds") or found.is_refusal:
        return found
    if isinstance(examiner.engine, DividingEngine):
        return _follow_divide(examiner, examiner.engine, found, found.request.board, ())
    for part in _parts(found.request):
        if time.monotonic() > deadline:
            break
        if deeper := examiner.check(part):
            return descend(examiner, deeper, deadline)
    return found


def _parts(request: Request) -> Iterator[Request]:
    """The requests whose answers make up this count."""
    board = request.board
    if request.verb == "odds":
        yield from (Request("turns", with_dice(board, roll)) for roll in dc.rolls(board.rules))
        return
    root = tree_of(board, request.argument)
    if not root.depth or is_over(board):
        return
    if root.kind == "chance" and not root.rolls:
        yield from (Request("perft", root[roll].board, request.argument) for roll in root)
        return
    rolled = root[root.rolls[0]].board if root.rolls else board
    yield from (Request(verb, rolled) for verb in ("moves", "turns"))
    rest = ",".join(map(str, root.rolls[1:])) if root.rolls else str(root.depth - 1)
    for turn in dc.legal_turns(rolled) if root.depth > 1 else ():
        yield Request("play", rolled, str(turn))
        if not is_over(after := dc.play(rolled, turn)):
            yield Request("perft", after, rest)


def _follow_divide(
    examiner: Examiner,
    engine: DividingEngine,
    found: Disagreement,
    board: dc.Board,
    line: tuple[str, ...],
) -> Disagreement:
    """The engine makes the moves of `line` itself, so a fault in making them stays in sight."""
    depth = int(found.request.argument) - len(line)
    counts, _ = engine.divide(found.request.board, line, depth)
    listing = Request("moves", board)
    if wrong := compare_lists(listing, answer(listing), [move for move, _ in counts]):
        return examiner.check(listing) or replace(wrong, request=found.request, line=line)
    for move, count in sorted(counts) if depth > 1 else ():
        after = dc.step(board, move)
        if count != dc.perft(after, depth=depth - 1):
            return _follow_divide(examiner, engine, found, after, (*line, move))
    return replace(found, line=line)
