"""`diff` asks only what can arise, hides nothing, and says what happened."""

from collections import Counter, defaultdict

import pytest
from elusive import LAME, LameEngine, MagicEngine, with_a_buffer
from faulty import Engine
from helpers import RULE_SETS, few_or_many, mostly_long

import dicechess as dc
from dicechess import oracle
from dicechess.notation.rule_sets import rules_text
from dicechess.oracle.cases.crowds import crowded
from dicechess.oracle.cases.positions import is_fair
from dicechess.oracle.verbs.protocol import read_request, reply


def only(verbs, engine=reply):
    return lambda line: engine(line) if line.split()[0] in verbs else "unsupported"


def could_arise(board):
    """By counting micro-moves, where the library plays them."""
    length = 1 if board.rules.one_move else board.rules.dice or 1
    spent = length - len(board.dice) if board.dice and length > 1 else 0
    moves = Counter()
    for file, rank in board.targets:
        maker, home = (dc.WHITE, 1) if rank == 2 else (dc.BLACK, 6)
        there = [dc.piece_at(board, (file, each)) for each in (rank, home)]
        moves.update([maker, *(piece.color for piece in there if piece)])
        has_an_enemy = any(piece and piece.color is not maker for piece in there)
        if there[1] == (maker, dc.PAWN) or (maker is board.side and has_an_enemy):
            return False
    turns = 2 * (board.move_number - 1) + (board.side is dc.BLACK)
    since = length - len(board.targets) if board.targets else length * turns
    return (
        moves[board.side] <= spent
        and moves[board.side.other] <= min(turns, 1) * length
        and board.clock <= min(99, max(0, since) + spent)
    )


def asked_boards(rules, **options):
    lines = []
    assert oracle.diff(
        lambda line: lines.append(line) or reply(line, rules), rules=rules, **options
    )
    return [read_request(line, lambda text: dc.parse(text, rules=rules)).board for line in lines]


@pytest.mark.parametrize("rules", mostly_long(zip(RULE_SETS[:8]), 8), ids=rules_text)
@pytest.mark.parametrize("cases", few_or_many(60, 190))
def test_only_what_can_arise_is_asked(rules, cases):
    boards = asked_boards(rules, cases=cases, ignore="long-list,successors,next")
    assert [board for board in boards if not could_arise(board)] == []
    assert sum(bool(board.targets) for board in boards) > len(boards) / 10


def test_any_position_brings_back_the_rest():
    boards = asked_boards(dc.DICE, cases=60, any_position=True, ignore="turns,perft,odds,play")
    assert max(board.clock for board in boards) > 100 and not all(map(could_arise, boards))
    entries = oracle.suite(cases=60, any_position=True)
    assert any(" 127 " in entry["dfen"] for entry in entries)


def test_shrinking_keeps_to_what_can_arise_unless_it_starts_elsewhere():
    engine = Engine("promotion-erases-a-target")
    (finding,) = oracle.diff(engine).findings
    assert could_arise(dc.parse(finding.dfen))
    own = "turns 7k/4P3/8/3Pp3/8/8/N7/K7 w - e6 0 1 PP"
    (finding,) = oracle.diff(engine, request=own).findings
    assert finding.request == own.replace("N7", "8")


@pytest.mark.parametrize(
    "verbs", ["pseudo", pytest.param("pseudo moves turns play perft", marks=pytest.mark.long)]
)
def test_pieces_that_each_lack_a_move_get_a_finding_each(verbs):
    report = oracle.diff(only(verbs, LameEngine(*LAME)), keep_going=True, cases=200)
    lame = [dc.piece_at(dc.parse(each.dfen), each.missing[0][:2]).kind for each in report.findings]
    assert set(lame) == {dc.BISHOP, dc.KNIGHT, dc.KING} and len(lame) <= 6
    assert not report.unexamined and "not complete" not in report.summary()


def test_a_run_whose_time_ran_out_says_that_its_list_is_not_complete(monkeypatch):
    monkeypatch.setattr("dicechess.oracle.diagnosis.inquiry.Inquiry.is_late", True)
    request = "pseudo k7/8/8/8/3B4/8/1N6/4K3 w - - 0 1 NBK"
    report = oracle.diff(LameEngine(*LAME), request=request, keep_going=True)
    assert report.unexamined_requests == (request,) and "not complete" in report.summary()


def test_a_usual_run_puts_each_slider_on_each_square_among_dozens_of_crowds():
    crowds = defaultdict(set)
    for board in filter(None, (crowded(dc.CHESS, 0, number) for number in range(500))):
        for square, (color, kind) in dc.pieces(board).items():
            if color is board.side and kind is not dc.KING:
                crowds[kind, square].add(frozenset(dc.pieces(board)))
    assert len(crowds) == 3 * 64 and min(map(len, crowds.values())) >= 24
    assert all(is_fair(crowded(dc.CHESS, 0, number) or dc.START) for number in range(30))


@pytest.mark.parametrize("seed", mostly_long(zip(range(4)), 4))
def test_a_wrong_entry_in_a_table_of_slides_is_found(seed):
    assert oracle.diff(only("pseudo", MagicEngine(seed))).findings


@pytest.mark.long
@pytest.mark.parametrize("size", [16_384, 65_536])
def test_a_list_that_is_cut_short_is_told_as_that(size):
    engine = only("turns", with_a_buffer(reply, size))
    (finding,) = oracle.diff(engine, cases=120).findings
    assert finding.rule == "protocol" and f"cut short: it has {size:,} of" in finding.sentence
    assert size < 20_000 or oracle.diff(engine, cases=120, ignore="long-list")


def test_a_required_verb_may_not_refuse():
    for verb in ("moves", "odds"):
        (finding,) = oracle.diff(lambda line: "unsupported", require=verb).findings
        assert (finding.request.split()[0], finding.actual) == (verb, "unsupported")
        assert f"require={verb!r}" in finding.replay


def test_only_what_was_asked_counts_for_a_rule():
    def rules(verbs):
        return {rule for rule, count in oracle.diff(only(verbs), cases=40).rules if count}

    assert rules("attackers") == set()
    assert {"castling", "max-dice"} & rules("pseudo") == {"castling"} and "max-dice" in rules(
        "moves"
    )


def test_no_report_advises_to_ignore_what_it_found():
    engine = Engine("pawns-only-become-queens", "a-pass-keeps-the-move-number")
    report = oracle.diff(only("pseudo play", engine), cases=50, keep_going=True)
    assert len(report.findings) > 1 and "ignore" not in str(report)


def test_a_gate_says_what_the_recorded_answer_was_and_puts_the_right_ones_first(tmp_path):
    before = only("pseudo", Engine("pawns-only-become-queens"))
    path = tmp_path / "b"
    assert oracle.diff(before, record=path, cases=50)
    report = oracle.diff(
        only("pseudo", LameEngine("a-king-never-goes-east")), baseline=path, keep_going=True
    )
    was = [each.was for each in report.findings]
    assert was == sorted(was) and set(was) == {"right", "wrong"}
    assert "The recorded answer was right." in " ".join(str(report.findings[0]).split())
    assert oracle.diff(before).as_json()["findings"][0]["was"] is None


def test_wrong_odds_show_the_rolls_that_win_and_an_empty_answer_is_not_blank():
    report = oracle.diff({"odds": lambda dfen: 0}, request="odds k7/8/8/8/8/8/8/R6K w")
    assert "The rolls that win: PRR (a1a8,a8h8), NRR (a1a8,a8h8)," in report.findings[0].sentence
    refusing = oracle.diff(lambda line: "error no", request="moves k7/8/8/8/8/8/8/7K w - - 0 1 P")
    assert "expected (nothing)" in str(refusing)


def test_a_run_that_leaves_every_verb_out_is_refused():
    every = "pseudo moves turns play attackers odds perft next successors legal"
    with pytest.raises(dc.DiceChessError, match="every verb is left out"):
        oracle.diff(reply, ignore=every)
