"""Put the rays of a piece into words: where each goes, and what ends it."""

from dicechess.board import Board
from dicechess.enpassant import taken_square
from dicechess.layout import piece_at
from dicechess.move import Move
from dicechess.piece import Piece
from dicechess.shortcuts import shortcut
from dicechess.slide import Ray, slide, slide_all, take_while_valid
from dicechess.text.refusals import OBSTACLES
from dicechess.validate import obstacle
from dicechess.vectors import (
    MovingVector,
    Position,
    Step,
    can_make,
    is_within_reach,
    moving_vectors,
    step_toward,
)


@shortcut("memo.remembered")
def rays_of(piece: Piece, origin: Position) -> tuple[Ray, ...]:
    """The rays of `piece` on an empty board, each as long as its reach."""
    rays = filter(None, slide_all(moving_vectors(piece), origin))
    return tuple(tuple(step for step in ray if can_make(piece, origin, step)) for ray in rays)


def step_of(piece: Piece, move: Move) -> Step | None:
    """The step that `move` makes, if it lies on a ray of `piece`."""
    step = step_toward(move.origin, move.target)
    return step if can_make(piece, move.origin, step) else None


def named(piece: Piece) -> str:
    return f"{piece.color} {piece.kind}"


def describe_ray(board: Board, piece: Piece, origin: Position, vector: MovingVector) -> str:
    """
    >>> b1 = dc.parse_square("b1")
    >>> describe_ray(dc.START, dc.piece_at(dc.START, b1), b1, MovingVector(1, 2))
    '(+1, +2): c3, then its reach ends'
    """
    squares = [str(step.target) for step in take_while_valid(board, origin, slide(vector, origin))]
    start = f"{' '.join(squares)}, then" if squares else "no square:"
    arrow = ", ".join(f"{n:+}" if n else "0" for n in vector)
    return f"({arrow}): {start} {_ending(board, piece, origin, vector)}"


def _ending(board: Board, piece: Piece, origin: Position, vector: MovingVector) -> str:
    ray = slide(vector, origin)
    valid = take_while_valid(board, origin, ray)
    if valid:
        taken = taken_square(board, Move(origin, valid[-1].target))
        if victim := piece_at(board, taken):
            how = "" if taken == valid[-1].target else ", en passant,"
            return f"taking the {named(victim)} on {taken}{how} ends it"
    if len(valid) == len(ray):
        return "the board ends"
    step = ray[len(valid)]
    if not is_within_reach(piece, origin, step):
        return "its reach ends"
    rule = obstacle(board, piece, origin, step)
    assert rule, "nothing else cuts a ray"
    return f"{rule} at {step.target} ({OBSTACLES.get(rule, 'this rule refuses it')})"
