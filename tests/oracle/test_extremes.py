"""Each quantity by which an engine might size a buffer is asked near its most, in both colours."""

from collections import Counter
from functools import cache

import pytest
from helpers import mostly_long, script

import dicechess as dc
from dicechess import oracle
from dicechess.notation.targets import usable_targets
from dicechess.oracle.verbs.protocol import parse_request


@cache
def asked(verb):
    """The requests of a default run, up to the end of the corner cases."""
    found = []

    def engine(line):
        if not line.startswith(verb):
            return "unsupported"
        found.append(parse_request(line, dc.DICE))
        return f"ok {found[-1].answer()}"

    assert oracle.diff(engine, cases=190).passed
    return found


def moves(request):
    return [dc.parse_move(each) for each in request.answer().split()]


def most_of_a_kind(request):
    kinds = Counter(dc.pieces(request.board).values())
    return max(count for each, count in kinds.items() if each.color is request.board.side)


QUANTITIES = [
    ("pseudo", lambda request: len(dc.dfen(request.board).split()[0]), 71),
    ("pseudo", lambda request: len(moves(request)), 218),
    ("pseudo", lambda r: sum(bool(dc.piece_at(r.board, m.target)) for m in moves(r)), 64),
    ("pseudo", lambda request: sum(bool(move.promotion) for move in moves(request)), 48),
    ("pseudo", most_of_a_kind, 10),
    ("pseudo", lambda request: len(usable_targets(request.board)), 3),
    ("attackers", lambda request: len(request.answer().split()), 15),
]


@pytest.mark.parametrize(("verb", "measure", "least"), QUANTITIES)
def test_a_quantity_is_asked_near_its_most(verb, measure, least):
    for color in (dc.WHITE, dc.BLACK):
        assert max(measure(each) for each in asked(verb) if each.board.side is color) >= least


@pytest.mark.parametrize("fault", ["mate-is-a-line", "stalemate-is-a-line"])
@pytest.mark.parametrize("protocol", mostly_long(zip(["uci", "perftree"]), 2))
def test_the_first_counts_cross_a_mate_and_a_stalemate(protocol, fault):
    engine = script("tests/engines/divider.py", protocol, fault)
    assert oracle.diff(engine, protocol=protocol, cases=4).findings
