"""Could a game have come to this board? For its targets, the moves that left them are played."""

from collections.abc import Iterator

import dicechess as dc
from dicechess.model.board import layout_of
from dicechess.model.layout import Layout, piece_at, placed
from dicechess.model.move import Moves
from dicechess.model.rule_set import moves_a_turn
from dicechess.notation.targets import home_of
from dicechess.rules.effects import after, handed_over
from dicechess.rules.en_passant import side_that_left, victim
from dicechess.rules.ending import DRAWING_CLOCK
from dicechess.search.choice import allowed_moves, cached_under
from dicechess.slide import valid_slides
from dicechess.support.values import changed
from dicechess.vectors import moving_vectors


def with_possible_counters(board: dc.Board) -> dc.Board:
    """The clock counts from the last double step, or the start. A target needs a turn before."""
    is_white = board.side is dc.WHITE
    length = moves_a_turn(board.rules)
    makers = list(map(side_that_left, board.targets))
    number = max(board.move_number, 2 if is_white and dc.BLACK in makers else 1)
    most = length * (2 * number - (2 if is_white else 1))
    if makers:
        most = 0 if board.side in makers else max(0, length - len(makers))
    return changed(board, clock=min(board.clock, most, DRAWING_CLOCK - 1), move_number=number)


def _taken_back(layout: Layout, color: dc.Color) -> tuple[Layout, Moves] | None:
    """The moves of `color` that its targets call for, and its pieces on any marked square."""
    moves: Moves = ()
    marked = sorted({*layout.targets, *map(home_of, layout.targets)})

    def undone(move: dc.Move) -> Layout:
        squares = {move.target: None, move.origin: piece_at(layout, move.target)}
        return changed(layout, cells=placed(layout, squares), side=color)

    for square in marked:
        if (piece := piece_at(layout, square)) and piece.color is color:
            origins = (at for at in _ways_back(layout, piece, square) if at not in marked)
            if not (origin := next(origins, None)):
                return None
            layout = undone(move := dc.Move(origin, square))
            moves = (move, *moves)
    for target in sorted(each for each in layout.targets if side_that_left(each) is color):
        if piece_at(layout, home_of(target)):
            return None
        layout = undone(move := dc.Move(home_of(target), victim(target)))
        moves = (move, *moves)
    targets = frozenset(each for each in layout.targets if side_that_left(each) is not color)
    return changed(layout, targets=targets, side=color), moves


def _ways_back(layout: Layout, piece: dc.Piece, square: dc.Position) -> Iterator[dc.Position]:
    vectors = () if piece.kind is dc.PAWN else moving_vectors(piece, layout.rules)
    steps = valid_slides(layout, square, vectors)
    return (step.target for step in steps if not piece_at(layout, step.target))


def _played(layout: Layout, moves: Moves) -> Layout | None:
    for move in moves:
        piece = piece_at(layout, move.origin)
        if not piece or move not in allowed_moves(layout, dc.Roll([piece.kind])):
            return None
        layout = after(layout, move)
    return layout


def are_targets_played(board: dc.Board) -> bool:
    """Whether the turn before, and the dice that are spent in this one, can have left them."""
    return not board.targets or cached_under(board.rules, _are_played)(board)


def _are_played(board: dc.Board) -> bool:
    length = moves_a_turn(board.rules)
    spent = length - len(board.dice) if board.dice and length > 1 else 0
    now = _taken_back(layout_of(board), board.side)
    before = now and _taken_back(now[0], board.side.other)
    if not (now and before and len(now[1]) <= spent and len(before[1]) <= length):
        return False
    is_chess = board.rules.self_check and not board.rules.dice
    was_in_check = is_chess and dc.in_check(before[0], board.side)
    reached = None if was_in_check else _played(*before)
    return bool(reached and _played(handed_over(reached), now[1]))


def can_arise(board: dc.Board) -> bool:
    return with_possible_counters(board) == board and are_targets_played(board)
