"""Where cases come from. Each is a pure function of its seed and number, whoever computes it."""

from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, repeat
from random import Random

from toolz import concat, partition_all

import dicechess as dc
from dicechess.board import awaits_roll, with_dice
from dicechess.facade.wins import winning_turns
from dicechess.layout import is_over
from dicechess.oracle.corners import corner_boards
from dicechess.oracle.positions import position
from dicechess.oracle.protocol import Request, answer
from dicechess.oracle.questions import Case, case_of, requests_about, useful_roll, with_at_most
from dicechess.parallel.executors import process_pool, run_in_order

MOST_LINES = 200_000  # of a perft that a file asks for


@dataclass(frozen=True)
class Given:
    """A position that is not generated. `stated` is what its file says that the answers are."""

    board: dc.Board
    place: str = ""
    stated: tuple[tuple[Request, str | None], ...] = ()
    only_stated: bool = False


def sources(rules: dc.Rules, corners: bool) -> Iterator[Given | None]:
    """The corner cases, and then None for each position to be generated."""
    return chain(map(Given, corner_boards(rules) if corners else ()), repeat(None))


def make_cases(
    given: Iterable[Given | None],
    rules: dc.Rules,
    seed: int,
    verbs: Collection[str],
    count: int | None,
    jobs: int,
) -> Generator[Case, None, None]:
    batches = partition_all(1 if jobs == 1 else 4, islice(enumerate(given), count))
    with process_pool(jobs) as pool:
        yield from concat(
            run_in_order(pool, partial(_batch, rules, seed, verbs), batches, 2 * jobs)
        )


def _batch(
    rules: dc.Rules, seed: int, verbs: Collection[str], batch: Sequence[tuple[int, Given | None]]
) -> list[Case]:
    return [
        _of_given(given, f"{seed} {number}", verbs)
        if given
        else _generated(rules, f"{seed} {number}", verbs)
        for number, given in batch
    ]


def _generated(rules: dc.Rules, seed: str, verbs: Collection[str]) -> Case:
    chance = Random(seed)
    # Short lists are cheap. Now and then a long one may overflow a buffer.
    most_turns = 10_000 if chance.random() < 0.05 else 2500
    board = with_at_most(most_turns, position(chance.randrange, rules), chance)
    if chance.random() < 0.05 and (win := next(winning_turns(board), None)):
        board = with_dice(dc.play(board, win), board.dice)
    return case_of(board, requests_about(board, seed, verbs, thorough=False))


def _of_given(given: Given, seed: str, verbs: Collection[str]) -> Case:
    board = given.board
    if board.rules.self_check and (is_over(board) or dc.in_check(board, board.side.other)):
        note = f"{given.place}: skipped, since the waiting king is attacked or gone"
        return Case(board, (), frozenset(), (note,))
    requests, notes = _stated(given)
    if awaits_roll(board):
        if not given.only_stated:
            requests += [Request("moves", with_dice(board, roll)) for roll in dc.rolls(board.rules)]
        board = with_dice(board, useful_roll(board, board.side, 3, Random(seed)))
    if not given.only_stated:
        requests = requests_about(board, seed, verbs, thorough=True) + requests
    return case_of(board, [request for request in requests if request.verb in verbs], notes)


def _stated(given: Given) -> tuple[list[Request], tuple[str, ...]]:
    """The requests that a file makes. The rules judge, so a wrong answer in it earns a note."""
    requests: list[Request] = []
    notes: tuple[str, ...] = ()
    for request, stated in given.stated:
        # An EPD line goes ever deeper: stop where it gets too big, or cannot be trusted to say so.
        if not given.only_stated and (notes or int(stated or 0) > MOST_LINES):
            break
        requests.append(request)
        if stated is not None and stated != answer(request):
            notes = (f"{given.place}: the file's answer to '{request}' is not that of these rules",)
    return requests, notes
