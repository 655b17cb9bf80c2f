"""The one generator of positions, behind `diff`, `suite` and the Hypothesis strategies."""

from collections import Counter
from dataclasses import replace
from random import Random

import dicechess as dc
from dicechess.editing import rearranged
from dicechess.games.players import random_player
from dicechess.games.throwing import thrown
from dicechess.model.board import with_dice
from dicechess.model.layout import Squares, king_square, pieces
from dicechess.model.rule_set import is_one_move, moves_a_turn
from dicechess.notation.boards import board_with
from dicechess.notation.dfen import supported
from dicechess.notation.pieces import PIECE_LETTERED
from dicechess.notation.targets import home_of
from dicechess.oracle.cases.arising import are_targets_played, with_possible_counters
from dicechess.oracle.cases.motifs import motifs_for, scatter
from dicechess.oracle.cases.sketch import Sketch
from dicechess.rules.en_passant import side_that_left
from dicechess.rules.ending import DRAWING_CLOCK
from dicechess.rules.victory import is_over
from dicechess.vectors import SQUARES

CLOCKS = (0, 0, 0, 1, 2, 3, 7, 15, 31, 49, 63, 98, 99, 126, 127, 255)
MOVE_NUMBERS = (1, 1, 1, 2, 9, 40, 127, 255)
MOST_TRIES = 200
AT_THE_START = {dc.KNIGHT: 2, dc.BISHOP: 1, dc.ROOK: 2, dc.QUEEN: 1, dc.KING: 1}


def position(rng: Random, rules: dc.Rules, any_position: bool = False) -> dc.Board:
    """A rolled board whose game goes on. Most are composed, since small ones are cheap."""
    tries = (_tried(rng, rules, any_position) for _ in range(MOST_TRIES))
    if board := next((each for each in tries if each and not is_over(each)), None):
        return board
    raise dc.DiceChessError("under these house rules, every position that was tried is finished")


def _tried(rng: Random, rules: dc.Rules, any_position: bool) -> dc.Board | None:
    how = rng.randrange(30)
    if how == 29:
        start = dc.start960(rng.randrange(960) if rules.chess960 else 518, rules)
        board = after_random_turns(rng, start, 1 + rng.randrange(24))
    else:
        start = composed(rng, rules, any_position)
        board = after_random_turns(rng, start, 1 if how >= 27 else 0)
    return fitted(board, any_position)


def composed(rng: Random, rules: dc.Rules, any_position: bool) -> dc.Board:
    sketch = Sketch(rng.randrange, rules)
    for _ in range(sketch.pick((1, 1, 1, 2))):
        sketch.pick(motifs_for(rules))(sketch)
    if sketch.one_in(5):
        scatter(sketch)
    dice = _dice_for(sketch)[: rules.dice]
    for king in "Kk":
        sketch.put(king, *sketch.pick([each for each in SQUARES if each not in sketch.letters]))
    clock = sketch.pick(CLOCKS)
    number = sketch.pick(MOVE_NUMBERS)
    board = board_with(
        ((square, PIECE_LETTERED[letter]) for square, letter in sketch.letters.items()),
        rules=rules,
        rights=frozenset(sketch.rights),
        targets=frozenset(sketch.targets),
        dice=dc.Roll(PIECE_LETTERED[letter].kind for letter in dice),
        clock=clock,
        move_number=number if any_position else max(number, min(clock, DRAWING_CLOCK)),
    )
    board = supported(dc.mirror(board) if sketch.one_in(2) else board)
    return fitted(board, any_position) or composed(rng, rules, any_position)


def fitted(board: dc.Board, any_position: bool) -> dc.Board | None:
    """`board` as it may be asked: if need be with dice spent, or with less around its targets."""
    one_target = replace(board, targets=Squares(sorted(board.targets)[:1]))
    marked = {*one_target.targets, *map(home_of, one_target.targets)}
    unmarked = [(at, one) for at, one in pieces(board) if at not in marked or one.kind is dc.KING]
    for each in (board, one_target, rearranged(one_target, unmarked)):
        for count in range(len(board.dice), 0, -1) if board.dice else [0]:
            tried = with_dice(each, dc.Roll(board.dice[:count]))
            if is_fair(tried) and (any_position or are_targets_played(tried)):
                return tried if any_position else with_possible_counters(tried)
    return None


def _dice_for(sketch: Sketch) -> str:
    if sketch.scripts and not sketch.one_in(4):
        return sketch.pick(sketch.scripts)
    faces = (sketch.wanted_dice or "K") * 4 + "PNBRQK"
    return "".join(sketch.pick(faces) for _ in range(sketch.pick((1, 2, 3, 3))))


def after_random_turns(rng: Random, board: dc.Board, turns: int) -> dc.Board:
    """The board after some random turns, rolled. It stops short of the end of the game."""
    board = board if board.dice else thrown(board, rng)
    for _ in range(turns):
        if dc.outcome(board) or is_over(after := dc.play(board, random_player(board, rng))):
            break
        board = thrown(after, rng)
    return board


def is_fair(board: dc.Board) -> bool:
    """Whether ever to ask about `board`. Chess engines may assume that play led to it."""
    kings = (king_square(board, dc.BLACK if rook.rank else dc.WHITE) for rook in board.rights)
    if any(king and king.file in (0, 7) for king in kings):
        return False  # in every start of Chess960, the king stands between its rooks
    if not has_possible_material(board):
        return False
    if board.rules.dice or not board.rules.self_check:
        of_each_side = Counter(map(side_that_left, board.targets))
        most = len(board.targets) if is_one_move(board.rules) else max([0, *of_each_side.values()])
        return most <= moves_a_turn(board.rules)
    king = king_square(board, board.side)
    return (
        king is not None
        and not (is_over(board) or dc.in_check(board, board.side.other))
        and len(dc.all_attackers(board, king, board.side.other)) <= 2
        and are_targets_played(board)
    )


def has_possible_material(board: dc.Board) -> bool:
    """Whether a game could have these pieces.

    Each piece beyond those of the start was a pawn. A bishop keeps to squares of one shade.
    """
    counts = Counter(
        (*piece, piece.kind is dc.BISHOP and sum(at) % 2) for at, piece in pieces(board)
    )
    pawns = Counter[dc.Color]()
    for (color, kind, _), count in counts.items():
        pawns[color] += max(0, count - AT_THE_START.get(kind, 0))
    return max(pawns.values()) <= 8
