"""What a case is made of, and all that decides which cases a run has."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

import dicechess as dc
from dicechess.oracle.cases.ignoring import Scope
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.cases.published import known_answer
from dicechess.oracle.verbs import VERBS
from dicechess.oracle.verbs.moves import WholeTurns
from dicechess.oracle.verbs.request import Request

SPARE_SHARE = 0.1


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
    is_the_ladder: bool = False  # it stands for the big counts


Source = Given | dc.ParseError | None  # a line that cannot be read, or a position to generate


class Question(NamedTuple):
    request: Request
    answer: str
    rules: frozenset[str] = frozenset()  # those that it tests
    size: int = 0  # about how many lines it takes, if it is only for an engine that is quick enough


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
        """The requests of each verb about a board.

        Each verb has its own chance, so that leaving one out changes no other.
        """
        for verb, kind in VERBS.items():
            is_spare = kind.is_extra and WholeTurns.verb in self.verbs and not thorough
            rng = Random(f"{seed} {verb}")
            if verb in self.verbs and not (is_spare and rng.random() > SPARE_SHARE):
                yield from kind.about(board, rng, thorough)

    def questions(self, requests: Iterable[Request], in_play: Set[str]) -> tuple[Question, ...]:
        asked = filter(self.allows, requests)
        return tuple(Question(one, one.answer(), frozenset(one.tests(in_play))) for one in asked)

    def sized(self, requests: Iterable[tuple[Request, int]]) -> tuple[Question, ...]:
        asked = (each for each in requests if self.allows(each[0]))
        return tuple(Question(one, known_answer(one) or one.answer(), size=n) for one, n in asked)

    def with_a_twin(self, question: Question, twins: Iterable[Request]) -> tuple[Question, ...]:
        """`question` again, and then the first of its twins that has another answer."""
        for twin in islice((each for each in twins if is_fair(each.board)), MOST_TWINS_TRIED):
            with suppress(dc.IllegalMove):
                found = self.questions([twin], set())
                if found and found[0].answer != question.answer:
                    return question, *found
        return ()
