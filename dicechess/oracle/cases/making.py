"""Make the cases of a run. Each is a pure function of its seed and number, whoever computes it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import repeat
from math import ceil, inf
from random import Random
from typing import Any

from toolz import unique

import dicechess as dc
from dicechess.games.throwing import start_for
from dicechess.model.board import with_dice
from dicechess.model.layout import NO_SQUARES
from dicechess.oracle.cases.corners import (
    LONG_LIST_CORNER,
    WIDE_CORNER,
    corner_boards,
    lines_across_turns,
    requests_about_extremes,
    twin_boards,
)
from dicechess.oracle.cases.coverage import rules_in_play
from dicechess.oracle.cases.crowds import crowded, requests_about_a_crowd
from dicechess.oracle.cases.plan import Case, Given, Plan, Question, Source
from dicechess.oracle.cases.played import requests_of_a_game
from dicechess.oracle.cases.positions import is_fair, position
from dicechess.oracle.cases.published import known_answer, ladder
from dicechess.oracle.cases.twins import each_form, twins_of
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.counts import Perft
from dicechess.oracle.verbs.dice_and_turns import useful_roll, with_fewer_dice_for
from dicechess.oracle.verbs.moves import FirstMoves, WholeTurns
from dicechess.oracle.verbs.request import Request
from dicechess.oracle.verbs.successors import Successors
from dicechess.rules.rolling import awaits_roll
from dicechess.rules.victory import is_king_taken
from dicechess.search.choice import winning_turns
from dicechess.system.executors import process_pool, run_in_order

MOST_LINES = 200_000  # of a count that the rules work out before an engine is asked
FEW_LINES = 5000  # any engine is asked these
MOST_SECONDS = 20  # for such a count, whose file may be wrong
WITH_A_GAME = range(30, 10**15, 6)  # small cases come first, since their findings are smaller
TWIN_SHARE = 0.15


def sources(rules: dc.Rules, corners: bool, any_position: bool) -> Iterator[Given | None]:
    """The corner cases, and then None for each position to be generated."""
    if corners:
        yield from map(Given, corner_boards(rules, any_position))
        if rules.dice == 3:
            yield asking([WholeTurns(dc.parse(f"{LONG_LIST_CORNER} QQQ", rules=rules))])
        yield from (asking(each_form(board), has_twins=True) for board in twin_boards(rules))
        yield from map(asking, lines_across_turns(rules))
        yield from map(asking, requests_about_extremes(rules))
        yield Given(start_for(rules, 0), is_the_ladder=True)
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
    if given:
        case = _climbing(plan, given) if given.is_the_ladder else _of_given(plan, given, seed)
    else:
        case = _generated(plan, seed, number in WITH_A_GAME)
    if plan.has_crowds and (crowd := crowded(plan.rules, plan.seed, number)):
        more = plan.questions(requests_about_a_crowd(crowd, plan.verbs - plan.scope.ignore), set())
        return replace(case, questions=case.questions + more)
    return case


def _climbing(plan: Plan, given: Given) -> Case:
    """Big lists, and counts in rising size."""
    rungs: list[tuple[Request, int]] = [
        (request, lines)
        for request, lines in ladder(plan.rules)
        if lines <= MOST_LINES or (known_answer(request) and not plan.scope.has_situations)
    ]
    if plan.rules.dice == 3:
        rungs.insert(0, (Successors(dc.parse(WIDE_CORNER, rules=plan.rules)), 25_000))
    questions = plan.sized(each for each in rungs if is_fair(each[0].board))
    return Case(given.board, tuple(_and_back(questions)))


def _and_back(counts: Iterable[Question]) -> Iterator[Question]:
    """Ask each board's first count again after a deeper one.

    A table may serve a shallow count from a deeper one, so each board's first comes again.
    """
    first: dict[dc.Board, Question] = {}
    for question in counts:
        yield question
        if first.setdefault(question.request.board, question) != question:
            yield first[question.request.board]


def _generated(plan: Plan, seed: str, has_a_game: bool) -> Case:
    rng = Random(seed)
    scope = plan.scope
    # Short lists are cheap. Now and then a long one may overflow a buffer.
    most_turns = 10_000 if rng.random() < 0.05 else 2500
    board = with_fewer_dice_for(most_turns, position(rng, plan.rules, scope.any_position), rng)
    may_finish = rng.random() < 0.05 and "finished" not in scope.ignore
    if may_finish and (win := next(winning_turns(board), None)):
        won = dc.play(board, win)
        targets = won.targets if scope.any_position else NO_SQUARES
        board = with_dice(replace(won, targets=targets, moved=NO_SQUARES), board.dice)
    board = scope.trimmed(board)
    requests = plan.requests_about(board, seed, False)
    questions = plan.questions(unique(requests), rules_in_play(board))
    for question in rng.sample(questions, ceil(TWIN_SHARE * len(questions))):
        questions += plan.with_a_twin(question, rng.choice(list(twins_of(question.request))))
    game = requests_of_a_game(plan.rules, rng) if has_a_game else ()
    return Case(board, questions + plan.sized(game))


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
    in_play = set() if awaits_roll(board) else rules_in_play(board)
    named = frozenset(each.request for each in stated)
    questions = plan.questions(unique(each for each in own if each not in named), in_play)
    stated = [each._replace(rules=frozenset(each.request.tests(in_play))) for each in stated]
    if not given.only_stated:
        stated = list(_and_back(sorted(stated, key=lambda each: int(each.answer))))
    questions += tuple(stated)
    for question in questions if given.has_twins else ():
        for twins in twins_of(question.request):
            questions += plan.with_a_twin(question, twins)
    case = Case(board, questions, notes, is_pinned=given.is_pinned)
    return replace(case, stated=named, counts=(*read, *skipped)) if read else case


def _stated(plan: Plan, given: Given) -> tuple[list[Question], tuple[str, ...], list[str]]:
    """The questions of a file, notes on its wrong answers, and why any count is skipped."""
    questions, notes, skipped = [], [], []
    for request, stated in given.stated:
        lines = int(stated) if isinstance(request, Perft) and stated and stated.isdecimal() else 0
        if (lines > MOST_LINES and plan.scope.has_situations) or not plan.allows(request):
            skipped.append("unsupported or ignored")
            notes += [f"{given.place}: left out: {request}"] if given.is_pinned else []
        elif (right := _right_answer(request, lines, is_doubtful=bool(notes))) is None:
            skipped.append("too big for the rules, in a file that they contradict")
        else:
            size = int(right) if lines else 0
            questions.append(Question(request, right, size=size if size > FEW_LINES else 0))
            if stated is not None and stated != right:
                what = f"the file's answer to '{request}'"
                claim = f"{given.place}: {what} is not that of these rules"
                notes.append(f"{claim} ({stated}, not {right})" if right.isdecimal() else claim)
    return questions, tuple(notes), skipped


def _right_answer(request: Request, stated: int, is_doubtful: bool) -> str | None:
    """The answer to expect, or None if there is none to trust.

    Of a big count, the file's word is taken until an engine disagrees.
    """
    if known := known_answer(request):
        return known
    if stated > MOST_LINES:
        return None if is_doubtful else str(stated)
    with suppress(TimeoutError):
        return request.answer_within(MOST_SECONDS if stated else inf)
    return None
