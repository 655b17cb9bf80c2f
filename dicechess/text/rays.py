"""Put the rays of a piece into words: where each goes, and what ends it."""

from dicechess.board import Board, piece_at
from dicechess.enpassant import taken_square
from dicechess.landing import OBSTACLES, obstacle
from dicechess.move import Move
from dicechess.piece import Piece
from dicechess.slide import slide, take_while_valid
from dicechess.vectors import MovingVector, Position, reach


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
        taken = taken_square(board, piece, Move(origin, valid[-1].target))
        if victim := piece_at(board, taken):
            how = "" if taken == valid[-1].target else ", en passant,"
            return f"taking the {named(victim)} on {taken}{how} ends it"
    if len(valid) == len(ray):
        return "the board ends"
    if len(valid) == reach(piece, origin, vector):
        return "its reach ends"
    step = ray[len(valid)]
    rule = obstacle(board, piece, origin, step, piece_at(board, step.target))
    assert rule, "nothing else cuts a ray"
    return f"{rule} at {step.target} ({OBSTACLES[rule]})"
