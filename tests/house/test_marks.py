"""House rules that add, change, end, draw and throw."""

import pickle
import runpy
from dataclasses import replace
from fractions import Fraction
from random import Random

import chess
import chess.variant
import pyffish
import pytest
from helpers import ROOT, few_or_many, illegal, mostly_long, texts

import dicechess as dc
from dicechess import games, house, oracle
from dicechess.oracle.verbs.protocol import reply
from dicechess.search import choice
from dicechess.validate import validate

FILE = ROOT / "examples" / "house_rules.py"
EXAMPLES = runpy.run_path(str(FILE))
NEW = ["sideways", "self_capture", "atomic", "circe", "capture_ends", "bare_kings", "handicap"]
Q = "4k3/3n4/2p5/1P6/8/5K2/8/3R4 w - - 0 1"


def under(position, *rules, base=dc.DICE):
    return dc.parse(
        position, rules=replace(base, house=[EXAMPLES.get(each, each) for each in rules])
    )


@pytest.fixture(params=[False, True], ids=["searches", "plain"])
def each_mode(request, monkeypatch):
    monkeypatch.setattr(choice, "PLAIN", request.param)


@pytest.mark.parametrize(
    ("rules", "counts", "odds"),
    [
        ([], [2540, 114, 3771], 17),
        (["sideways"], [3176, 378, 3771], 17),
        (["self_capture"], [4266, 117, 3833], 17),
        (["atomic"], [2540, 39, 3409], 91),
        (["capture_ends"], [2540, 52, 3395], 16),
        (["sideways", "atomic", "capture_ends"], [3176, 234, 3395], 91),
    ],
    ids=str,
)
def test_the_counts_of_a_separate_model(rules, counts, odds):
    boards = [under(each, *rules) for each in ("startpos PPN", f"{Q} PPR", f"{Q} RRK")]
    assert [len(dc.legal_turns(board)) for board in boards] == counts
    assert dc.king_capture_odds(under(Q, *rules)) == Fraction(odds, 216)


def test_a_handicap(each_mode):
    start = under("startpos", "handicap")
    assert dc.perft(start, depth=1) == 24 and len(dc.chances(dc.edit(start, side="b"))) == 56
    assert dc.key(dc.edit(start, move_number=2)) != dc.key(start)
    assert (
        illegal(games.new(start), "e4 e5 e6", lambda game, turn: games.add(game, "PPP", turn)).rule
        == "no-such-roll"
    )


def test_a_drawn_position_has_no_turns_and_is_worth_nothing():
    position = "8/8/8/8/3k4/2n5/1K6/8 w - - 0 1 KPP"
    assert dc.analyse(under(position)).turns["b2c3"] == Fraction(-91, 216)
    board = under(position, "bare_kings")
    assert dc.analyse(board).turns["b2c3"] == 0
    drawn = dc.play(board, "b2c3")
    assert dc.outcome(drawn) == dc.Outcome(None, "bare-kings") and drawn.side is dc.BLACK
    assert (list(dc.legal_turns(drawn)), dc.all_moves(drawn), dc.king_capture_odds(drawn)) == (
        [],
        (),
        0,
    )
    assert "drawn by bare-kings" in illegal(drawn, "Kxc3").sentence
    twice = under(position.replace("KPP", "KKP"), "bare_kings")
    assert dc.outcome(dc.play(twice, "Kxc3 Kxd4")).winner is dc.WHITE  # not asked in mid-turn


@pytest.mark.parametrize("faces", [[], ["P"] * 4, "PN", ["X"]], ids=str)
def test_wrong_dice_are_the_rules_fault(faces):
    with pytest.raises(dc.DiceChessError, match="the house rule lambda"):
        dc.chances(under(Q, house.throws(lambda board, dice: faces)))


def test_validate_and_explain_name_the_rule():
    board = under(f"{Q} PPR", "sideways", "capture_ends")
    assert [
        (bool(each), each.rule) for each in map(validate, [board] * 3, ["b5a5", "b5c6", "b5b6"])
    ] == [(True, "sideways"), (True, "capture-ends"), (True, None)]
    assert "b5a5 is added by sideways: A pawn may" in str(dc.explain(board, "b5a5"))
    assert (
        dc.explain(board, "bxc6").lines[-1] == "Legal: the house rule capture-ends ends the turn."
    )
    assert illegal(board, "bxc6 Rd2").rule == dc.explain(board, "bxc6 Rd2").rule == "capture-ends"
    assert dc.step(board, "bxc6").side is dc.BLACK
    refused = validate(under("4k3/8/8/8/8/8/1n6/KR6 w - - 0 1 R", "circe", "atomic"), "b1b2")
    assert (bool(refused), refused.rule) == (False, "atomic") and "its own king" in refused.sentence


@house.adds
def anywhere(board, square):
    return dc.vectors.SQUARES


def test_what_is_passed_over_and_what_an_added_move_does():
    board = under("7k/8/8/3pP3/8/P7/P7/4K2R w K d6 0 2 PRK", anywhere)
    assert {move.target.rank for move in dc.moves_from(board, "a2")} == set(range(1, 8))
    assert not {"a2a2", "a2e1", "a2b8"} & set(
        texts(dc.all_moves(board))
    ) and "a2b8q" in dc.all_moves(board)
    assert dc.step(board, "a2a4").targets == board.targets  # it leaps a3, so it leaves no target
    assert dc.piece_at(dc.step(board, "a3d6"), "d5") and not dc.piece_at(
        dc.step(board, "e5d6"), "d5"
    )
    assert dc.step(board, "e1g1").dice == (dc.PAWN,) and house.taken(board, "h1a2") == (
        dc.WHITE,
        dc.PAWN,
    )
    jumped = dc.step(rightless := dc.edit(board, castling="-"), "e1g1")
    assert (
        dc.piece_at(jumped, "h1")
        and len(jumped.dice) == 2
        and illegal(rightless, "O-O").rule == "castling"
    )
    assert "h1h8" not in dc.all_moves(under(dc.dfen(board), anywhere, base=dc.NO_KING_CAPTURE))
    assert not dc.is_attacked(board, "a8", "w")


def test_changes_take_rights_and_targets_along():
    board = under(
        "4k2r/6n1/8/5pP1/8/8/1B6/K7 w k f6 0 2 BQ",
        house.changes(lambda board, move: {"h8": "n", "f5": None}),
    )
    after = dc.play(board, "Bc3")
    assert dc.dfen(after) == "4k2n/6n1/8/6P1/8/2B5/8/K7 b - - 1 2"
    assert dc.dfen(
        dc.play(under("4k3/8/8/3r4/8/8/8/K2R4 w - - 0 1 R", "circe"), "Rxd5")
    ).startswith("r3k3/")


@pytest.mark.parametrize(
    "position",
    [
        "4k3/1P6/4n3/4P3/3P1P2/4P3/8/N3K1NR w K - 0 1 PNK",
        "r3k3/8/8/1pP5/1B6/1P6/8/4K3 w - b6 0 2 PB",
    ],
)
@pytest.mark.parametrize("every", few_or_many(13, 3))
def test_san_names_every_added_move_and_reads_it_back(position, every):
    board = under(position, anywhere, base=dc.Rules(one_move=True))
    names = {dc.san(board, move): move for move in dc.legal_moves(board)[::every]}
    assert len(names) == len(dc.legal_moves(board)[::every])
    assert all(dc.step(board, name) == dc.step(board, move) for name, move in names.items())


def random_boards(board, count):
    chance = Random(0)
    for _ in range(count):
        now = board.copy()
        for _ in range(60):
            if now.is_variant_end() or not (moves := list(now.legal_moves)):
                break
            yield now
            now.push(chance.choice(moves))


@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.long)])
def test_atomic_captures_are_those_of_python_chess(count, sweep):
    count = sweep(count)
    for theirs in random_boards(chess.variant.AtomicBoard(), count):
        ours = under(theirs.fen(en_passant="fen"), "atomic", base=dc.Rules(0))
        for move in (each for each in theirs.pseudo_legal_moves if theirs.is_capture(each)):
            if theirs.piece_type_at(move.to_square) == chess.KING and move.promotion:
                continue
            (then := theirs.copy(stack=False)).push(move)
            assert (move.uci() in dc.legal_moves(ours)) == (then.king(theirs.turn) is not None)
            if move.uci() in dc.legal_moves(ours):
                placement, _, rights, *_ = dc.dfen(dc.step(ours, move.uci())).split()
                assert (placement, rights) == (then.board_fen(), then.castling_xfen())


@house.adds
def backwards(board, square):
    color, kind = dc.piece_at(board, square)
    behind = square + (0, -1 if color is dc.WHITE else 1)  # noqa: RUF005
    return [behind] if kind is dc.PAWN and not dc.piece_at(board, behind) else []


@house.adds
def torpedo(board, square):
    color, kind = dc.piece_at(board, square)
    way = [square + (0, steps if color is dc.WHITE else -steps) for steps in (1, 2)]  # noqa: RUF005
    return (
        way[1:] if kind is dc.PAWN and all(at and not dc.piece_at(board, at) for at in way) else []
    )


@pytest.mark.parametrize("count", [1, pytest.param(10, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    ("variant", "rule"),
    [("pawnsideways", "sideways"), ("pawnback", backwards), ("torpedo", torpedo)],
)
def test_other_pawns_are_those_of_fairy_stockfish(variant, rule, count):
    chance = Random(variant)
    for _ in range(count):
        board = under("startpos", rule, base=dc.CHESS)
        for _ in range(50):
            theirs = pyffish.legal_moves(variant, dc.fen(board), [])
            assert texts(dc.legal_moves(board)) == sorted(theirs), board
            board = dc.step(board, chance.choice(sorted(theirs))) if theirs else board


def is_home(board, color):
    return any(dc.piece_at(board, (file, 7)) == (color, dc.KING) for file in range(8))


@house.allows
def no_checks(board, move):
    return not dc.in_check(house.after(board, move), board.side.other)


@house.wins
def race(board, color):
    """The first king on the last rank wins, unless Black can follow at once."""
    if not is_home(board, color) or is_home(board, color.other):
        return False
    if color is dc.BLACK or board.side is dc.WHITE:
        return color is dc.BLACK or not house.moved(board)
    kings = (move for move in dc.moves_of_kind(board, dc.KING) if move.target.rank == 7)
    reached = (house.after(board, move) for move in kings)
    return not house.moved(board) and all(dc.in_check(each) for each in reached)


@house.draws
def dead_heat(board):
    return is_home(board, dc.WHITE) and is_home(board, dc.BLACK)


def test_racing_kings(each_mode):
    position = "8/1k4K1/8/8/8/8/8/8 w - - 0 1"
    board = under(position, no_checks, race, dead_heat, base=dc.CHESS)
    assert dc.perft(board, depth=4) == 1026
    assert dc.outcome(dc.play(dc.play(board, "Kg8"), "Kb8")) == dc.Outcome(None, "dead-heat")


@pytest.mark.parametrize("name", mostly_long(zip(NEW), 3))
def test_everything_follows(name, tmp_path):
    start = under("r3k3/pp1n4/8/8/8/8/3N1PP1/4K2R w Kq - 0 1", name)
    game = games.playout(games.computer, games.random_player, start=start)
    for layout in ("json", "sheet"):
        games.write(game, tmp_path / layout, layout=layout)
        assert list(games.read(tmp_path / layout, rules=start.rules)) == [game]
    assert len(games.review(game[:4])) == len(game[:4]) and pickle.loads(pickle.dumps(game)) == game
    assert oracle.diff(
        lambda line: reply(line, start.rules), rules=start.rules, cases=6, corners=False
    )
    (finding,) = oracle.diff(reply, rules=start.rules).findings
    assert len(dc.pieces(dc.parse(finding.dfen))) <= 4


NOTEBOOK = """
import dicechess as dc, types
HILL, SETTINGS = ["d4"], types.ModuleType("settings")
class Kinds:
    wanted = dc.KING
def holds(board, at, color): return dc.piece_at(board, at) == (color, Kinds.wanted)
SETTINGS.is_on = True
@dc.house.wins
def hill(board, color): return SETTINGS.is_on and any(holds(board, at, color) for at in HILL)
"""


@pytest.mark.parametrize(
    "cell",
    [
        "HILL = ['h1']",
        "HILL[0] = 'h1'",
        "def holds(board, at, color): return False",
        "Kinds.wanted = dc.ROOK",
        "SETTINGS.is_on = False",
        "import threading; HILL = {'h1': threading.Lock()}",
    ],
)
def test_a_rule_follows_what_a_notebook_changes(cell):
    exec(NOTEBOOK, names := {"__name__": "__main__"})
    before = under("7k/8/8/8/8/2K5/8/8 w", names["hill"])
    assert dc.king_capture_odds(before) == Fraction(91, 216)
    exec(cell, names)
    for board in (under(dc.dfen(before), names["hill"]), before):
        assert dc.king_capture_odds(board) == 0 == dc.analyse(board, depth=1).value
        assert not dc.outcome(dc.play(dc.roll(board, "K"), "Kd4"))


def test_a_win_at_the_handover_counts(each_mode):
    held = house.wins(
        lambda board, color: board.side != color and dc.piece_at(board, "d4") == (color, dc.KING)
    )
    board = under("7k/8/8/8/8/2K5/8/8 w", held)
    assert dc.king_capture_odds(board) == dc.analyse(board, depth=1).value == Fraction(91, 216)
    there = dc.roll(under("7k/8/8/8/3K4/8/8/8 w", held), "QQQ")
    assert dc.king_capture_odds(there) == Fraction(125 + 16, 216)  # it passes, or comes back
    assert games.computer(there, Random(0)) == ()


@pytest.mark.parametrize(
    "use",
    [
        "board.cells.index(king) == 27",
        "hash(board) and on_d4",
        "'3K4/8/8/8 ' in repr(board)",
        "vars(board)['cells'][27] == king",
        "board == pickle.loads(pickle.dumps(board)) == replace(board) and isinstance(board, house.Board) and on_d4",
    ],
)
def test_a_rule_may_do_anything_with_its_board(use):
    @house.wins
    def curious(board, color):
        king = dc.Piece(dc.WHITE, dc.KING)
        try:
            return color is dc.WHITE and eval(
                use,
                globals(),
                {"board": board, "king": king, "on_d4": dc.piece_at(board, "d4") == king},
            )
        except Exception:
            return False

    assert dc.king_capture_odds(under("7k/8/8/8/8/2K5/8/8 w", curious)) == Fraction(91, 216)


def test_a_rule_that_wins_may_ask_for_the_moves(each_mode):
    stuck = house.wins(lambda board, color: color is not board.side and not dc.all_moves(board))
    assert dc.outcome(under("7k/8/8/8/8/8/8/K7 w", stuck)) is None
    assert dc.king_capture_odds(under("8/8/8/8/8/8/8/Kk6 w", stuck, base=dc.Rules(1))) == Fraction(
        1, 6
    )


def test_rights_targets_and_moved_take_text():
    board = dc.step(under("startpos PPN", "sideways"), "e4")
    assert "h1" in board.rights and "e3" in board.targets and "e4" in house.moved(board)
    assert (
        "h1" in dc.START.rights and "e1" not in dc.START.rights and "h1" in dc.mirror(board).rights
    )
