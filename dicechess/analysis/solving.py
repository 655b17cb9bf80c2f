"""`solve`: what it takes, and how a board's value is read off its endgame."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from dicechess.analysis.exact import Analysis, TurnValues, root_of
from dicechess.analysis.expectimax import best_turns
from dicechess.analysis.material import Material, in_order_of_solving, material_of
from dicechess.editing import mirror
from dicechess.errors import DiceChessError
from dicechess.evaluation import SIGNS, leaf_value
from dicechess.model.board import Board
from dicechess.model.layout import cell, king_square, pieces
from dicechess.model.move import Turn
from dicechess.model.piece import BLACK, KING, Color
from dicechess.model.rule_set import Rules
from dicechess.notation.arguments import as_board
from dicechess.rules.effects import after_turn
from dicechess.rules.ending import has_no_turn
from dicechess.support.values import changed, ignore_progress
from dicechess.tree import GameTree

if TYPE_CHECKING:
    from dicechess.analysis.value_iteration import Solution

Progress = Callable[[float, float], object]
EQUAL = 2e-6  # values that differ by less are equal, as far as they have been worked out
MOST_ENDS = 64**2


def solve(board: Board, *, on_progress: Progress | None = None) -> Analysis:
    """The value with best play and no clock, for two kings and at most one other piece.

    The first question about some material takes seconds, and later ones are answered at once.

    >>> solve(dc.parse("8/8/8/8/8/8/8/Kk6 w", rules="dice,dice=1"))
    <Analysis: +0.09091 with no clock>
    """
    if not has_no_turn(as_board(board)):
        if why := _obstacle(board):
            raise DiceChessError(f"this cannot be solved: {why}")
        _value_and_haste(board, on_progress or ignore_progress)
    turns = SolvedTurns(root := root_of(changed(board, clock=0), 1, None), None)
    if root.kind != "choice":
        return Analysis(solved_value(board), None, turns)
    (best, value), *others = ranked_turns(root)
    return Analysis(value, best, turns, any(abs(each - value) < EQUAL for _, each in others))


def _obstacle(board: Board) -> str | None:
    count = len(list(pieces(board)))
    obstacles = {
        f"it has {count} pieces, and the most is two kings and one more": count > 3,
        "it has a castling right": board.rights,
        "house rules need not treat all sides of the board alike": board.rules.house,
        "opening-pawn gives move 1 other dice": board.rules.opening_pawn and board.move_number == 1,
    }
    return next((why for why, holds in obstacles.items() if holds), None)


@lru_cache(maxsize=3)
def _solutions(rules: Rules) -> dict[Material, "Solution"]:
    return {}


def _solution(rules: Rules, material: Material, on_progress: Progress) -> "Solution":
    from dicechess.analysis.positions import Positions
    from dicechess.analysis.value_iteration import solved

    known = _solutions(rules)
    needed = [each for each in in_order_of_solving(material) if each not in known]

    def tell(done: float) -> None:
        on_progress((sum(each in known for each in needed) + done) / len(needed), 1)

    for each in needed:
        known[each] = solved(Positions(rules, each), known, tell)
    return known[material]


def _value_and_haste(board: Board, on_progress: Progress = ignore_progress) -> tuple[float, float]:
    """White's solved value before the roll, and how soon it comes. A pawn's step counts most."""
    if has_no_turn(board):
        return (value := float(leaf_value(board, None))), 20 * value
    others = {square: piece for square, piece in pieces(board) if piece.kind is not KING}
    if any(piece.color is BLACK for piece in others.values()):
        value, haste = _value_and_haste(mirror(board), on_progress)
        return 0 - value, 0 - haste
    cells = [cell(at) for at in (*(king_square(board, color) for color in Color), *others) if at]
    material = next((material_of(piece.kind, at) for at, piece in others.items()), Material())
    positions, _, values, hastes = _solution(board.rules, material, on_progress)
    number = positions.number_of[(*cells, -1)[:3]]
    sign = SIGNS[board.side]
    steps = material.rank or 7 * len(others)
    value, haste = (sign * float(each[board.side][number]) for each in (values, hastes))
    return value + 0, haste + 2 * steps


def solved_value(board: Board) -> float:
    return _value_and_haste(board)[0]


def ranked_turns(root: GameTree) -> list[tuple[Turn, float]]:
    """Rank the turns, one for each position reached. Of the best, the fastest comes first."""
    sign = SIGNS[root.board.side]
    turns = [turn for turn, _ in best_turns(root, MOST_ENDS)]
    found = {turn: _value_and_haste(after_turn(root.board, turn)) for turn in turns}
    good_enough = max(sign * value for value, _ in found.values()) - EQUAL
    turns.sort(key=lambda turn: (-min(good_enough, sign * found[turn][0]), -sign * found[turn][1]))
    return [(turn, found[turn][0]) for turn in turns]


class SolvedTurns(TurnValues):
    def __getitem__(self, turn: object) -> float:
        return solved_value(self._children()[turn].board)
