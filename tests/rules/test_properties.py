"""What holds on every position, played or composed, under every rule set."""

import pickle

from faulty import Engine
from helpers import RULE_SETS, texts
from hypothesis import given
from hypothesis import strategies as st

import dicechess as dc
from dicechess import strategies
from dicechess.editing import flipped
from dicechess.validate import validate
from dicechess.vectors import SQUARES

boards = st.sampled_from(RULE_SETS).flatmap(lambda rules: strategies.boards(rules=rules))


@st.composite
def boards_along_a_turn(draw):
    """A board, and the board after each micro-move of one of its turns but the last."""
    along = [draw(boards.filter(dc.legal_turns))]
    for move in draw(strategies.turns(along[0]))[:-1]:
        along.append(dc.step(along[-1], move))
    return along


@given(boards)
def test_a_dfen_and_a_repr_read_back(board):
    assert dc.parse(dc.dfen(board), rules=board.rules) == board
    assert eval(repr(board)) == board


@given(boards_along_a_turn())
def test_a_diagram_and_a_pickle_read_back_even_in_mid_turn(along):
    for board in along:
        assert dc.diagram(str(board)) == board
        assert hash(pickle.loads(pickle.dumps(board))) == hash(board)
    assert all(repr(board).startswith("<") for board in along[1:])


@given(boards)
def test_swapping_the_colours_mirrors_the_turns(board):
    def mirror(move):
        return dc.Move(flipped(move.origin), flipped(move.target), move.promotion)

    expected = {tuple(map(mirror, turn)) for turn in dc.legal_turns(board)}
    assert set(dc.legal_turns(dc.mirror(board))) == expected


@given(boards_along_a_turn())
def test_validate_accepts_exactly_the_dice_moves_or_in_chess_the_legal_ones(along):
    board = along[-1]
    candidates = [
        dc.Move(origin, target, promotion)
        for origin in dc.pieces(board)
        for target in SQUARES
        for promotion in (None, dc.BISHOP, dc.KNIGHT, dc.QUEEN, dc.ROOK)
        if promotion is None or target.rank in (0, 7)
    ]
    expected = dc.legal_moves(board) if board.rules.self_check else dc.dice_moves(board)
    assert tuple(move for move in candidates if validate(board, move)) == expected


@given(boards_along_a_turn())
def test_legal_moves_are_the_first_moves_of_legal_turns_at_every_step(along):
    for board in along:
        turns = list(dc.legal_turns(board))
        assert texts(dc.legal_moves(board)) == sorted({str(turn[0]) for turn in turns if turn})
        assert texts(turns) == sorted(set(texts(turns)))
        assert len(turns) == len(dc.legal_turns(board))


@given(boards.filter(dc.legal_turns), st.data())
def test_stepping_keeps_exactly_the_turns_that_began_that_way(board, data):
    turn = data.draw(strategies.turns(board))
    stepped = dc.step(board, turn[0] if turn else "pass")
    if len(turn) > 1:
        rests = [whole[1:] for whole in dc.legal_turns(board) if whole[0] == turn[0]]
        assert list(dc.legal_turns(stepped)) == rests
        stepped = dc.play(stepped, turn[1:])
    assert stepped == dc.play(board, turn)


@given(strategies.boards().filter(lambda board: len(dc.legal_turns(board)) < 1500))
def test_turns_and_successors_are_those_of_an_independent_engine(board):
    theirs = sorted(Engine()(f"turns {dc.dfen(board)}").split()[1:])
    assert texts(dc.legal_turns(board)) == theirs
    reached = {Engine()(f"play {turn} {dc.dfen(board)}").split()[1] for turn in theirs}
    assert {dc.dfen(each).split()[0] for each in dc.successors(board)} == reached
    assert dc.successors(board) == {dc.play(board, turn) for turn in dc.legal_turns(board)}


@given(boards, st.sampled_from(SQUARES), st.sampled_from(dc.Color))
def test_first_attackers_are_some_of_all_attackers_and_empty_together(board, square, color):
    first, every = (find(board, square, color) for find in (dc.first_attackers, dc.all_attackers))
    assert first <= every
    assert bool(first) == bool(every) == dc.is_attacked(board, square, color)
