"""Where cases come from. Each is a pure function of its seed and number, whoever computes it."""

from collections.abc import Generator, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, repeat
from math import ceil
from random import Random
from typing import Any, NamedTuple

from toolz import unique

import dicechess as dc
from dicechess.laws.chance import awaits_roll
from dicechess.laws.victory import is_king_taken
from dicechess.oracle.cases.corners import (
    LONG_LIST_CORNER,
    corner_boards,
    lines_across_turns,
    twin_boards,
)
from dicechess.oracle.cases.coverage import rules_in_play
from dicechess.oracle.cases.crowds import crowded, requests_about_a_crowd
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.cases.positions import is_fair, position
from dicechess.oracle.cases.twins import each_form, twins_of
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.counts import Perft
from dicechess.oracle.verbs.dice_and_turns import useful_roll, with_at_most
from dicechess.oracle.verbs.moves import FirstMoves, WholeTurns
from dicechess.oracle.verbs.request import Request
from dicechess.parallel.executors import process_pool, run_in_order
from dicechess.search.choice import winning_turns
from dicechess.state.board import with_dice
from dicechess.state.layout import NO_SQUARES

MOST_LINES = 200_000  # of a perft that a file asks for
SPARE_SHARE = 0.1
TWIN_SHARE = 0.15
MOST_TWINS_TRIED = 4


@dataclass(frozen=True)
class Given:
    """A position that is not generated. `stated` is what its file says that the answers are."""

    board: dc.Board
    place: str = ""
    stated: tuple[tuple[Request, str | None], ...] = ()
    only_stated: bool = False
    is_pinned: bool = False  # the user wants just these requests judged
    has_twins: bool = False


Source = Given | dc.ParseError | None  # a line that cannot be read, or a position to generate


class Question(NamedTuple):
    request: Request
    answer: str
    rules: frozenset[str]  # those that it tests


@dataclass(frozen=True)
class Case:
    """A position, and the right answer to each request about it."""

    board: dc.Board
    questions: tuple[Question, ...] = ()
    notes: tuple[str, ...] = ()
    stated: frozenset[Request] = frozenset()  # the counts that its file gives, and that are asked
    counts: tuple[str, ...] = ()  # "read" for each count of its file, and why any is skipped
    is_pinned: bool = False


@dataclass(frozen=True)
class Plan:
    """All that decides the cases of a run."""

    rules: dc.Rules
    seed: int
    verbs: frozenset[str]
    scope: Scope
    has_crowds: bool = False  # whether each case brings a crowded board along

    def allows(self, request: Request) -> bool:
        return request.verb in self.verbs and self.scope.allows(request)

    def requests_about(self, board: dc.Board, seed: str, thorough: bool) -> Iterator[Request]:
        """Each verb has its own chance, so that leaving one out changes no other."""
        for verb, kind in VERBS.items():
            is_spare = kind.is_extra and WholeTurns.verb in self.verbs and not thorough
            chance = Random(f"{seed} {verb}")
            if verb in self.verbs and not (is_spare and chance.random() > SPARE_SHARE):
                yield from kind.about(board, chance, thorough)

    def questions(self, requests: Iterable[Request], in_play: Set[str]) -> tuple[Question, ...]:
        asked = filter(self.allows, requests)
        return tuple(Question(one, one.answer(), frozenset(one.tests(in_play))) for one in asked)

    def with_a_twin(self, question: Question, twins: Iterable[Request]) -> tuple[Question, ...]:
        """`question` again, and then the first of its twins that has another answer."""
        for twin in islice((each for each in twins if is_fair(each.board)), MOST_TWINS_TRIED):
            with suppress(dc.IllegalMove):
                found = self.questions([twin], set())
                if found and found[0].answer != question.answer:
                    return question, *found
        return ()


def sources(rules: dc.Rules, corners: bool, any_position: bool) -> Iterator[Given | None]:
    """The corner cases, and then None for each position to be generated."""
    if corners:
        yield from map(Given, corner_boards(rules, any_position))
        if rules.dice == 3:
            yield asking([WholeTurns(dc.parse(f"{LONG_LIST_CORNER} QQQ", rules=rules))])
        yield from (asking(each_form(board), has_twins=True) for board in twin_boards(rules))
        yield from map(asking, lines_across_turns(rules))
    yield from repeat(None)


def asking(requests: Sequence[Request], **how: Any) -> Given:
    stated = tuple((request, None) for request in requests)
    return Given(requests[0].board, stated=stated, only_stated=True, **how)


def make_cases(given: Iterable[Source], plan: Plan, jobs: int) -> Generator[Case, None, None]:
    with process_pool(jobs) as pool:
        yield from run_in_order(pool, partial(_case, plan), enumerate(given), 8 * jobs)


def _case(plan: Plan, numbered: tuple[int, Source]) -> Case:
    number, given = numbered
    if isinstance(given, dc.ParseError):
        raise given
    seed = f"{plan.seed} {number}"
    case = _of_given(plan, given, seed) if given else _generated(plan, seed)
    if plan.has_crowds and (crowd := crowded(plan.rules, plan.seed, number)):
        more = plan.questions(requests_about_a_crowd(crowd, plan.verbs - plan.scope.ignore), set())
        return replace(case, questions=case.questions + more)
    return case


def _generated(plan: Plan, seed: str) -> Case:
    chance = Random(seed)
    scope = plan.scope
    # Short lists are cheap. Now and then a long one may overflow a buffer.
    most_turns = 10_000 if chance.random() < 0.05 else 2500
    board = with_at_most(most_turns, position(chance, plan.rules, scope.any_position), chance)
    may_finish = chance.random() < 0.05 and "finished" not in scope.ignore
    if may_finish and (win := next(winning_turns(board), None)):
        won = dc.play(board, win)
        targets = won.targets if scope.any_position else NO_SQUARES
        board = with_dice(replace(won, targets=targets, moved=NO_SQUARES), board.dice)
    board = scope.trimmed(board)
    requests = plan.requests_about(board, seed, False)
    questions = plan.questions(unique(requests), rules_in_play(board))
    for question in chance.sample(questions, ceil(TWIN_SHARE * len(questions))):
        questions += plan.with_a_twin(question, chance.choice(list(twins_of(question.request))))
    return Case(board, questions)


def _of_given(plan: Plan, given: Given, seed: str) -> Case:
    board = plan.scope.trimmed(given.board)
    requests = list[Request]()
    read = [] if given.only_stated else ["read"] * len(given.stated)
    plan = replace(plan, verbs=frozenset(VERBS)) if given.is_pinned else plan
    is_chess = board.rules.self_check and not (board.rules.king_capture_wins or board.rules.dice)
    if is_chess and (is_king_taken(board) or dc.in_check(board, board.side.other)):
        note = f"{given.place}: skipped, since the waiting king is attacked or gone"
        return Case(board, notes=(note,), counts=(*read, *["an impossible position"] * len(read)))
    if awaits_roll(board) and not given.only_stated:
        requests += (FirstMoves(with_dice(board, roll)) for roll in dc.chances(board))
        board = with_dice(board, useful_roll(board, board.side, 3, Random(seed)))
    stated, notes, skipped = _stated(plan, given)
    own = () if given.only_stated else (*plan.requests_about(board, seed, True), *requests)
    asked = [*unique(each for each in own if each not in stated), *stated]
    questions = plan.questions(asked, set() if awaits_roll(board) else rules_in_play(board))
    for question in questions if given.has_twins else ():
        for twins in twins_of(question.request):
            questions += plan.with_a_twin(question, twins)
    case = Case(board, questions, notes, is_pinned=given.is_pinned)
    return replace(case, stated=frozenset(stated), counts=(*read, *skipped)) if read else case


def _stated(plan: Plan, given: Given) -> tuple[list[Request], tuple[str, ...], list[str]]:
    """The requests that a file makes, notes on its wrong answers, and why any count is skipped."""
    requests = []
    notes = []
    skipped = []
    for request, stated in given.stated:
        if not plan.allows(request):
            skipped.append("unsupported or ignored")
            notes += [f"{given.place}: left out: {request}"] if given.is_pinned else []
        elif not given.only_stated and not _is_affordable(request, int(stated or 0)):
            skipped.append(f"more than {MOST_LINES:,} lines")
        else:
            requests.append(request)
            if stated is not None and stated != (right := request.answer()):
                what = f"the file's answer to '{request}'"
                claim = f"{given.place}: {what} is not that of these rules"
                notes.append(f"{claim} ({stated}, not {right})" if right.isdecimal() else claim)
    return requests, tuple(notes), skipped


def _is_affordable(count: Request, stated: int) -> bool:
    """The file may be wrong, or of another game, so the growth of smaller counts decides too."""
    assert isinstance(count, Perft)
    lines = [1]
    while stated <= MOST_LINES and len(lines) < count.depth:
        lines.append(int(replace(count, depth=len(lines)).answer()))
        if lines[-1] ** 2 > 5 * MOST_LINES * max(1, lines[-2]):
            return False
    return stated <= MOST_LINES
